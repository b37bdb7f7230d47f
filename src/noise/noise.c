/* Value noise summed over octaves (fractional Brownian motion), made by subdivision and not point by point.
 *
 * One step adds a random value to each coarse sample. It then puts two fine samples between each pair, a
 * quarter of the way from either end. That is Chaikin's corner cutting, whose limit is a quadratic B-spline:
 *
 *     coarse   a               b               c
 *     fine         p       q       r       s           p = (3a + b) / 4,  q = (a + 3b) / 4
 *
 * The same is done down the columns. What a step adds is smoothed by every later one, so it becomes that
 * level's octave. A fine sample rests only on the coarse ones beside it, and a random value only on its seed,
 * level and position, so any two windows agree where they overlap. */
#include "noise/noise.h"

#include "base/random.h"

#include <assert.h>

typedef struct {
    mg_plane coarse, fine;
    uint64_t seed;
    int16_t amplitude;
} halve_job;

/* A fine sample is a quarter of one neighbour and the rest of the other, so no step leaves 16 bits. */
MG_INLINE int16_t quarter_of(int16_t value)
{
    return (int16_t)(value >> 2);
}

MG_INLINE int16_t rest_of(int16_t value)
{
    return (int16_t)(value - quarter_of(value));
}

/* The product of two words that each mix a column's hash with a row's: one multiply a sample. */
MG_INLINE int16_t scatter(uint16_t column_a, uint16_t column_b, uint64_t row, int16_t span)
{
    uint16_t a = (uint16_t)(column_a ^ (uint16_t)row);
    uint16_t b = (uint16_t)(column_b ^ (uint16_t)(row >> 16));
    int16_t random = (int16_t)(uint16_t)((uint32_t)a * b);
    return (int16_t)(random * span >> 16);
}

/* `lanes` coarse columns from `left` make twice as many fine ones. The last two arguments are constants, so
 * that each use compiles to a loop of its own. */
MG_INLINE void halve_strip(const halve_job *job, int32_t left, int32_t lanes, bool noisy)
{
    uint16_t hash_a[2][MG_LANES];
    uint16_t hash_b[2][MG_LANES];
    for (int side = 0; noisy && side < 2; side++) {
        uint32_t first = (uint32_t)(job->seed >> 32) + (uint32_t)(job->coarse.rect.x + left + side);
        for (uint32_t i = 0; i < (uint32_t)lanes; i++) {
            uint32_t hash = mg_mix32(first + i);
            hash_a[side][i] = (uint16_t)hash;
            hash_b[side][i] = (uint16_t)(hash >> 16);
        }
    }
    int16_t span = (int16_t)(2 * job->amplitude);
    int16_t last_quarter[2 * MG_LANES] = {0};
    int16_t last_rest[2 * MG_LANES] = {0};
    ptrdiff_t stride = job->fine.stride;
    ptrdiff_t coarse_stride = job->coarse.stride;
    const int16_t *in = job->coarse.values + left;
    int16_t *upper = job->fine.values + 2 * left;
    uint64_t row_seed = job->seed + (uint64_t)job->coarse.rect.y;
    /* The first row has none above it: what it writes, the second overwrites. */
    ptrdiff_t onward = 0;
    for (int32_t rows = job->coarse.rect.height; rows > 0;
         rows--, in += coarse_stride, upper += onward, onward = 2 * stride) {
        int16_t *lower = upper + stride;
        uint64_t row = mg_mix(row_seed++);
        int16_t widened[2 * MG_LANES];
        MG_SHORT_VECTOR_LOOP
        for (ptrdiff_t i = 0; i < lanes; i++) {
            int16_t here = (int16_t)(in[i] + (noisy ? scatter(hash_a[0][i], hash_b[0][i], row, span) : 0));
            int16_t next =
                (int16_t)(in[i + 1] + (noisy ? scatter(hash_a[1][i], hash_b[1][i], row, span) : 0));
            widened[2 * i] = (int16_t)(rest_of(here) + quarter_of(next));
            widened[2 * i + 1] = (int16_t)(quarter_of(here) + rest_of(next));
        }
        MG_VECTOR_LOOP
        for (ptrdiff_t i = 0; i < 2 * (ptrdiff_t)lanes; i++) {
            upper[i] = (int16_t)(last_rest[i] + quarter_of(widened[i]));
            lower[i] = (int16_t)(last_quarter[i] + rest_of(widened[i]));
            last_quarter[i] = quarter_of(widened[i]);
            last_rest[i] = rest_of(widened[i]);
        }
    }
}

