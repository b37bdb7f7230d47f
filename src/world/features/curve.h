/* Smooth lines for rivers, roads and trails, in sixteenths of a cell. */
#pragma once

#include "world/terrain/origin.h"

#include <stdlib.h>

enum { MG_FINE_BITS = 4, MG_FINE = 1 << MG_FINE_BITS };

/* A cubic Bezier curve. */
typedef struct {
    mg_position points[4];
} mg_curve;

/* The middle of a cell. */
static inline mg_position mg_fine_position(int64_t x, int64_t y)
{
    return (mg_position){x * MG_FINE + MG_FINE / 2, y * MG_FINE + MG_FINE / 2};
}

static inline mg_position mg_midway(mg_position a, mg_position b)
{
    return (mg_position){(a.x + b.x) >> 1, (a.y + b.y) >> 1};
}

/* The distance by steps along the axes. */
static inline int64_t mg_steps_apart(mg_position a, mg_position b)
{
    return llabs(b.x - a.x) + llabs(b.y - a.y);
}

/* The point `step` of 2^bits steps along. */
static inline mg_position mg_curve_at(const mg_curve *curve, int64_t step, int bits)
{
    int64_t rest = (1 << bits) - step;
    const int64_t weights[] = {rest * rest * rest, 3 * rest * rest * step, 3 * rest * step * step,
                               step * step * step};
    mg_position sum = {0};
    for (int i = 0; i < 4; i++)
        sum = (mg_position){sum.x + weights[i] * curve->points[i].x, sum.y + weights[i] * curve->points[i].y};
    return (mg_position){sum.x >> (3 * bits), sum.y >> (3 * bits)};
}

/* The cells that a straight line can touch. */
static inline mg_rect mg_line_bounds(mg_position a, mg_position b)
{
    return mg_rect_between(MG_MIN(a.x, b.x) >> MG_FINE_BITS, MG_MIN(a.y, b.y) >> MG_FINE_BITS,
                           MG_MAX(a.x, b.x) >> MG_FINE_BITS, MG_MAX(a.y, b.y) >> MG_FINE_BITS);
}

static inline mg_rect mg_curve_bounds(const mg_curve *curve)
{
    return mg_rect_union(mg_line_bounds(curve->points[0], curve->points[1]),
                         mg_line_bounds(curve->points[2], curve->points[3]));
}
