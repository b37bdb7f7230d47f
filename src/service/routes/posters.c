/* The pictures of /area that are larger than a map: heightmaps, and overviews at a zoom. */
#include "service/routes/routes.h"

#include "map/pyramid.h"
#include "render/heights.h"
#include "world/mosaic.h"

enum { MAX_POSTER_SIDE = 4096, MAX_HEIGHTMAP_SIDE = 4097, PIXELS_PER_US = 30 };

bool mg_is_poster(const mg_order *order)
{
    return order->values[MG_ARG_Z] != MG_CELL_ZOOM || order->values[MG_ARG_STYLE] == MG_AREA_HEIGHT;
}

/* The samples that hold the cells of the order's window. */
static mg_window samples_of(const mg_order *order)
{
    int shift = MG_CELL_ZOOM - (int)order->values[MG_ARG_Z];
    mg_window cells = mg_order_window(order);
    int64_t step = 1 << shift;
    return (mg_window){cells.x & -step, cells.y & -step, (int32_t)((cells.width + step - 1) >> shift),
                       (int32_t)((cells.height + step - 1) >> shift), shift};
}

mg_status mg_settle_poster(mg_order *order, mg_error *error)
{
    bool heights = order->values[MG_ARG_STYLE] == MG_AREA_HEIGHT;
    const char *cause = heights ? "style=height" : "zoom";
    if (!mg_formats[order->values[MG_ARG_FORMAT]]->draws || order->values[MG_ARG_INCLUDE])
        return mg_fail(error, MG_INVALID, "%s is for format png, which takes no include", cause);
    if (order->values[MG_ARG_SCALE] != 1 || order->values[MG_ARG_STYLE] == MG_STYLE_SPRITES)
        return mg_fail(error, MG_INVALID,
                       "%s gives a pixel for each sample, and takes neither scale nor style=sprites", cause);
    if (!order->given[MG_ARG_STYLE])
        order->values[MG_ARG_STYLE] = MG_STYLE_RELIEF;
    mg_window window = samples_of(order);
    int32_t most = heights ? MAX_HEIGHTMAP_SIDE : MAX_POSTER_SIDE;
    if (MG_MAX(window.width, window.height) > most)
        return mg_fail(error, MG_INVALID, "%s must be at most %lld, which is %d pixels at zoom %d",
                       window.width > most ? "width" : "height", (long long)most << window.shift, most,
                       (int)order->values[MG_ARG_Z]);
    order->cost += (uint64_t)(window.width * window.height / PIXELS_PER_US);
    order->compressible = false;
    return MG_OK;
}

mg_status mg_answer_poster(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                           mg_error *error)
{
    bool heights = order->values[MG_ARG_STYLE] == MG_AREA_HEIGHT;
    mg_style style = (mg_style)order->values[MG_ARG_STYLE];
    mg_map map;
    mg_image image;
    MG_TRY(mg_world_mosaic(&order->world, samples_of(order),
                           heights ? MG_HEIGHT_WANTS : mg_style_wants(style), memo, arena, &map, error));
    MG_TRY(heights ? mg_draw_heightmap(&map, arena, &image, error)
                   : mg_render(&map, &(mg_art){0}, style, 1, arena, &image, error));
    result->media_type = "image/png";
    return mg_write_png(&image, arena, &result->body, error);
}