MG_INLINE void halve_strips(const halve_job *job, bool noisy)
{
    int32_t width = job->coarse.rect.width - 1;
    int32_t left = 0;
    for (; width - left > MG_LANES / 2; left += MG_LANES)
        halve_strip(job, left, MG_LANES, noisy);
    if (left < width)
        halve_strip(job, left, MG_LANES / 2, noisy);
}

MG_INLINE void halve_body(const halve_job *job)
{
    if (job->amplitude)
        halve_strips(job, true);
    else
        halve_strips(job, false);
}
MG_KERNEL(halve, halve_job)

mg_rect mg_noise_support(mg_rect rect, int levels)
{
    int32_t reach = (1 << levels) - 1;
    return mg_rect_coarser(mg_rect_grow(rect, reach), levels);
}

mg_plane mg_noise_refine(mg_work work, const mg_noise *noise, mg_plane from, mg_rect rect, int level)
{
    assert(!from.values || from.level >= level);
    while (from.values && from.level > level) {
        mg_plane coarse = mg_plane_part(from, mg_noise_support(rect, from.level - level));
        mg_rect between = {2 * coarse.rect.x + 1, 2 * coarse.rect.y + 1,
                           mg_whole_lanes(2 * (coarse.rect.width - 1)), 2 * (coarse.rect.height - 1)};
        halve_job job = {coarse, mg_plane_new(work, between, coarse.level - 1), 0, 0};
        if (noise && noise->amplitude[coarse.level]) {
            job.seed = mg_salt(noise->seed, coarse.level);
            job.amplitude = noise->amplitude[coarse.level];
        }
        if (job.fine.values)
            halve(work.simd, &job);
        from = job.fine;
    }
    return mg_plane_part(from, rect);
}

mg_plane mg_noise_plane(mg_work work, const mg_noise *noise, mg_rect rect, int level)
{
    int top = MG_TOP_LEVEL;
    while (top > level && noise->amplitude[top] == 0)
        top--;
    return mg_noise_refine(work, noise, mg_plane_zeroed(work, mg_noise_support(rect, top - level), top), rect,
                           level);
}

mg_noise mg_noise_calmed(mg_noise noise, int level)
{
    noise.amplitude[level + 1] /= 4;
    noise.amplitude[level + 2] /= 2;
    return noise;
}

int32_t mg_noise_swing(const mg_noise *noise, int from, int to)
{
    enum { ROUNDING = 2 }; /* What one step's shifts can add or lose. */
    int32_t swing = 0;
    for (int level = from; level > to; level--)
        swing += (noise ? noise->amplitude[level] : 0) + ROUNDING;
    return swing;
}

mg_range mg_noise_bounds(mg_work work, const mg_noise *noise, const mg_plane *from, mg_rect rect, int level)
{
    mg_plane support = mg_plane_part(*from, mg_noise_support(rect, from->level - level));
    mg_range range = mg_plane_range(work, &support);
    int32_t swing = mg_noise_swing(noise, from->level, level);
    return (mg_range){range.low - swing, range.high + swing};
}

mg_noise mg_noise_fractal(uint64_t seed, int32_t frequency, int32_t octaves)
{
    /* Samples a quarter of a wavelength apart give features as large as simplex noise has. A spacing between
     * two powers of two is shared between their levels. */
    enum { UNIT = 1024, SPREAD = 15000 };
    int32_t spacing = MG_MAX(UNIT * 1000 / 4 / frequency, 2 * UNIT);
    int first = mg_highest_bit((unsigned)spacing / UNIT);
    int32_t excess = (spacing >> first) - UNIT;
    int32_t weights[MG_TOP_LEVEL + 1] = {0};
    weights[first + 1] = excess;
    for (int octave = 0; octave < octaves && octave < first; octave++)
        weights[first - octave] = (UNIT - excess / 2) >> octave;

    uint64_t energy = 0;
    for (int level = 1; level <= first + 1; level++)
        energy += (uint64_t)(weights[level] * weights[level]);
    int32_t norm = (int32_t)mg_isqrt(energy) | 1;
    mg_noise noise = {.seed = seed};
    for (int level = 1; level <= first + 1; level++)
        noise.amplitude[level] = (int16_t)(weights[level] * SPREAD / norm);
    return noise;
}
