/* The one level of each lake. */
#pragma once

#include "world/raster/lake_rivers.h"

/* In metres, for a patch of a kept lake. */
int32_t mg_lake_level(mg_lake_map *map, mg_lake_patch *patch);

/* The level of the lakes on a reach that meets some. */
int32_t mg_level_on(mg_lake_map *map, const mg_reach *reach);

/* From the units of a drain. No fresh water lies below the sea. */
static inline int32_t mg_water_metres(int32_t height)
{
    return MG_MAX(height, 0) / MG_METRE;
}
