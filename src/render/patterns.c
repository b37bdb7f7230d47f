#include "render/patterns.h"

#include "base/numbers.h"
#include "base/random.h"
#include "content/tileset/sprite.h"

enum { BROAD_SHIFT = 5, FINE_SHIFT = 3, PEAK_SALT = 1 };

/* Random values 2^shift apart, and straight slopes between them. */
static int value_noise(int64_t x, int64_t y, int shift)
{
    int span = 1 << shift, east = (int)(x & (span - 1)), south = (int)(y & (span - 1));
    int sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int right = corner % 2, down = corner / 2;
        uint8_t value = (uint8_t)mg_hash_at((uint64_t)shift, (x >> shift) + right, (y >> shift) + down);
        sum += value * (right ? east : span - east) * (down ? south : span - south);
    }
    return sum >> 2 * shift;
}

int mg_patchiness(int64_t x, int64_t y)
{
    /* Both octaves are turned, to hide their lattices. */
    return (2 * value_noise(2 * x + y, 2 * y - x, BROAD_SHIFT) + value_noise(x + y, y - x, FINE_SHIFT)) / 3;
}

void mg_patchiness_row(int64_t x, int64_t y, int32_t count, uint8_t *values)
{
    for (int32_t i = 0; i < count; i++)
        values[i] = (uint8_t)mg_patchiness(x + i, y);
}

void mg_random_row(uint32_t salt, int64_t x, int64_t y, int32_t count, uint32_t *bits)
{
    for (int32_t i = 0; i < count; i++)
        bits[i] = (uint32_t)(mg_hash_at(salt & 3, x + i, y) >> (salt & 4) * 8);
}

/* Squares of 3 and of 2 tile the plane like a pinwheel, with no rows or columns to catch the eye. A cell's
 * place in them is (x + 5y) mod 13:
 *
 *      0  1  2 | 3  4
 *      5  6  7 | 8  9
 *     10 11 12
 */
enum { LARGE = 3, SMALL = 2, ROW_STEP = LARGE + SMALL, PERIOD = LARGE * LARGE + SMALL * SMALL };

/* Peaks keep their full size along the crest of the noise, and dwindle to this far on either side of it. */
enum { CREST = 128, FOOTHILLS = 88 };

mg_footprint mg_peak_lot(int64_t x, int64_t y)
{
    int64_t line = x + ROW_STEP * y;
    int place = (int)(line - mg_floor_div(line, PERIOD) * PERIOD);
    mg_footprint lot = {LARGE, place % ROW_STEP, place / ROW_STEP};
    if (lot.column >= LARGE)
        lot = (mg_footprint){SMALL, lot.column - LARGE, lot.row};

    int64_t left = x - lot.column, top = y - lot.row;
    uint64_t bits = mg_hash_at(PEAK_SALT, left, top);
    int height = mg_patchiness(left >> 1, top >> 1) - CREST;
    if ((int)mg_pick(bits, FOOTHILLS) < MG_MAX(height, -height))
        lot =
            (mg_footprint){lot.size - 1, lot.column - (int)(bits >> 16 & 1), lot.row - (int)(bits >> 17 & 1)};
    bool inside = MG_MIN(lot.column, lot.row) >= 0 && MG_MAX(lot.column, lot.row) < lot.size;
    return inside ? lot : (mg_footprint){.size = 1};
}
