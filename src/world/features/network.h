/* Which places are joined by roads and trails. */
#pragma once

#include "world/features/lattice.h"
#include "world/features/router.h"

typedef struct {
    mg_way *items;
    size_t count, capacity;
} mg_ways;

/* How many cells beyond a rectangle the two calls below look for spots. */
int32_t mg_network_reach(const mg_world *world);

/* Each adds the ways that can touch a rectangle of cells. False if memory runs out. */
bool mg_find_roads(mg_lattice *cities, mg_rect cells, mg_ways *ways);
bool mg_find_trails(mg_lattice *cities, mg_lattice *waypoints, mg_rect cells, mg_ways *ways);
