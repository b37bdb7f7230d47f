/* The eight cells round a cell. If those of them that a player steps to are joined within the ring, there is
 * a way round the cell, and nothing that stands on it can block the level. */
#pragma once

#include "dungeon/grid/level.h"
#include "map/autotile.h"

enum { MG_RING_CELLS = 8, MG_RING_SIDES = MG_NORTH | MG_EAST | MG_SOUTH | MG_WEST };

/* Clockwise from the north, as the bits of an autotile mask are. */
static inline mg_point mg_ring_offset(int index)
{
    static const mg_point offsets[MG_RING_CELLS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                                    {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    return offsets[index];
}

static inline mg_cell mg_ring_cell(const mg_level *level, mg_cell cell, int index)
{
    return cell + mg_ring_offset(index).y * level->stride + mg_ring_offset(index).x;
}

/* `open` has a bit for each walkable cell of the ring. */
static inline bool mg_ring_is_joined(unsigned open)
{
    /* A stretch of joined sides ends at each side whose next corner does not lead on. */
    const unsigned ends = open & MG_RING_SIDES & ~(mg_fold_corners(open) >> 1);
    return (ends & (ends - 1)) == 0;
}

/* A bit for each cell of the ring that has the trait. */
static inline unsigned mg_ring_with(const mg_level *level, mg_cell cell, unsigned trait)
{
    unsigned ring = 0;
    for (int i = 0; i < MG_RING_CELLS; i++)
        ring |= (unsigned)mg_is(level, mg_ring_cell(level, cell, i), trait) << i;
    return ring;
}

static inline bool mg_has_way_round(const mg_level *level, mg_cell cell)
{
    return mg_ring_is_joined(mg_ring_with(level, cell, MG_TRAIT_OPEN));
}
