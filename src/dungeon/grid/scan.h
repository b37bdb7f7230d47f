/* Finding cells 64 at a time, with no branch on what they hold. */
#pragma once

#include "dungeon/grid/level.h"

#include <endian.h>
#include <string.h>

enum { MG_SCAN_CELLS = 64 };

/* The low bit of each byte. */
#define MG_LOW_BITS (UINT64_MAX / UINT8_MAX)

/* The values of eight cells of a grid, the first in the lowest byte. */
static inline uint64_t mg_load_cells(const uint8_t *values)
{
    uint64_t bytes = 0;
    memcpy(&bytes, values, sizeof bytes);
    return le64toh(bytes);
}

/* Makes each byte 1 unless it is 0. */
static inline uint64_t mg_nonzero_bytes(uint64_t bytes)
{
    return (((bytes & MG_LOW_BITS * INT8_MAX) + MG_LOW_BITS * INT8_MAX) | bytes) >> 7 & MG_LOW_BITS;
}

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
} mg_cell_search;

static inline mg_cell_search mg_search_tiles(const mg_level *level, unsigned trait)
{
    return (mg_cell_search){level, level->tiles, level->traits, trait, 0, 0};
}

static inline mg_cell_search mg_search_flags(const mg_level *level, const uint8_t *grid, unsigned flag)
{
    return (mg_cell_search){level, grid, NULL, flag, 0, 0};
}

static inline bool mg_search_next(mg_cell_search *search, mg_cell *cell)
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
