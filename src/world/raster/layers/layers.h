/* The layers. draw.c lists them in the order in which they paint. */
#pragma once

#include "world/raster/river_trace.h"
#include "world/raster/scene.h"

extern const mg_layer mg_hill_layer, mg_forest_layer, mg_swamp_layer, mg_climate_layer, mg_river_layer,
    mg_lake_layer, mg_coast_layer, mg_road_layer, mg_city_layer, mg_site_layer, mg_terrain_layer,
    mg_landmark_layer, mg_scatter_layer;

/* Paints rugged land above a height in metres. A level plateau must be far higher to count. */
bool mg_paint_upland(mg_scene *scene, int32_t metres, mg_terrain terrain);
