#include "dungeon/grid/shuffle.h"

#include "base/numbers.h"

mg_shuffle mg_shuffle_of(mg_rng *rng, int32_t count, int64_t most)
{
    const int bits = mg_highest_bit((uint32_t)count - 1) + 1;
    const uint64_t random = mg_rng_next(rng);
    return (mg_shuffle){.state = (uint32_t)random,
                        .increment = (uint32_t)(random >> 32) | 1,
                        .mask = (1U << bits) - 1,
                        .count = (uint32_t)count,
                        .half_bits = (bits + 1) / 2,
                        .left = (int32_t)MG_MIN(count, most)};
}

bool mg_shuffle_draw(mg_shuffle *shuffle)
{
    /* One more than a multiple of four, which with an odd increment visits every state. */
    const uint32_t multiplier = 0x2C9277B5;
    if (shuffle->left == 0)
        return false;
    /* Copies, which stores to the batch cannot be thought to change. */
    const uint32_t increment = shuffle->increment;
    const uint32_t mask = shuffle->mask;
    const uint32_t count = shuffle->count;
    const int half_bits = shuffle->half_bits;
    uint32_t state = shuffle->state;
    int32_t end = 0;
    for (int i = 0; i < MG_SHUFFLE_BATCH; i++) {
        state = state * multiplier + increment;
        const uint32_t drawn = (state & mask) ^ (state & mask) >> half_bits;
        shuffle->batch[end] = (int32_t)drawn;
        end += drawn < count;
    }
    shuffle->state = state;
    shuffle->next = 0;
    shuffle->end = MG_MIN(end, shuffle->left);
    shuffle->left -= shuffle->end;
    return true;
}
