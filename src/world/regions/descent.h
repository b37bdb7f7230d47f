/* The drainage at a run of levels, for what a stream hands on to its finer self: the
 * province that it drains, and its name. Positions are samples, in ground coordinates. */
#pragma once

#include "world/terrain/survey.h"

typedef struct {
    int top;                               /* The coarsest level that it holds. */
    mg_rect asked[MG_CONTINENT_LEVEL + 1]; /* At each level, the support of the level below. */
    /* Over `asked`, and the few samples that a look round reads. */
    mg_drainage levels[MG_CONTINENT_LEVEL + 1];
    uint64_t seed;
    uint8_t *outlets[MG_CONTINENT_LEVEL + 1]; /* Over those: one more than each, or 0 until it is asked. */
} mg_descent;

/* Holds the levels from `top`, or from the first that the world has. Here and below, the survey need only
 * have begun, and false means that memory ran out. */
bool mg_descend(const mg_survey *survey, mg_rect rect, int level, int top, mg_descent *descent);

/* Descends once for many questions, and makes `ground` the survey's known ground. `wanted` has the samples of
 * each level that they will read, or no width. */
bool mg_share_ground(mg_survey *survey, const mg_rect wanted[MG_CONTINENT_LEVEL + 1],
                     mg_ground ground[MG_CONTINENT_LEVEL + 1]);

/* No two samples, of any levels, have the same middle, and none has it at zero. So it serves as an anchor. */
static inline mg_position mg_sample_middle(mg_position sample, int level)
{
    int64_t half = 1 << (level - 1);
    return (mg_position){(2 * sample.x + 1) * half, (2 * sample.y + 1) * half};
}

static inline bool mg_same_position(mg_position a, mg_position b)
{
    return a.x == b.x && a.y == b.y;
}

static inline mg_position mg_block_of(mg_position sample)
{
    return (mg_position){sample.x >> 1, sample.y >> 1};
}

static inline int32_t mg_rank_at(const mg_drainage *drainage, mg_position sample)
{
    return mg_drain_rank(*mg_drainage_at(drainage, sample.x, sample.y));
}

/* The sample at `level` by which the stream of a block, one level coarser, leaves it. */
static inline mg_position mg_outlet(const mg_descent *descent, int level, mg_position block)
{
    const mg_drainage *coarse = &descent->levels[level + 1];
    uint8_t *known = descent->outlets[level + 1] + (block.y - coarse->rect.y) * coarse->rect.width +
                     (block.x - coarse->rect.x);
    if (!*known)
        *known = (uint8_t)(1 + mg_drainage_outlet(coarse, descent->seed, block.x, block.y));
    return (mg_position){block.x * 2 + ((*known - 1) & 1), block.y * 2 + ((*known - 1) >> 1)};
}

/* Lists the neighbours that drain into a sample, those of higher rank first, and returns their number. */
enum { MG_MAX_INFLOWS = 8 };
int mg_inflows(const mg_drainage *drainage, mg_position sample, mg_position inflows[MG_MAX_INFLOWS]);

/* Whether a sample is the first of the inflows of the one that it drains to. */
bool mg_is_main_stream(const mg_drainage *drainage, mg_position sample);
