/* The size of the level inside a building of the world. */
#pragma once

#include <stdint.h>

/* A side of the level, for a side of the building in cells of the world. */
static inline int32_t mg_interior_side(int32_t cells)
{
    enum {
        SCALE = 5,
        SPARE = 6 /* The walls, the ground outside, and enough for a hut to have two rooms. */
    };
    return SCALE * cells + SPARE;
}
