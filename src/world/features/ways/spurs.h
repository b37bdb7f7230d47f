/* A spur is the way from a site or a landmark to a city. Here false means that memory ran out. */
#pragma once

#include "world/features/lattice.h"
#include "world/features/ways/way.h"

/* How many cells beyond a rectangle a spur that touches it can start. */
int32_t mg_spur_start_reach(const mg_world *world);

/* How many cells beyond a rectangle the calls below look for spots. */
int32_t mg_spur_reach(const mg_world *world);

/* Adds the spur from `start` if its line may touch a rectangle of cells. `terrain` is MG_ROAD or MG_TRAIL. */
bool mg_add_spur(mg_lattice *cities, mg_way_end start, mg_terrain terrain, mg_rect cells, mg_ways *ways);

/* The same for the trail of every site. */
bool mg_add_site_spurs(mg_lattice *cities, mg_lattice *waypoints, mg_rect cells, mg_ways *ways);
