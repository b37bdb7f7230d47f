/* The 4-connected regions of a grid, found a run of cells at a time. */
#pragma once

#include "dungeon/grid/level.h"

enum { MG_NO_REGION = -1 };

typedef struct {
    mg_cell first, end; /* `end` is one past the last cell. */
    int32_t region;
} mg_run;

typedef struct {
    mg_run *runs; /* In reading order, as are the regions' numbers. */
    int32_t *sizes;
    int32_t run_count, count;
} mg_regions;

/* Of the cells that mg_scan finds. For the walkable regions, pass the level's tiles, its traits and
 * MG_TRAIT_OPEN. */
MG_MUST_USE mg_status mg_regions_find(const mg_level *level, const uint8_t *grid, const uint8_t *traits,
                                      unsigned wanted, mg_regions *regions);

/* Each cell's region or MG_NO_REGION, in a new grid. NULL without memory. */
int32_t *mg_regions_paint(const mg_level *level, const mg_regions *regions);
