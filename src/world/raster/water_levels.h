/* How high rivers stand where lakes are near: they fall to a lake, cross it level, and fall on from it. */
#pragma once

#include "world/raster/lake_levels.h"

/* Sets `cut` on those of the stretches near a rectangle of cells that end in a lake. */
void mg_end_rivers_in_lakes(mg_lake_map *map, mg_rect cells, const mg_stretches *rivers);

/* That of one reach. */
int32_t mg_find_cut(mg_lake_map *map, mg_reach *reach);

/* The water at the two ends of a reach, in the units of a drain. */
typedef struct {
    int32_t top, bottom;
} mg_fall;

mg_fall mg_fall_among_lakes(mg_lake_map *map, mg_reach *reach);
