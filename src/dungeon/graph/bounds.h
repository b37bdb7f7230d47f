/* Rectangles by their first and last cells. */
#pragma once

#include "base/numbers.h"
#include "dungeon/grid/points.h"

#include <stdlib.h>

typedef struct {
    int32_t left, top, right, bottom;
} mg_bounds;

static inline bool mg_overlap(mg_bounds a, mg_bounds b)
{
    return ((b.right - a.left) | (a.right - b.left) | (b.bottom - a.top) | (a.bottom - b.top)) >= 0;
}

static inline mg_bounds mg_grown(mg_bounds a, int32_t by)
{
    return (mg_bounds){a.left - by, a.top - by, a.right + by, a.bottom + by};
}

static inline mg_bounds mg_united(mg_bounds a, mg_bounds b)
{
    return (mg_bounds){MG_MIN(a.left, b.left), MG_MIN(a.top, b.top), MG_MAX(a.right, b.right),
                       MG_MAX(a.bottom, b.bottom)};
}

static inline mg_point mg_centre(mg_bounds a)
{
    return (mg_point){(a.left + a.right) / 2, (a.top + a.bottom) / 2};
}

/* What a square of that side covers as its north-west cell goes from one point to the other. */
static inline mg_bounds mg_swept(mg_point from, mg_point to, int32_t side)
{
    return (mg_bounds){MG_MIN(from.x, to.x), MG_MIN(from.y, to.y), MG_MAX(from.x, to.x) + side - 1,
                       MG_MAX(from.y, to.y) + side - 1};
}

/* How far a point lies in that direction. */
static inline int32_t mg_along(mg_point point, int direction)
{
    mg_point unit = mg_moved((mg_point){0, 0}, direction, 1);
    return point.x * unit.x + point.y * unit.y;
}

/* Within 7% of the straight line. */
static inline int32_t mg_distance(mg_point a, mg_point b)
{
    const int32_t across = abs(a.x - b.x);
    const int32_t down = abs(a.y - b.y);
    return MG_MAX(across, down) + MG_MIN(across, down) * 3 / 8;
}

static inline int32_t mg_steps_to(mg_point point, mg_bounds a)
{
    return mg_steps_between(
        point, (mg_point){MG_CLAMP(point.x, a.left, a.right), MG_CLAMP(point.y, a.top, a.bottom)});
}
