/* Which places are joined by roads and trails. Here false means that memory ran out. */
#pragma once

#include "world/features/lattice.h"
#include "world/features/ways/way.h"

typedef struct {
    mg_lattice *cities;
    mg_lattice *waypoints; /* NULL to leave out the trails. */
    bool roads;
    /* Adds the spurs of landmarks that may touch a rectangle, with mg_add_spur. NULL to leave them out, which
     * moves no other way. */
    bool (*add_spurs)(mg_lattice *cities, mg_rect cells, mg_ways *ways);
} mg_network;

/* How many cells beyond a rectangle mg_find_lines looks for spots, and for waypoints alone. */
int32_t mg_network_reach(const mg_world *world);
int32_t mg_waypoint_reach(const mg_world *world);

/* The ways whose lines may touch a rectangle of cells, trails first. */
bool mg_find_lines(mg_network network, mg_rect cells, mg_ways *ways);
