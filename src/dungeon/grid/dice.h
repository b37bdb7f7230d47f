/* Several small numbers from one draw, for inner loops. They are fair while the product of their ranges stays
 * far below 2^32. Each roll changes the dice, so roll once a statement. */
#pragma once

#include "base/random.h"

typedef struct {
    uint32_t fraction;
} mg_dice;

static inline mg_dice mg_dice_from(mg_rng *rng)
{
    return (mg_dice){(uint32_t)mg_rng_next(rng)};
}

/* 0 to count - 1. */
static inline int32_t mg_dice_below(mg_dice *dice, int32_t count)
{
    uint64_t product = (uint64_t)dice->fraction * (uint32_t)count;
    dice->fraction = (uint32_t)product;
    return (int32_t)(product >> 32);
}

/* low to high, both included. */
static inline int32_t mg_dice_between(mg_dice *dice, int32_t low, int32_t high)
{
    return low + mg_dice_below(dice, high - low + 1);
}
