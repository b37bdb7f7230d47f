/* How high rivers stand where lakes are near: they fall to a lake, cross it level, and fall on from it. */
#pragma once

#include "world/raster/lake_levels.h"

/* Sets `cut` on those of the stretches near a rectangle of cells that end in a lake. */
void mg_end_rivers_in_lakes(mg_lake_map *map, mg_rect cells, const mg_stretches *rivers);

/* Sets the heights of the stretches, and among cells their `cut`. */
void mg_level_rivers(mg_lake_map *map, const mg_stretches *rivers);
