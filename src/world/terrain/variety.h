/* How varied the land round a home would be, judged from coarse ground without drawing it. */
#pragma once

#include "world/terrain/ground.h"

enum { MG_VARIETY_LEVEL = 8, MG_VARIETY_RADIUS = 2000 };

/* The number of biomes that the ground, at MG_VARIETY_LEVEL, has within MG_VARIETY_RADIUS of a cell. Where
 * land is scarce it says fewer. -1 if memory runs out. */
int mg_count_biomes(mg_work work, const mg_world *world, const mg_ground *ground, int64_t x, int64_t y);
