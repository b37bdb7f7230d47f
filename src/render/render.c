#include "render/render.h"

#include "base/numbers.h"
#include "render/relief.h"
#include "render/scene.h"
#include "render/sprites.h"

#include <assert.h>
#include <string.h>

enum { SHORT_RUN = 16 };
_Static_assert((int)MG_MAX_SCALE <= (int)MG_ROW_SLACK, "a cell may be filled at the largest width");

unsigned mg_style_wants(mg_style style)
{
    static const unsigned wants[] = {
        [MG_STYLE_FLAT] = 0,
        [MG_STYLE_RELIEF] = MG_WANT_ROUGH_ELEVATION | MG_WANT_SHADE,
        [MG_STYLE_SPRITES] = MG_SCENE_WANTS,
    };
    return wants[style];
}

mg_status mg_render_check(int32_t width, int32_t height, int32_t scale, mg_error *error)
{
    assert(width > 0 && height > 0 && scale > 0 && scale <= MG_MAX_SCALE);
    int64_t cells = (int64_t)width * height;
    if (cells * scale * scale <= MG_MAX_PIXELS)
        return MG_OK;
    return mg_fail(error, MG_INVALID,
                   "scale: a picture has at most %d pixels, so %dx%d cells take a scale of at most %u",
                   MG_MAX_PIXELS, width, height, mg_isqrt((uint64_t)(MG_MAX_PIXELS / cells)));
}

static void render_flat(const mg_map *map, mg_image *image)
{
    *image = (mg_image){map->width, map->height, MG_PIXEL_INDEXED, map->tiles,
                        .color_count = (int32_t)map->legend->count};
    for (size_t id = 0; id < map->legend->count; id++)
        image->palette[id] = map->legend->entries[id].color;
}

typedef struct {
    const uint8_t *cells;
    int32_t width, scale;
    mg_pixel_format format;
} enlargement;

/* A fill of a fixed width takes no call; the next cell overwrites the excess. */
static bool draw_enlarged_row(void *drawer, int32_t y, uint8_t *row)
{
    const enlargement e = *(const enlargement *)drawer;
    if (y % e.scale != 0)
        return false;
    const uint8_t *cell = e.cells + (size_t)(y / e.scale) * e.width * e.format;
    for (int32_t x = 0; x < e.width; x++, cell += e.format, row += e.scale * e.format) {
        if (e.format == MG_PIXEL_RGB)
            for (int32_t i = 0; i < e.scale; i++)
                memcpy(row + i * MG_PIXEL_RGB, cell, MG_PIXEL_RGB);
        else if (e.scale <= SHORT_RUN)
            memset(row, *cell, SHORT_RUN);
        else
            memset(row, *cell, MG_MAX_SCALE);
    }
    return true;
}

static mg_status enlarge(mg_image *image, int32_t scale, mg_arena *arena, mg_error *error)
{
    if (scale == 1)
        return MG_OK;
    enlargement *drawer = MG_TAKE(arena, enlargement, 1);
    if (!drawer)
        return mg_no_memory(error);
    *drawer = (enlargement){image->pixels, image->width, scale, image->format};
    image->pixels = NULL;
    image->draw_row = draw_enlarged_row;
    image->drawer = drawer;
    image->width *= scale;
    image->height *= scale;
    return MG_OK;
}

mg_status mg_render(const mg_map *map, const mg_art *art, mg_style style, int32_t scale, mg_arena *arena,
                    mg_image *image, mg_error *error)
{
    MG_TRY(mg_render_check(map->width, map->height, scale, error));
    if (style == MG_STYLE_SPRITES)
        return mg_render_sprites(map, art, scale, arena, image, error);
    if (style == MG_STYLE_RELIEF)
        MG_TRY(mg_render_relief(map, arena, image, error));
    else
        render_flat(map, image);
    return enlarge(image, scale, arena, error);
}
