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

/* The same for many cells, with each centre found once. */
typedef struct {
    mg_region_lattice lattice;
    mg_rect squares;
    struct mg_region_site
        *sites; /* Of those squares; NULL if there are more of them than cells to look up. */
} mg_region_finder;

/* For about `count` cells of a rectangle. False if memory runs out. */
bool mg_region_finder_open(mg_region_finder *finder, mg_arena *arena, mg_region_lattice lattice,
                           mg_rect cells, int64_t count);
mg_position mg_region_find(const mg_region_finder *finder, mg_position cell);

mg_position mg_realm_of(const mg_world *world, mg_position province);

/* Random bits that choose a culture, the same for all of a realm. For a cell near a border they may be those
 * of the realm across it, since they are found without looking at the ground. */
uint64_t mg_realm_culture(const mg_world *world, mg_position realm);
uint64_t mg_culture_near(const mg_world *world, mg_position cell);
