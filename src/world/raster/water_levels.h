/* How high the fresh water stands round a window: each lake at one level, and rivers that fall to it and on
 * from it. */
#pragma once

#include "world/raster/lake_map.h"

typedef struct {
    mg_stretches rivers;
    mg_lake_map lakes; /* With no bodies if no lake is near. */
} mg_water_levels;

/* For the water that touches a rectangle of cells. False if memory runs out. */
bool mg_water_levels_find(const mg_survey *survey, mg_rect cells, mg_water_levels *water);
