#include "noise/plane.h"

#include <assert.h>
#include <string.h>

mg_plane mg_plane_zeroed(mg_work work, mg_rect rect, int level)
{
    mg_plane plane = mg_plane_new(work, rect, level);
    if (plane.values)
        memset(plane.values, 0, sizeof *plane.values * plane.stride * rect.height);
    return plane;
}

typedef struct {
    const mg_plane *plane;
    mg_range *range;
} range_job;

/* Most planes that are asked about are a few samples wide, so the strips are narrow. Their extremes are
 * compared without sign, so that one mask can put a spare lane, which may never have been set, out of reach.
 */
MG_INLINE void find_range_body(const range_job *job)
{
    enum { STRIP = MG_LANES / 2 };
    const mg_plane *plane = job->plane;
    uint16_t low = UINT16_MAX;
    uint16_t high = 0;
    for (int32_t left = 0; left < plane->rect.width; left += STRIP) {
        const int16_t *column = plane->values + left;
        int16_t lows[STRIP];
        int16_t highs[STRIP];
        MG_SHORT_VECTOR_LOOP
        for (int i = 0; i < STRIP; i++)
            lows[i] = highs[i] = column[i];
        for (int32_t y = 1; y < plane->rect.height; y++) {
            column += plane->stride;
            MG_SHORT_VECTOR_LOOP
            for (int i = 0; i < STRIP; i++) {
                lows[i] = MG_MIN(lows[i], column[i]);
                highs[i] = MG_MAX(highs[i], column[i]);
            }
        }
        int16_t inside = (int16_t)MG_MIN(plane->rect.width - left, STRIP);
        MG_SHORT_VECTOR_LOOP
        for (int i = 0; i < STRIP; i++) {
            uint16_t outside = (uint16_t)((int16_t)(inside - 1 - i) >> 15);
            uint16_t lower = (uint16_t)((lows[i] - INT16_MIN) | outside);
            uint16_t higher = (uint16_t)((highs[i] - INT16_MIN) & ~outside);
            low = MG_MIN(low, lower);
            high = MG_MAX(high, higher);
        }
    }
    *job->range = (mg_range){low + INT16_MIN, high + INT16_MIN};
}
MG_KERNEL(find_range, range_job)

mg_range mg_plane_range(mg_work work, const mg_plane *plane)
{
    mg_range range;
    find_range(work.simd, &(range_job){plane, &range});
    return range;
}

typedef struct {
    mg_plane sum, a, b;
    int16_t whole, fraction, limit;
} add_job;

/* The weight is a whole number and a fraction, so that every step stays within 16 bits. */
MG_INLINE void add_body(const add_job *job)
{
    int32_t width = mg_whole_lanes(job->sum.rect.width);
    int16_t whole = job->whole;
    int16_t fraction = job->fraction;
    int16_t most = job->limit;
    int16_t least = (int16_t)-most;
    for (int32_t y = 0; y < job->sum.rect.height; y++) {
        int16_t *sum = job->sum.values + y * job->sum.stride;
        const int16_t *a = job->a.values + y * job->a.stride;
        const int16_t *b = job->b.values + y * job->b.stride;
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < width; x++) {
            int16_t value = (int16_t)(a[x] + b[x] * whole + (b[x] * fraction >> 16));
            value = MG_MAX(value, least);
            sum[x] = MG_MIN(value, most);
        }
    }
}
MG_KERNEL(add, add_job)

#ifndef NDEBUG
static bool sum_fits(mg_plane a, mg_plane b, int32_t weight)
{
    for (int64_t y = a.rect.y; y <= mg_rect_bottom(a.rect); y++) {
        for (int64_t x = a.rect.x; x <= mg_rect_right(a.rect); x++) {
            int32_t sum = *mg_plane_at(&a, x, y) + (*mg_plane_at(&b, x, y) * weight >> 8);
            if (sum != (int16_t)sum)
                return false;
        }
    }
    return true;
}
#endif

mg_plane mg_plane_add(mg_work work, mg_plane a, mg_plane b, int32_t weight, int32_t limit)
{
    if (!a.values || !b.values)
        return (mg_plane){0};
    assert(a.level == b.level && weight == (int16_t)weight);
    assert(sum_fits(a, b, weight));
    mg_plane sum = mg_plane_new(work, a.rect, a.level);
    int32_t whole = (weight + 128) >> 8;
    if (sum.values)
        add(work.simd, &(add_job){sum, a, mg_plane_part(b, a.rect), (int16_t)whole,
                                  (int16_t)((weight - 256 * whole) * 256), (int16_t)limit});
    return sum;
}
