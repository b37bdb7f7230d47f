/* From a rectangle to the cells of its ways. */
#pragma once

#include "world/features/ways/network.h"

/* How many cells more than mg_network_reach the calls below look. */
int32_t mg_laying_reach(const mg_world *world);

/* The ways that may touch a rectangle, trails first, with cells that are true in it. False if memory runs
 * out. */
bool mg_lay_ways(mg_network network, mg_rect cells, mg_ways *ways);

/* The same, but the cells are true from end to end for the ways whose `bounds` lie in the rectangle. */
bool mg_lay_whole_ways(mg_network network, mg_rect bounds, mg_ways *ways);

/* How far a way's cells can lie from its line. */
int32_t mg_way_stray(void);
