/* Grids of 16-bit samples. A plane whose `values` is NULL stands for a failed allocation, and every call here
 * and in noise.h passes that on, so a chain of calls needs one check at its end. */
#pragma once

#include "base/arena.h"
#include "base/simd.h"
#include "noise/rect.h"

#include <assert.h>
#include <string.h>

/* Kernels run over whole blocks of this many samples, so rows have room to spare past their ends. */
enum { MG_LANES = 32 };

/* Zeros after the last row, where a kernel may read a block and a sample past the start of any view. */
enum { MG_PLANE_SLACK = 2 * MG_LANES };

typedef struct {
    mg_arena *arena;
    mg_simd simd;
} mg_work;

typedef struct {
    int16_t *values; /* The rectangle's first sample. */
    mg_rect rect;
    int32_t stride;
    int level;
} mg_plane;

MG_INLINE int32_t mg_whole_lanes(int32_t count)
{
    return (count + MG_LANES - 1) & -MG_LANES;
}

/* For kernels on 32-bit numbers, of which half as many fill a vector. */
MG_INLINE int32_t mg_whole_half_lanes(int32_t count)
{
    return (count + MG_LANES / 2 - 1) & -(MG_LANES / 2);
}

MG_INLINE int16_t *mg_plane_at(const mg_plane *plane, int64_t x, int64_t y)
{
    return plane->values + (y - plane->rect.y) * plane->stride + (x - plane->rect.x);
}

/* Its samples are not set. */
static inline mg_plane mg_plane_new(mg_work work, mg_rect rect, int level)
{
    int32_t stride = mg_whole_lanes(rect.width);
    int16_t *values = MG_TAKE(work.arena, int16_t, stride * rect.height + MG_PLANE_SLACK);
    /* A block at a time, since GCC clears more than that with a slow instruction. */
    for (int32_t done = 0; values && done < MG_PLANE_SLACK; done += MG_LANES)
        memset(values + stride * rect.height + done, 0, MG_LANES * sizeof *values);
    return (mg_plane){values, rect, stride, level};
}

mg_plane mg_plane_zeroed(mg_work work, mg_rect rect, int level);

/* A view of a part. */
static inline mg_plane mg_plane_part(mg_plane plane, mg_rect rect)
{
    assert(!plane.values || mg_rect_covers(plane.rect, rect));
    return (mg_plane){plane.values ? mg_plane_at(&plane, rect.x, rect.y) : NULL, rect, plane.stride,
                      plane.level};
}

/* The value at a cell, between the four samples nearest to it. The plane's level is from 1 to 7. */
static inline int32_t mg_plane_between(const mg_plane *plane, int64_t x, int64_t y)
{
    int32_t size = 1 << plane->level;
    x -= size / 2;
    y -= size / 2;
    const int16_t *above = mg_plane_at(plane, x >> plane->level, y >> plane->level);
    const int16_t *below = above + plane->stride;
    int32_t across = (int32_t)(x & (size - 1));
    int32_t down = (int32_t)(y & (size - 1));
    int32_t top = above[0] * (size - across) + above[1] * across;
    int32_t bottom = below[0] * (size - across) + below[1] * across;
    return (top * (size - down) + bottom * down) >> (2 * plane->level);
}

typedef struct {
    int32_t low, high;
} mg_range;

mg_range mg_plane_range(mg_work work, const mg_plane *plane);

/* a + b * weight / 256 over a's rectangle, held within `limit` of zero. The sum must fit 16 bits. */
mg_plane mg_plane_add(mg_work work, mg_plane a, mg_plane b, int32_t weight, int32_t limit);
