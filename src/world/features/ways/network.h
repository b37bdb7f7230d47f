/* Which places are joined by roads and trails. */
#pragma once

#include "world/features/lattice.h"
#include "world/features/ways/router.h"

/* How many cells beyond a rectangle the two calls below look for spots. */
int32_t mg_network_reach(const mg_world *world);

/* Each adds the lines that can touch a rectangle of cells, if the world has such ways. False if memory runs
 * out. */
bool mg_find_roads(mg_lattice *cities, mg_rect cells, mg_ways *ways);
bool mg_find_trails(mg_lattice *cities, mg_lattice *waypoints, mg_rect cells, mg_ways *ways);
