/* The routes, as the daemon knows them. */
#pragma once

#include <stdbool.h>

/* In the order in which they are tried. */
typedef enum {
    MG_ROUTE_CHUNK,
    MG_ROUTE_TILES,
    MG_ROUTE_DENSE_TILES,
    MG_ROUTE_VECTOR_TILES,
    MG_ROUTE_GEOJSON_TILES,
    MG_ROUTE_AREA_GEOJSON,
    MG_ROUTE_AREA,
    MG_ROUTE_DUNGEON,
    MG_ROUTE_PLACES,
    MG_ROUTE_PLACES_GEOJSON,
    MG_ROUTE_AT,
    MG_ROUTE_NEAREST,
    MG_ROUTE_ROADS,
    MG_ROUTE_JOURNEY,
    MG_ROUTE_JOURNEY_GEOJSON,
    MG_ROUTE_TILEJSON,
    MG_ROUTE_STYLE,
    MG_ROUTE_TILESET,
    MG_ROUTE_ALGORITHMS,
    MG_ROUTE_OPENAPI,
    MG_ROUTE_HEALTH,
    MG_ROUTE_READY,
    MG_ROUTE_WATCH,
    MG_ROUTE_METRICS,
    MG_ROUTE_VIEWER,
    MG_ROUTE_COUNT
} mg_route_id;

/* The daemon answers /health, /ready, /watch and /metrics itself, without a job. */
#define MG_HEALTH_REPLY "{\"status\":\"ok\"}\n"
#define MG_METRICS_TYPE "text/plain; version=0.0.4; charset=utf-8"

const char *mg_route_name(int route);

/* The route that a target names, whatever its parameters; or -1. */
int mg_route_of(const char *target);
bool mg_route_takes_post(int route);
