/* The world as geometry: vector tiles, and GeoJSON of a tile or a window. */
#include "service/routes/routes.h"

#include "encode/vectors.h"
#include "map/pyramid.h"
#include "world/query/features.h"

#include <stdlib.h>

enum { COST_OF_A_TILE = 1000, CELLS_PER_US = 200 };

static mg_status settle_tile(mg_order *order, mg_error *error)
{
    order->cost = COST_OF_A_TILE;
    return mg_check_tile(order, error);
}

static mg_status answer_tile(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                             mg_error *error)
{
    mg_window window = mg_tile_window(order, 1);
    mg_features features = {.arena = arena};
    MG_TRY(mg_world_features(&order->world, window, memo, &features, error));
    result->media_type = MG_MVT_TYPE;
    return mg_write_mvt(&features, window.x, window.y, (int64_t)window.width << window.shift, &result->body,
                        error);
}

static mg_status settle_area(mg_order *order, mg_error *error)
{
    order->cost = COST_OF_A_TILE +
                  (uint64_t)(order->values[MG_ARG_WIDTH] * order->values[MG_ARG_HEIGHT] / CELLS_PER_US);
    return mg_check_on_the_globe(order, error);
}

/* Lines and polygons run a little past their window, and so may begin where there is no longitude. */
static void drop_beyond_reach(mg_features *features)
{
    const int64_t reach = (int64_t)MG_PYRAMID_REACH * MG_VERTEX_CELL;
    size_t kept = 0;
    for (size_t i = 0; i < features->count; i++) {
        mg_feature feature = features->items[i];
        while (feature.count && (llabs(feature.vertices->x) > reach || llabs(feature.vertices->y) > reach)) {
            feature.vertices++;
            feature.count = feature.geometry == MG_LINE ? feature.count - 1 : 0;
        }
        if (feature.count)
            features->items[kept++] = feature;
    }
    features->count = kept;
}

static mg_status answer_geojson(const mg_order *order, const mg_memo *memo, mg_arena *arena,
                                mg_result *result, mg_error *error)
{
    mg_window window =
        order->route == &mg_geojson_tile_route ? mg_tile_window(order, 1) : mg_order_window(order);
    mg_features features = {.arena = arena};
    MG_TRY(mg_world_features(&order->world, window, memo, &features, error));
    drop_beyond_reach(&features);
    result->media_type = MG_GEOJSON_TYPE;
    return mg_write_geojson(&features, order->seed.text, order->version, &result->body, error);
}

const mg_route mg_vector_tile_route = {
    .name = "vector_tiles",
    .path = "/tiles/{z}/{x}/{y}.mvt",
    .params = (const mg_route_param *const[]){MG_TILE_PARAMS, MG_WORLD_PARAMS, &mg_version_param, NULL},
    .generator = &mg_world_generator,
    .settle = settle_tile,
    .answer = answer_tile,
};

const mg_route mg_geojson_tile_route = {
    .name = "geojson_tiles",
    .path = "/tiles/{z}/{x}/{y}.geojson",
    .params = (const mg_route_param *const[]){MG_TILE_PARAMS, MG_WORLD_PARAMS, &mg_version_param, NULL},
    .generator = &mg_world_generator,
    .settle = settle_tile,
    .answer = answer_geojson,
};

const mg_route mg_area_geojson_route = {
    .name = "area_geojson",
    .path = "/area.geojson",
    .params = (const mg_route_param *const[]){&mg_left_param, &mg_top_param, &mg_width_param,
                                              &mg_height_param, MG_WORLD_PARAMS, &mg_version_param, NULL},
    .generator = &mg_world_generator,
    .settle = settle_area,
    .answer = answer_geojson,
};
