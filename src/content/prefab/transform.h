/* Flips and turns of a grid, for prefabs and for RuleTile rules. */
#pragma once

#include <mapgen/map.h>

/* The bits of a transform, as in mg_map.rule_transform. The flips come first, then the turns. */
enum { MG_QUARTER_TURNS = 3, MG_FLIP_X = 4, MG_FLIP_Y = 8, MG_TRANSFORM_COUNT = 16 };

/* Where an offset from the centre goes. Turns are clockwise, with y pointing down. */
static inline mg_point mg_transform_offset(mg_point offset, unsigned transform)
{
    /* Transforms come at random, so they are looked up and not tested. */
    static const int32_t sines[] = {0, 1, 0, -1, 0};
    static const mg_point signs[] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    const int32_t sine = sines[transform & MG_QUARTER_TURNS];
    const int32_t cosine = sines[(transform & MG_QUARTER_TURNS) + 1];
    const mg_point sign = signs[(transform & (MG_FLIP_X | MG_FLIP_Y)) / MG_FLIP_X];
    const mg_point flipped = {sign.x * offset.x, sign.y * offset.y};
    return (mg_point){flipped.x * cosine - flipped.y * sine, flipped.y * cosine + flipped.x * sine};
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
