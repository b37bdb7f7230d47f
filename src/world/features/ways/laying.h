/* From a rectangle to the cells of its ways. */
#pragma once

#include "world/features/ways/network.h"

/* How many cells more than mg_network_reach mg_lay_ways looks. */
int32_t mg_laying_reach(const mg_world *world);

/* The ways that may touch a rectangle, trails first, with cells that are true in it. False if memory runs
 * out. */
bool mg_lay_ways(mg_network network, mg_rect cells, mg_ways *ways);

/* How far a way's cells can lie from its line. So they are all true in its `bounds`, grown by this. */
int32_t mg_way_stray(void);
