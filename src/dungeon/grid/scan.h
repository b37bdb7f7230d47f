/* Finding cells 64 at a time, with no branch on what they hold. */
#pragma once

#include "dungeon/grid/level.h"

enum { MG_SCAN_CELLS = 64 };

/* Bit i is set if cell `first + i` is in the level and its value in `grid` has the one bit `wanted`: in its
 * entry of `traits` or, if that is NULL, in itself. The margin must not be wanted. */
uint64_t mg_scan(const mg_level *level, const uint8_t *grid, const uint8_t *traits, unsigned wanted,
                 mg_cell first);

/* Goes through all such cells in reading order. A cell that changes meanwhile may or may not be given. */
typedef struct {
    const mg_level *level;
    const uint8_t *grid, *traits;
    unsigned wanted;
    mg_cell end; /* Of the cells scanned. */
    uint64_t found;
} mg_search;

static inline mg_search mg_search_tiles(const mg_level *level, unsigned trait)
{
    return (mg_search){level, level->tiles, level->traits, trait, 0, 0};
}

static inline mg_search mg_search_flags(const mg_level *level, const uint8_t *grid, unsigned flag)
{
    return (mg_search){level, grid, NULL, flag, 0, 0};
}

static inline bool mg_search_next(mg_search *search, mg_cell *cell)
{
    for (; !search->found; search->end += MG_SCAN_CELLS) {
        if (search->end >= search->level->cell_count)
            return false;
        search->found = mg_scan(search->level, search->grid, search->traits, search->wanted, search->end);
    }
    *cell = search->end - MG_SCAN_CELLS + mg_lowest_bit(search->found);
    search->found &= search->found - 1;
    return true;
}
