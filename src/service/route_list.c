#include "service/route_list.h"

#include "service/routes/routes.h"

/* clang-format off */
const mg_route *const mg_routes[MG_ROUTE_COUNT] = {
    [MG_ROUTE_CHUNK] = &mg_chunk_route,
    [MG_ROUTE_TILES] = &mg_tile_route,
    [MG_ROUTE_DENSE_TILES] = &mg_dense_tile_route,
    [MG_ROUTE_VECTOR_TILES] = &mg_vector_tile_route,
    [MG_ROUTE_GEOJSON_TILES] = &mg_geojson_tile_route,
    [MG_ROUTE_AREA_GEOJSON] = &mg_area_geojson_route,
    [MG_ROUTE_AREA] = &mg_area_route,
    [MG_ROUTE_DUNGEON] = &mg_dungeon_route,
    [MG_ROUTE_PLACES] = &mg_places_route,
    [MG_ROUTE_PLACES_GEOJSON] = &mg_places_geojson_route,
    [MG_ROUTE_AT] = &mg_at_route,
    [MG_ROUTE_NEAREST] = &mg_nearest_route,
    [MG_ROUTE_ROADS] = &mg_roads_route,
    [MG_ROUTE_JOURNEY] = &mg_journey_route,
    [MG_ROUTE_JOURNEY_GEOJSON] = &mg_journey_geojson_route,
    [MG_ROUTE_TILEJSON] = &mg_tilejson_route,
    [MG_ROUTE_STYLE] = &mg_style_route,
    [MG_ROUTE_TILESET] = &mg_tileset_route,
    [MG_ROUTE_ALGORITHMS] = &mg_algorithms_route,
    [MG_ROUTE_OPENAPI] = &mg_openapi_route,
    [MG_ROUTE_HEALTH] = &mg_health_route,
    [MG_ROUTE_READY] = &mg_ready_route,
    [MG_ROUTE_WATCH] = &mg_watch_route,
    [MG_ROUTE_METRICS] = &mg_metrics_route,
    [MG_ROUTE_VIEWER] = &mg_viewer_route,
};
/* clang-format on */

mg_route_id mg_route_index(const mg_route *route)
{
    mg_route_id index = 0;
    while (mg_routes[index] != route)
        index++;
    return index;
}

const char *mg_route_name(int route)
{
    return mg_routes[route]->name;
}

bool mg_route_takes_post(int route)
{
    return route == MG_ROUTE_DUNGEON;
}
