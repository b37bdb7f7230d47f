/* Flips and turns of a grid, for prefabs and for RuleTile rules. */
#pragma once

#include <mapgen/map.h>

/* The bits of a transform, as in mg_map.rule_transform. The flips come first, then the turns. */
enum { MG_QUARTER_TURNS = 3, MG_FLIP_X = 4, MG_FLIP_Y = 8, MG_TRANSFORM_COUNT = 16 };

/* Where an offset from the centre goes. Turns are clockwise, with y pointing down. */
static inline mg_point mg_transform_offset(mg_point offset, unsigned transform)
{
    mg_point moved = {transform & MG_FLIP_X ? -offset.x : offset.x,
                      transform & MG_FLIP_Y ? -offset.y : offset.y};
    for (unsigned turn = 0; turn < (transform & MG_QUARTER_TURNS); turn++)
        moved = (mg_point){-moved.y, moved.x};
    return moved;
}

/* No two different transforms take this offset to the same place. */
#define MG_TELLING_OFFSET ((mg_point){1, 2})

/* The least transform that takes MG_TELLING_OFFSET there. */
static inline unsigned mg_transform_reaching(mg_point target)
{
    unsigned transform = 0;
    for (mg_point moved = MG_TELLING_OFFSET; moved.x != target.x || moved.y != target.y;)
        moved = mg_transform_offset(MG_TELLING_OFFSET, ++transform);
    return transform;
}

/* One that does what the two do in turn. */
static inline unsigned mg_transform_then(unsigned first, unsigned second)
{
    return mg_transform_reaching(mg_transform_offset(mg_transform_offset(MG_TELLING_OFFSET, first), second));
}
