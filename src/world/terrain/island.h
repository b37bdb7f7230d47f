/* A world with an `island_radius` has one cone of land in place of the continents, and one massif in place of
 * their belts of mountains. Both lie round the ground's cell (0, 0). */
#pragma once

#include "world/terrain/fields.h"

/* The level at which the island is a few samples across. */
int mg_island_level(const mg_world *world);

/* Each is in the units of the noise that it replaces, at that level or a coarser one. The land is relative to
 * the shore's value. */
mg_plane mg_island_land(mg_work work, const mg_world *world, mg_rect rect, int level);
mg_plane mg_island_belts(mg_work work, const mg_world *world, mg_rect rect, int level);
