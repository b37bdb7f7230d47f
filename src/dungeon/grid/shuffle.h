/* Every number below a count, once each in a random order, with no table. A generator goes once through all
 * the numbers below a power of two, and those that are too large are dropped. Which they are cannot be
 * predicted, so they are drawn in batches, with no branch. */
#pragma once

#include "base/compiler.h"
#include "base/random.h"

enum { MG_SHUFFLE_BATCH = 32 };

typedef struct {
    uint32_t state, increment, mask, count;
    int half_bits;
    int32_t left; /* That may still be drawn. */
    int32_t batch[MG_SHUFFLE_BATCH];
    int32_t next, end; /* What of the batch is still to be given. */
} mg_shuffle;

/* `count` is at least 2. It ends early once it has given `most`. */
mg_shuffle mg_shuffle_of(mg_rng *rng, int32_t count, int64_t most);

/* Fills the batch up to `end`, which may be 0. A caller may then take numbers out of it. False once all have
 * been drawn. */
bool mg_shuffle_draw(mg_shuffle *shuffle);

/* False once all have been given. */
static inline bool mg_shuffle_next(mg_shuffle *shuffle, int32_t *number)
{
    while (shuffle->next == shuffle->end)
        if (!mg_shuffle_draw(shuffle))
            return false;
    *number = shuffle->batch[shuffle->next++];
    return true;
}
