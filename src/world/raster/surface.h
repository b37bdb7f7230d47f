/* The height of the fresh water on each sample. */
#pragma once

#include "world/raster/lake_levels.h"

/* The rivers and lakes that touch some rectangle. */
typedef struct {
    mg_lake_map *map;
    mg_stretches rivers; /* With the heights that lakes give them. */
    mg_lake_patches lakes;
} mg_fresh_water;

/* False if memory runs out. */
bool mg_find_fresh_water(mg_lake_map *map, mg_rect cells, mg_fresh_water *water);

enum { MG_NO_WATER = -1 };

/* Metres, or MG_NO_WATER. An overview has only the lakes. */
mg_plane mg_water_surface(const mg_fresh_water *water, mg_rect rect);

/* The height in metres of a stretch's water at one of its dabs. */
static inline int16_t mg_dab_metres(const mg_stretch *stretch, int32_t dab, int32_t count)
{
    return (int16_t)mg_water_metres(
        stretch->top_height +
        (int32_t)((int64_t)(stretch->bottom_height - stretch->top_height) * dab / count));
}
