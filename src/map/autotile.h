/* Which neighbours of each cell are of its kind. */
#pragma once

#include <mapgen/map.h>

enum {
    MG_NORTH = 1,
    MG_NORTH_EAST = 2,
    MG_EAST = 4,
    MG_SOUTH_EAST = 8,
    MG_SOUTH = 16,
    MG_SOUTH_WEST = 32,
    MG_WEST = 64,
    MG_NORTH_WEST = 128,
};

static inline bool mg_legend_joins(const mg_legend *legend, uint8_t tile, uint8_t neighbour)
{
    return tile == neighbour || (legend->entries[tile].joins & legend->entries[neighbour].groups);
}

/* Drops each corner that lacks one of its two edges. */
static inline uint8_t mg_fold_corners(unsigned mask)
{
    unsigned edges = mask & (MG_NORTH | MG_EAST | MG_SOUTH | MG_WEST);
    return (uint8_t)(edges | (mask & edges << 1 & (edges >> 1 | edges << 7)));
}

/* Fills width * height masks. `tiles` points at the first cell, inside a grid with at least one more cell on
 * every side and rows `stride` apart. A corner counts only with both its edges, which leaves 47 values. */
void mg_autotile(const mg_legend *legend, const uint8_t *tiles, ptrdiff_t stride, int32_t width,
                 int32_t height, uint8_t *masks);
