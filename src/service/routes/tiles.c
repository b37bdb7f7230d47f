/* The tile pyramid, and the two documents that point web maps at it. */
#include "service/routes/routes.h"

#include "base/utf8.h"
#include "map/pyramid.h"

enum { AUTO_STYLE = MG_STYLE_SPRITES + 1, FIRST_SPRITE_ZOOM = 16, HOME_ZOOM = 11, COST_OF_A_TILE = 2000 };

/* Where Web Mercator ends. */
#define MAX_LATITUDE 85.0511287798066

static const char *const styles[] = {[MG_STYLE_FLAT] = "flat",
                                     [MG_STYLE_RELIEF] = "relief",
                                     [MG_STYLE_SPRITES] = "sprites",
                                     [AUTO_STYLE] = "auto",
                                     NULL};

static const mg_route_param zoom = {
    .arg = MG_ARG_Z,
    .param = MG_INTEGER("z", 0, MG_MAX_ZOOM, 0, "The zoom. 14 is a pixel a cell."),
    .required = true,
    .names_a_resource = true,
};
static const mg_route_param column = {
    .arg = MG_ARG_X,
    .param = MG_INTEGER("x", 0, (1 << MG_MAX_ZOOM) - 1, 0, "The tile's column from the west, below 2^z."),
    .required = true,
    .names_a_resource = true,
};
static const mg_route_param row = {
    .arg = MG_ARG_Y,
    .param = MG_INTEGER("y", 0, (1 << MG_MAX_ZOOM) - 1, 0, "The tile's row from the north, below 2^z."),
    .required = true,
    .names_a_resource = true,
};
static const mg_route_param style = {
    .arg = MG_ARG_STYLE,
    .param = MG_CHOICE("style", styles, AUTO_STYLE,
                       "How tiles are drawn. auto is relief up to zoom 15 and sprites from 16. Up to zoom 14 "
                       "a cell has no room for a sprite, and sprites means relief."),
};

static mg_status settle_tile(mg_order *order, mg_error *error)
{
    int64_t *values = order->values;
    int z = (int)values[MG_ARG_Z];
    if (values[MG_ARG_X] >> z || values[MG_ARG_Y] >> z)
        return mg_fail(error, MG_NOT_FOUND, "%s must be from 0 to %d at zoom %d",
                       values[MG_ARG_X] >> z ? "x" : "y", (1 << z) - 1, z);
    if (values[MG_ARG_STYLE] == AUTO_STYLE)
        values[MG_ARG_STYLE] = z >= FIRST_SPRITE_ZOOM ? MG_STYLE_SPRITES : MG_STYLE_RELIEF;
    if (values[MG_ARG_STYLE] == MG_STYLE_SPRITES && z <= MG_CELL_ZOOM)
        values[MG_ARG_STYLE] = MG_STYLE_RELIEF;
    order->compressible = false;
    order->cost = COST_OF_A_TILE;
    return MG_OK;
}

static mg_status answer_tile(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                             mg_error *error)
{
    int32_t z = (int32_t)order->values[MG_ARG_Z];
    int32_t scale = z > MG_CELL_ZOOM ? 1 << (z - MG_CELL_ZOOM) : 1;
    mg_style look = (mg_style)order->values[MG_ARG_STYLE];
    mg_window window = {
        .x = order->values[MG_ARG_X] * mg_tile_span(z) - MG_PYRAMID_REACH,
        .y = order->values[MG_ARG_Y] * mg_tile_span(z) - MG_PYRAMID_REACH,
        .width = MG_TILE_SIZE / scale,
        .height = MG_TILE_SIZE / scale,
        .shift = z < MG_CELL_ZOOM ? MG_CELL_ZOOM - z : 0,
    };
    unsigned wants = mg_style_wants(look, scale);
    mg_art art = {0};
    if (look == MG_STYLE_SPRITES)
        MG_TRY(mg_order_art(order, &art, error));
    mg_map map;
    mg_image image;
    MG_TRY(mg_world_generate(&order->world, window, wants, memo, arena, &map, error));
    MG_TRY(mg_render(&map, &art, look, scale, arena, &image, error));
    result->media_type = "image/png";
    return mg_write_png(&image, arena, &result->body, error);
}

