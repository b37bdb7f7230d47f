#include "render/patterns.h"

#include "base/numbers.h"

enum { BROAD_SHIFT = 5, FINE_SHIFT = 3, CREST = 128 };

/* Random values 2^shift apart, and straight slopes between them. */
MG_INLINE int value_noise(int64_t x, int64_t y, int shift)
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

int mg_distance_from_crest(int64_t x, int64_t y)
{
    /* Both octaves are turned, to hide their lattices. */
    int ridge =
        (2 * value_noise(2 * x + y, 2 * y - x, BROAD_SHIFT) + value_noise(x + y, y - x, FINE_SHIFT)) / 3;
    return MG_MAX(ridge - CREST, CREST - ridge);
}

/* Patches are sheared instead of turned, so that along a row each octave is a run of straight slopes. */
enum { PATCH_SHIFT = 4, SPECK_SHIFT = 3, SPECK_ROWS_SHIFT = 2, STRIP = 256 };

MG_INLINE void fill_slope(uint16_t first, uint16_t step, uint16_t count, uint16_t *values)
{
    MG_SHORT_VECTOR_LOOP
    for (uint16_t i = 0; i < count; i++)
        values[i] = (uint16_t)(first + step * i);
}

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
        if (at >= 0)
            fill_slope((uint16_t)(before * span), (uint16_t)(after - before), (uint16_t)span, values + at);
        before = after;
    }
    return values + skipped;
}

typedef struct {
    int64_t x, y;
    int32_t count;
    uint8_t *values;
} patch_job;

MG_INLINE void fill_patches_body(const patch_job *job)
{
    const int64_t x = job->x, y = job->y;
    const int32_t count = job->count;
    uint8_t *restrict values = job->values;
    enum { THIRD = 21845 }; /* Of 65,536. */
    uint16_t broad_room[STRIP + (2 << PATCH_SHIFT)], fine_room[STRIP + (2 << SPECK_SHIFT)];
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

MG_KERNEL(fill_patches, patch_job)

void mg_patchiness_row(mg_simd simd, int64_t x, int64_t y, int32_t count, uint8_t *values)
{
    fill_patches(simd, &(patch_job){x, y, count, values});
}
