/* The 4-connected regions of a grid, found a run of cells at a time. */
#pragma once

#include "dungeon/grid/level.h"

enum { MG_NO_REGION = -1 };

typedef struct {
    mg_cell first, end; /* `end` is one past the last cell. */
    int32_t region;
} mg_cell_run;

typedef struct {
    mg_cell_run *runs; /* In reading order, as are the regions' numbers. */
    int32_t *sizes;
    int32_t run_count, count;
} mg_regions;

/* Of the cells that mg_scan finds. For the walkable regions, pass the level's tiles, its traits and
 * MG_TRAIT_OPEN. */
MG_MUST_USE mg_status mg_regions_find(const mg_level *level, const uint8_t *grid, const uint8_t *traits,
                                      unsigned wanted, mg_regions *regions);

/* A spanning tree of each region's runs: for each run, how many it is linked to and the XOR of their indices.
 * That is enough to prune the trees from their leaves. */
typedef struct {
    int32_t count, others;
} mg_run_links;

/* The same as mg_regions_find, with those trees. */
MG_MUST_USE mg_status mg_regions_span(const mg_level *level, const uint8_t *grid, const uint8_t *traits,
                                      unsigned wanted, mg_regions *regions, mg_run_links **links);

/* The index of the run that holds the cell, or -1. */
int32_t mg_run_at(const mg_regions *regions, mg_cell cell);

/* Each cell's region or MG_NO_REGION, in a new grid. NULL without memory. */
int32_t *mg_regions_paint(const mg_level *level, const mg_regions *regions);