static mg_status settle_document(mg_order *order, mg_error *error)
{
    if (!mg_is_utf8(order->base_url))
        return mg_fail(error, MG_INVALID, "the host must be UTF-8, not \"%.60s\"", order->base_url);
    return MG_OK;
}

/* The list of one URL template, pinned to the world's version. */
static json_t *tile_urls(const mg_order *order)
{
    mg_buffer query = {0};
    mg_order_world_query(order, &query);
    json_t *urls = query.failed ? NULL
                                : json_pack("[s+++%]", order->base_url, mg_tile_route.path, "?", query.bytes,
                                            query.size);
    mg_buffer_free(&query);
    return urls;
}

static mg_status answer_tilejson(const mg_order *order, const mg_memo *memo, mg_arena *arena,
                                 mg_result *result, mg_error *error)
{
    (void)memo, (void)arena;
    /* TileJSON's own `version` must be semver, so the world's goes beside the seed. */
    json_t *document =
        json_pack("{s:s, s:s+, s:s, s:o, s:i, s:i, s:i, s:[i,f,i,f], s:[i,i,i], s:[], s:{s:s, s:s}}",
                  "tilejson", "3.0.0", "name", "mapgen, seed ", order->seed.text, "scheme", "xyz", "tiles",
                  tile_urls(order), "tileSize", MG_TILE_SIZE, "minzoom", 0, "maxzoom", MG_MAX_ZOOM, "bounds",
                  -180, -MAX_LATITUDE, 180, MAX_LATITUDE, "center", 0, 0, HOME_ZOOM, "vector_layers",
                  "mapgen", "seed", order->seed.text, "version", order->version);
    return mg_answer_json(document, result, error);
}

static mg_status answer_style(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                              mg_error *error)
{
    (void)memo, (void)arena;
    json_t *source = json_pack("{s:s, s:o, s:i, s:i, s:i}", "type", "raster", "tiles", tile_urls(order),
                               "tileSize", MG_TILE_SIZE, "minzoom", 0, "maxzoom", MG_MAX_ZOOM);
    json_t *layer = json_pack("{s:s, s:s, s:s, s:{s:s}}", "id", "world", "type", "raster", "source", "world",
                              "paint", "raster-resampling", "nearest");
    /* MapLibre counts zoom in tiles of 512 pixels, so its number is one less. */
    json_t *document = json_pack("{s:i, s:s+, s:[i,i], s:i, s:{s:o}, s:[o]}", "version", 8, "name",
                                 "mapgen, seed ", order->seed.text, "center", 0, 0, "zoom", HOME_ZOOM - 1,
                                 "sources", "world", source, "layers", layer);
    return mg_answer_json(document, result, error);
}

static const mg_route_param *const document_params[] = {MG_WORLD_PARAMS, &style, &mg_version_param, NULL};

const mg_route mg_tile_route = {
    .name = "tiles",
    .path = "/tiles/{z}/{x}/{y}.png",
    .params = (const mg_route_param *const[]){&zoom, &column, &row, MG_WORLD_PARAMS, &style,
                                              &mg_version_param, NULL},
    .generator = &mg_world_generator,
    .settle = settle_tile,
    .answer = answer_tile,
};

const mg_route mg_tilejson_route = {
    .name = "tilejson",
    .path = "/tiles.json",
    .params = document_params,
    .generator = &mg_world_generator,
    .describes_service = true,
    .settle = settle_document,
    .answer = answer_tilejson,
};

const mg_route mg_style_route = {
    .name = "style",
    .path = "/style.json",
    .params = document_params,
    .generator = &mg_world_generator,
    .describes_service = true,
    .settle = settle_document,
    .answer = answer_style,
};
