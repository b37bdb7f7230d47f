/* Which provinces and realms there are. Each has a centre on a jittered lattice, in world cells, and is known
 * by its square of that lattice. A province belongs to the realm whose centre is nearest to its own. The
 * borders on the ground are found in provinces.h. */
#pragma once

#include "world/terrain/origin.h"

typedef struct {
    uint64_t seed;
    int32_t spacing;
} mg_region_lattice;

mg_region_lattice mg_province_lattice(const mg_world *world);
mg_region_lattice mg_realm_lattice(const mg_world *world);

/* That of square 0, 0 is the origin. */
mg_position mg_region_centre(mg_region_lattice lattice, mg_position square);
/* The square whose centre is nearest to a cell. */
mg_position mg_region_near(mg_region_lattice lattice, mg_position cell);

mg_position mg_realm_of(const mg_world *world, mg_position province);

/* Random bits that choose a culture, the same for all of a realm. For a cell near a border they may be those
 * of the realm across it, since they are found without looking at the ground. */
uint64_t mg_realm_culture(const mg_world *world, mg_position realm);
uint64_t mg_culture_near(const mg_world *world, mg_position cell);
