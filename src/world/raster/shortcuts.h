/* The last word on a river's height: it comes down to any lower water that it runs into on its way. */
#pragma once

#include "world/raster/water_levels.h"

mg_fall mg_final_fall(mg_lake_map *map, mg_reach *reach);
