/* Slopes the ground to meet the water beside it. */
#pragma once

#include "world/raster/surface.h"

enum {
    MG_VALLEY_LEVEL = MG_LAKE_MAP_MAX_SHIFT,
    MG_VALLEY_REACH = 28, /* Cells from the water's edge to where the ground is its own again. */
};

/* Reshapes a height plane of that level in place. The water must be known MG_VALLEY_REACH cells beyond it.
 * False if memory runs out. */
bool mg_shape_valleys(const mg_fresh_water *water, const mg_plane *heights);
