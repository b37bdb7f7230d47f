/* Variety for the world's sprites that depends on position alone. */
#pragma once

#include "base/random.h"
#include "base/simd.h"

/* Fills `count` cells eastwards from x, y with smooth noise from 0 to 255, in patches a dozen or so cells
 * across. */
void mg_patchiness_row(mg_simd simd, int64_t x, int64_t y, int32_t count, uint8_t *values);

/* The same cells, with random bits. */
MG_INLINE void mg_random_row(uint32_t salt, int64_t x, int64_t y, int32_t count, uint32_t *bits)
{
    uint32_t first = (uint32_t)mg_hash_at(salt, 0, y) + (uint32_t)x;
    for (int32_t i = 0; i < count; i++)
        bits[i] = mg_mix32(first + (uint32_t)i);
}

/* How far a place is from the crest of a mountain range, from 0 to 128. */
int mg_distance_from_crest(int64_t x, int64_t y);
