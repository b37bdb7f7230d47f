/* Every number below a count, once each in a random order, with no table. */
#pragma once

#include "base/random.h"

typedef struct {
    uint32_t state, increment, mask, count, left;
    int half_bits;
} mg_shuffle;

/* `count` is at least 2. */
static inline mg_shuffle mg_shuffle_of(mg_rng *rng, int32_t count)
{
    int bits = mg_highest_bit((uint32_t)count - 1) + 1;
    uint64_t random = mg_rng_next(rng);
    return (mg_shuffle){(uint32_t)random, (uint32_t)(random >> 32) | 1,
                        (1U << bits) - 1, (uint32_t)count,
                        (uint32_t)count,  (bits + 1) / 2};
}

/* False once all have been given. */
static inline bool mg_shuffle_next(mg_shuffle *shuffle, int32_t *number)
{
    /* One more than a multiple of four, which with an odd increment visits every state. */
    const uint32_t multiplier = 0x2C9277B5;
    if (shuffle->left == 0)
        return false;
    shuffle->left--;
    uint32_t drawn = 0;
    do {
        shuffle->state = (shuffle->state * multiplier + shuffle->increment) & shuffle->mask;
        drawn = shuffle->state ^ shuffle->state >> shuffle->half_bits;
    } while (drawn >= shuffle->count);
    *number = (int32_t)drawn;
    return true;
}
