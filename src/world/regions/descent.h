/* The drainage at every level from the continents down, for what a stream hands on to its finer self: the
 * province that it drains, and its name. Positions are samples, in ground coordinates. */
#pragma once

#include "world/terrain/survey.h"

typedef struct {
    uint64_t seed;
    int top;                               /* The coarsest level, which no other was refined into. */
    mg_rect asked[MG_CONTINENT_LEVEL + 1]; /* At each level, the support of the level below. */
    mg_drainage
        levels[MG_CONTINENT_LEVEL + 1]; /* Over `asked`, and the few samples that a look round reads. */
} mg_descent;

/* Needs only a survey that has begun. False if memory runs out. */
bool mg_descend(const mg_survey *survey, mg_rect rect, int level, mg_descent *descent);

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
mg_position mg_outlet(const mg_descent *descent, int level, mg_position block);

/* Lists the neighbours that drain into a sample, those of higher rank first, and returns their number. */
enum { MG_MAX_INFLOWS = 8 };
int mg_inflows(const mg_drainage *drainage, mg_position sample, mg_position inflows[MG_MAX_INFLOWS]);

/* Whether a sample is the first of the inflows of the one that it drains to. */
bool mg_is_main_stream(const mg_drainage *drainage, mg_position sample);
