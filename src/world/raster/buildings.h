/* The order of a map's buildings. */
#pragma once

#include "base/arena.h"

#include <mapgen/map.h>

/* Of all the map's buildings, overhang included, keeps first those whose north-west corner it holds, then
 * those that reach into it, and drops the rest. False if memory runs out. */
bool mg_crop_buildings(mg_map *map, mg_arena *arena);
