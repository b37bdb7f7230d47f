/* Rectangles of samples. At level k a sample stands for a square of 2^k cells. */
#pragma once

#include "base/numbers.h"

#include <stdbool.h>

typedef struct {
    int64_t x, y;
    int32_t width, height;
} mg_rect;

static inline mg_rect mg_rect_between(int64_t left, int64_t top, int64_t right, int64_t bottom)
{
    return (mg_rect){left, top, (int32_t)(right - left + 1), (int32_t)(bottom - top + 1)};
}

static inline int64_t mg_rect_right(mg_rect rect)
{
    return rect.x + rect.width - 1;
}

static inline int64_t mg_rect_bottom(mg_rect rect)
{
    return rect.y + rect.height - 1;
}

static inline mg_rect mg_rect_grow(mg_rect rect, int32_t margin)
{
    return (mg_rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

static inline mg_rect mg_rect_around(int64_t x, int64_t y, int32_t radius)
{
    return mg_rect_grow((mg_rect){x, y, 1, 1}, radius);
}

static inline mg_rect mg_rect_union(mg_rect a, mg_rect b)
{
    return mg_rect_between(MG_MIN(a.x, b.x), MG_MIN(a.y, b.y), MG_MAX(mg_rect_right(a), mg_rect_right(b)),
                           MG_MAX(mg_rect_bottom(a), mg_rect_bottom(b)));
}

/* If they do not meet, its width or height is not positive. */
static inline mg_rect mg_rect_overlap(mg_rect a, mg_rect b)
{
    return mg_rect_between(MG_MAX(a.x, b.x), MG_MAX(a.y, b.y), MG_MIN(mg_rect_right(a), mg_rect_right(b)),
                           MG_MIN(mg_rect_bottom(a), mg_rect_bottom(b)));
}

static inline bool mg_rect_holds(mg_rect rect, int64_t x, int64_t y)
{
    return ((uint64_t)(x - rect.x) < (uint64_t)rect.width) & ((uint64_t)(y - rect.y) < (uint64_t)rect.height);
}

static inline bool mg_rect_covers(mg_rect outer, mg_rect inner)
{
    return mg_rect_holds(outer, inner.x, inner.y) &&
           mg_rect_holds(outer, mg_rect_right(inner), mg_rect_bottom(inner));
}

static inline bool mg_rect_meets(mg_rect a, mg_rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/* The samples, `levels` coarser, in which the rectangle lies. */
static inline mg_rect mg_rect_coarser(mg_rect rect, int levels)
{
    return mg_rect_between(rect.x >> levels, rect.y >> levels, mg_rect_right(rect) >> levels,
                           mg_rect_bottom(rect) >> levels);
}

/* The same ground, `levels` finer. */
static inline mg_rect mg_rect_finer(mg_rect rect, int levels)
{
    int32_t factor = 1 << levels;
    return (mg_rect){rect.x * factor, rect.y * factor, rect.width * factor, rect.height * factor};
}
