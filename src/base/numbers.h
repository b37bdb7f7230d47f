/* Integer arithmetic that C leaves out. */
#pragma once

#include "base/compiler.h"

#define MG_COUNT(array) (sizeof(array) / sizeof *(array))

/* These evaluate their arguments twice: pass no random draw or other side effect. */
#define MG_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MG_MAX(a, b) ((a) > (b) ? (a) : (b))
#define MG_CLAMP(value, low, high) MG_MIN(MG_MAX(value, low), high)

/* Rounds towards minus infinity. The divisor is positive. */
static inline int64_t mg_floor_div(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

/* The largest integer whose square is at most `value`. */
static inline uint32_t mg_isqrt(uint64_t value)
{
    if (value == 0)
        return 0;
    uint64_t root = 0;
    for (uint64_t bit = 1ULL << (mg_highest_bit(value) & ~1); bit; bit >>= 2) {
        uint64_t trial = root + bit;
        uint64_t fits = -(uint64_t)(value >= trial);
        value -= trial & fits;
        root = (root >> 1) + (bit & fits);
    }
    return (uint32_t)root;
}
