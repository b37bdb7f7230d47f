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

static int ridge_noise(int64_t x, int64_t y)
{
    /* Both octaves are turned, to hide their lattices. */
    return (2 * value_noise(2 * x + y, 2 * y - x, BROAD_SHIFT) + value_noise(x + y, y - x, FINE_SHIFT)) / 3;
}

/* Patches are sheared instead of turned, so that along a row each octave is a run of straight slopes. */
enum { PATCH_SHIFT = 4, SPECK_SHIFT = 3, SPECK_ROWS_SHIFT = 2, STRIP = 256 };

/* Fills whole spans, from the one that holds `x`, with values up to 255 << shift. */
MG_INLINE const uint16_t *fill_octave(int64_t x, int64_t y, int shift, int row_shift, int32_t count,
                                      uint16_t *values)
{
    int span = 1 << shift, rows = 1 << row_shift, south = (int)(y & (rows - 1)),
        skipped = (int)(x & (span - 1));
    int before = 0;
    for (int32_t at = -span; at < skipped + count; at += span) {
        int64_t column = ((x + at) >> shift) + 1;
        int above = (uint8_t)mg_hash_at((uint64_t)shift, column, y >> row_shift);
        int below = (uint8_t)mg_hash_at((uint64_t)shift, column, (y >> row_shift) + 1);
        int after = (above * (rows - south) + below * south) >> row_shift;
        for (int i = 0; at >= 0 && i < span; i++)
            values[at + i] = (uint16_t)(before * span + (after - before) * i);
        before = after;
    }
    return values + skipped;
}

void mg_patchiness_row(int64_t x, int64_t y, int32_t count, uint8_t *values)
{
    enum { THIRD = 21845 }; /* Of 65,536. */
    uint16_t broad_room[STRIP + (2 << PATCH_SHIFT)] = {0}, fine_room[STRIP + (2 << SPECK_SHIFT)] = {0};
    for (int32_t done = 0; done < count; done += STRIP) {
        int32_t length = MG_MIN(STRIP, count - done);
        const uint16_t *broad =
            fill_octave(x + done + (y >> 1), y, PATCH_SHIFT, PATCH_SHIFT, length, broad_room);
        const uint16_t *fine = fill_octave(x + done - y, y, SPECK_SHIFT, SPECK_ROWS_SHIFT, length, fine_room);
        for (int32_t i = 0; i < length; i++) {
            uint16_t sum = (uint16_t)((broad[i] >> (PATCH_SHIFT - 1)) + (fine[i] >> SPECK_SHIFT));
            values[done + i] = (uint8_t)((uint32_t)sum * THIRD >> 16);
        }
    }
}

void mg_random_row(uint32_t salt, int64_t x, int64_t y, int32_t count, uint32_t *bits)
{
    uint32_t first = (uint32_t)mg_hash_at(salt, 0, y) + (uint32_t)x;
    for (int32_t i = 0; i < count; i++)
        bits[i] = mg_mix32(first + (uint32_t)i);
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

static mg_footprint peak_in(int64_t left, int64_t top, int size)
{
    uint64_t bits = mg_hash_at(PEAK_SALT, left, top);
    int height = ridge_noise(left >> 1, top >> 1) - CREST;
    if ((int)mg_pick(bits, FOOTHILLS) < MG_MAX(height, -height))
        return (mg_footprint){size - 1, (int)(bits >> 16 & 1), (int)(bits >> 17 & 1)};
    return (mg_footprint){.size = size};
}

mg_footprint mg_peak_lot(int64_t x, int64_t y, mg_known_lots *known)
{
    int64_t line = x + ROW_STEP * y;
    int place = (int)(line - mg_floor_div(line, PERIOD) * PERIOD);
    mg_footprint lot = {LARGE, place % ROW_STEP, place / ROW_STEP};
    if (lot.column >= LARGE)
        lot = (mg_footprint){SMALL, lot.column - LARGE, lot.row};

    int64_t left = x - lot.column, top = y - lot.row;
    struct mg_known_lot *square = &known->lots[left & (MG_KNOWN_LOTS - 1)];
    if (!square->peak.size || square->left != left || square->top != top)
        *square = (struct mg_known_lot){left, top, peak_in(left, top, lot.size)};
    lot = (mg_footprint){square->peak.size, lot.column - square->peak.column, lot.row - square->peak.row};
    bool inside = MG_MIN(lot.column, lot.row) >= 0 && MG_MAX(lot.column, lot.row) < lot.size;
    return inside ? lot : (mg_footprint){.size = 1};
}
