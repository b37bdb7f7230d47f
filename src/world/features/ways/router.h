/* Finds the line of one road or trail over the survey. */
#pragma once

#include "world/features/lattice.h"
#include "world/features/ways/way.h"

/* Two ends that are to be joined. */
typedef struct {
    mg_way_end from, to;
    mg_terrain terrain;
    uint64_t random;
    bool needed;           /* It is worth a detour. */
    const mg_rect *wanted; /* If it is not NULL, a way that cannot touch these cells may be left out. */
} mg_link_ends;

/* The end at a used spot. */
mg_way_end mg_end_at(const mg_lattice *lattice, const mg_spot *spot);

/* Adds the way, unless water or a city bars it. False if memory runs out. */
bool mg_add_way(mg_lattice *cities, const mg_link_ends *link, mg_ways *ways);
