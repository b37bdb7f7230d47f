/* The size of the level inside a building of the world. */
#pragma once

#include <stdint.h>

/* A side of the level, for a side of the building in cells of the world. */
static inline int32_t mg_interior_side(int32_t cells)
{
    enum { SCALE = 5 };
    return SCALE * (cells + 1);
}
