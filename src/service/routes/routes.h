/* Each route, and what several of them share. */
#pragma once

#include "base/asset.h"
#include "service/request/generator.h"
#include "service/request/route.h"

extern const mg_route mg_chunk_route, mg_area_route, mg_dungeon_route;
extern const mg_route mg_tile_route, mg_dense_tile_route, mg_tilejson_route, mg_style_route;
extern const mg_route mg_vector_tile_route, mg_geojson_tile_route, mg_area_geojson_route,
    mg_places_geojson_route;
extern const mg_route mg_at_route, mg_places_route, mg_nearest_route;
extern const mg_route mg_roads_route, mg_journey_route, mg_journey_geojson_route;
extern const mg_route mg_algorithms_route;
extern const mg_route mg_viewer_route, mg_tileset_route, mg_openapi_route;
extern const mg_route mg_health_route, mg_ready_route, mg_watch_route, mg_metrics_route;

extern const mg_route_param mg_seed_param, mg_preset_param, mg_generation_param, mg_version_param,
    mg_format_param;
extern const mg_route_param mg_left_param, mg_top_param, mg_width_param, mg_height_param, mg_world_pack_param;

mg_choice_name mg_pack_choice;

/* What every route of the world takes to name it, besides the settings and the version. */
#define MG_WORLD_PARAMS &mg_seed_param, &mg_preset_param, &mg_world_pack_param, &mg_generation_param

/* Everything below assets/viewer. */
extern const mg_asset mg_viewer_files[];

/* The window that x, y, width and height give. */
mg_window mg_order_window(const mg_order *order);
MG_MUST_USE mg_status mg_check_window(const mg_order *order, mg_error *error);

MG_MUST_USE mg_status mg_check_on_the_globe(const mg_order *order, mg_error *error);

/* The tile that z, x and y give, with `density` times the usual samples across, but no finer than cells. */
extern const mg_route_param mg_zoom_param, mg_column_param, mg_row_param;
#define MG_TILE_PARAMS &mg_zoom_param, &mg_column_param, &mg_row_param
mg_window mg_tile_window(const mg_order *order, int32_t density);
MG_MUST_USE mg_status mg_check_tile(const mg_order *order, mg_error *error);

/* The styles of picture beyond those of mg_style, in a tile and in /area. */
enum {
    MG_TILE_AUTO = MG_STYLE_SPRITES + 1,
    MG_TILE_LAND,
    MG_TILE_POLITICAL,
    MG_TILE_PARCHMENT,
    MG_TILE_DARK,
    MG_TILE_TERRARIUM
};
enum { MG_AREA_HEIGHT = MG_STYLE_SPRITES + 1 };
extern const mg_route_param mg_tile_style_param;

/* An order for /area with a `zoom` or with style=height. */
bool mg_is_poster(const mg_order *order);
MG_MUST_USE mg_status mg_settle_poster(mg_order *order, mg_error *error);
MG_MUST_USE mg_status mg_answer_poster(const mg_order *order, const mg_memo *memo, mg_arena *arena,
                                       mg_result *result, mg_error *error);

/* What /route, /at and /places answer. */
MG_MUST_USE mg_status mg_order_journey(const mg_order *order, const mg_memo *memo, mg_arena *arena,
                                       mg_journey *journey, mg_error *error);
MG_MUST_USE mg_status mg_order_cell(const mg_order *order, const mg_memo *memo, mg_arena *arena,
                                    mg_cell_info *cell, mg_error *error);
MG_MUST_USE mg_status mg_order_places(const mg_order *order, const mg_memo *memo, mg_arena *arena,
                                      mg_places *places, mg_error *error);
/* Writes the reply's object as far as its `places`, and leaves it open. */
void mg_begin_places(const mg_order *order, mg_places places, mg_result *result);

/* The map that an order for a chunk, an area or a dungeon asks for, with the layers that it includes and
 * those in `wants`. */
MG_MUST_USE mg_status mg_order_generate(const mg_order *order, unsigned wants, const mg_memo *memo,
                                        mg_arena *arena, mg_map *map, mg_error *error);

/* Makes the document the reply, and releases it. NULL means that building it ran out of memory. */
MG_MUST_USE mg_status mg_answer_json(json_t *document, mg_result *result, mg_error *error);
