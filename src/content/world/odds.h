/* A weighted choice that a new entry disturbs as little as it can, known as an exponential race. Each entry
 * draws a time of its own, -log(u) / weight, and the least wins. So an added entry takes its share from all
 * the others, and nothing passes from one old entry to another. */
#pragma once

#include "base/compiler.h"
#include "base/random.h"

#include <stddef.h>

/* Start with {0}. */
typedef struct {
    size_t winner;
    int64_t weight, time; /* The winner's; its weight is 0 until there is one. */
} mg_race;

/* -log2(value / 2^32) in 65536ths, a bit at a time by squaring. */
static inline int64_t mg_negative_log2(uint32_t value)
{
    enum { FRACTION_BITS = 16, TOP = 31 };
    int whole = mg_highest_bit(value | 1U);
    uint64_t mantissa = (uint64_t)(value | 1U) << (TOP - whole);
    int64_t logarithm = whole;
    for (int bit = 0; bit < FRACTION_BITS; bit++) {
        mantissa = mantissa * mantissa >> TOP;
        uint64_t carry = mantissa >> (TOP + 1);
        mantissa >>= carry;
        logarithm = 2 * logarithm + (int64_t)carry;
    }
    return ((int64_t)(TOP + 1) << FRACTION_BITS) - logarithm;
}

static inline void mg_race_enter(mg_race *race, size_t entry, int64_t weight, uint64_t random)
{
    int64_t time = weight > 0 ? mg_negative_log2((uint32_t)mg_mix(random)) : 0;
    if (weight > 0 && (race->weight == 0 || time * race->weight < race->time * weight))
        *race = (mg_race){entry, weight, time};
}
