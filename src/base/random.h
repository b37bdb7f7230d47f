/* Explicit random streams. C leaves the order of arguments and initialisers open, so draw once a statement.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MG_GOLDEN_RATIO 0x9E3779B97F4A7C15ULL

/* A bijection in which every input bit reaches every output bit, with SplitMix64's constants. */
static inline uint64_t mg_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL;
    return value ^ (value >> 31);
}

/* The same for 32 bits, which vector units multiply well, with MurmurHash3's constants. */
static inline uint32_t mg_mix32(uint32_t value)
{
    value = (value ^ (value >> 16)) * 0x85EBCA6BU;
    value = (value ^ (value >> 13)) * 0xC2B2AE35U;
    return value ^ (value >> 16);
}

/* An independent seed for one purpose. */
static inline uint64_t mg_salt(uint64_t seed, uint64_t purpose)
{
    return mg_mix(mg_mix(seed) + (purpose + 1) * MG_GOLDEN_RATIO);
}

/* Random bits for a position, from a seed that is already salted. */
static inline uint64_t mg_hash_at(uint64_t seed, int64_t x, int64_t y)
{
    return mg_mix(seed + (uint64_t)x * MG_GOLDEN_RATIO + (uint64_t)y * 0xD1B54A32D192ED03ULL);
}

typedef struct {
    uint64_t state;
} mg_rng;

static inline mg_rng mg_rng_for(uint64_t seed, uint64_t purpose)
{
    return (mg_rng){mg_salt(seed, purpose)};
}

static inline uint64_t mg_rng_next(mg_rng *rng)
{
    return mg_mix(rng->state += MG_GOLDEN_RATIO);
}

/* 0 to count - 1. */
static inline int32_t mg_rng_below(mg_rng *rng, int32_t count)
{
    return (int32_t)(((mg_rng_next(rng) >> 32) * (uint32_t)count) >> 32);
}

/* low to high, both included. */
static inline int32_t mg_rng_between(mg_rng *rng, int32_t low, int32_t high)
{
    return low + mg_rng_below(rng, high - low + 1);
}

static inline bool mg_rng_percent(mg_rng *rng, int32_t percent)
{
    return mg_rng_below(rng, 100) < percent;
}
