/* Steps on a grid. */
#pragma once

#include "base/numbers.h"
#include "dungeon/grid/level.h"

#include <stdlib.h>

static inline mg_point mg_moved(mg_point point, int direction, int32_t steps)
{
    return (mg_point){point.x + steps * ((direction == MG_RIGHT) - (direction == MG_LEFT)),
                      point.y + steps * ((direction == MG_DOWN) - (direction == MG_UP))};
}

/* Across plus down. */
static inline int32_t mg_steps_between(mg_point a, mg_point b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

/* From a cell of a row that is so long to the nearer of its ends. */
static inline int32_t mg_steps_to_end(int32_t at, int32_t length)
{
    return MG_MIN(at, length - 1 - at);
}
