#include "world/terrain/fields.h"

/* Amplitudes from the top level downwards. Level k has features about 3 * 2^k cells across. */
static const struct {
    int top;
    int16_t amplitudes[14];
} spectra[] = {
    [MG_STREAM_CONTINENTS] = {20, {5000, 14000, 8000, 3600}},
    [MG_STREAM_BELTS] = {18, {15000, 7000, 3800, 2200, 1400, 1000, 700}},
    [MG_STREAM_CHAINS] = {14, {9000, 12000, 5000, 2600, 1500, 900, 500}},
    [MG_STREAM_MOISTURE] = {19,
                            {6000, 8500, 5500, 3400, 2200, 1600, 1300, 1000, 750, 550, 400, 280, 190, 130}},
    [MG_STREAM_COAST] = {5, {700, 520, 330, 190, 90}},
    [MG_STREAM_WARMTH] = {18, {1300, 900, 600, 400, 300, 220, 160, 120, 90, 60, 45, 30, 22}},
    [MG_STREAM_WOODLAND] = {15, {1700, 2200, 2800, 3300, 3800, 4300, 4700, 4500, 3300, 1900}},
    [MG_STREAM_CRAGS] = {3, {700, 500, 300}},
    [MG_STREAM_BORDERS] = {5, {110, 90, 70, 55, 40}},
};

static mg_noise whole_field(const mg_world *world, mg_stream stream)
{
    mg_noise noise = {.seed = mg_stream_seed(world, stream)};
    for (int i = 0; i < (int)MG_COUNT(spectra->amplitudes) && i < spectra[stream].top; i++)
        noise.amplitude[spectra[stream].top - i] = spectra[stream].amplitudes[i];
    return noise;
}

int32_t mg_halvings(const mg_world *world, mg_setting scale)
{
    int32_t times = MG_DECIMAL_ONE * MG_HALVING / world->settings[scale];
    int whole = mg_highest_bit((unsigned)times / MG_HALVING);
    return (whole - 1) * MG_HALVING + (times >> whole);
}

/* The same look at a smaller size. A part of a halving shares each octave between two levels. */
static mg_noise shrunk(const mg_noise *noise, int32_t halvings)
{
    mg_noise small = {.seed = noise->seed};
    int32_t part = halvings % MG_HALVING;
    for (int from = 1 + halvings / MG_HALVING, to = 1; from <= MG_TOP_LEVEL; from++, to++) {
        int32_t next = from < MG_TOP_LEVEL ? noise->amplitude[from + 1] : 0;
        small.amplitude[to] =
            (int16_t)((noise->amplitude[from] * (MG_HALVING - part) + next * part) / MG_HALVING);
    }
    return small;
}

/* Small climates lie within the strongest octaves of the great ones, which shrink less and are what is left
 * to see from afar. The gains are the strengths of the two, in 256ths. */
static mg_noise climate_field(const mg_world *world, mg_noise whole, int32_t gain, int32_t great_gain)
{
    enum {
        GREAT_SHRINKING = 3, /* They are halved once for this many halvings of the small ones. */
        GREAT_OCTAVES = 4,
        FINEST_LEVEL = 6, /* Below this the borders take over. */
        MOST_SWING = 2 * MG_NOISE_ONE - 512,
    };
    int32_t halvings = mg_halvings(world, MG_SET_CLIMATE_SCALE);
    mg_noise noise = shrunk(&whole, halvings);
    mg_noise great = shrunk(&whole, halvings / GREAT_SHRINKING);
    int32_t sum = 0;
    for (int level = MG_TOP_LEVEL, left = mg_is_island(world) ? 0 : GREAT_OCTAVES; level > 0; level--) {
        int32_t wide = left > 0 ? great.amplitude[level] * great_gain / 256 : 0;
        left -= wide > 0;
        noise.amplitude[level] =
            (int16_t)(level < FINEST_LEVEL ? 0 : MG_MAX(noise.amplitude[level] * gain / 256, wide));
        sum += noise.amplitude[level];
    }
    for (int level = 1; sum > MOST_SWING && level <= MG_TOP_LEVEL; level++)
        noise.amplitude[level] = (int16_t)(noise.amplitude[level] * MOST_SWING / sum);
    return noise;
}

/* In 256ths: 1 at the full climate scale, and `most` from eight halvings on. */
static int32_t gain_by_scale(const mg_world *world, int32_t most)
{
    enum { FULL = 8 * MG_HALVING };
    return 256 + (most - 1) * 256 * MG_MIN(mg_halvings(world, MG_SET_CLIMATE_SCALE), FULL) / FULL;
}

static mg_noise amplified(mg_noise noise, int32_t gain)
{
    for (int level = 1; level <= MG_TOP_LEVEL; level++)
        noise.amplitude[level] = (int16_t)(noise.amplitude[level] * gain / 256);
    return noise;
}

/* An island has room for one massif, which the chains only fray. */
static mg_noise chains_field(const mg_world *world, mg_noise whole)
{
    enum { ISLAND_GAIN = 80 };
    if (world->settings[MG_SET_RANGE_SCALE] != MG_DECIMAL_ONE)
        whole = shrunk(&whole, mg_halvings(world, MG_SET_RANGE_SCALE));
    return mg_is_island(world) ? amplified(whole, ISLAND_GAIN) : whole;
}

mg_noise mg_field(const mg_world *world, mg_stream stream)
{
    /* A walk crosses no latitude, so the noise must make up for it; and steep climates need rougher borders.
     */
    enum { WARMTH_GAIN = 2, BORDER_GAIN = 2, GREAT_MOISTURE_GAIN = 256, GREAT_WARMTH_GAIN = 160 };
    mg_noise noise = whole_field(world, stream);
    if (stream == MG_STREAM_CHAINS)
        return chains_field(world, noise);
    if (world->settings[MG_SET_CLIMATE_SCALE] == MG_DECIMAL_ONE)
        return noise;
    switch (stream) {
    case MG_STREAM_MOISTURE:
        return climate_field(world, noise, 256, GREAT_MOISTURE_GAIN);
    case MG_STREAM_WARMTH:
        return climate_field(world, noise, mg_is_island(world) ? 256 : gain_by_scale(world, WARMTH_GAIN),
                             GREAT_WARMTH_GAIN);
    case MG_STREAM_BORDERS:
        return amplified(noise, gain_by_scale(world, BORDER_GAIN));
    default:
        return noise;
    }
}

mg_noise mg_moisture_borders(const mg_world *world)
{
    enum { GAIN = 6 };
    return amplified(whole_field(world, MG_STREAM_BORDERS), gain_by_scale(world, GAIN));
}

mg_noise mg_set_field(const mg_world *world, mg_stream stream, mg_setting frequency)
{
    return mg_noise_fractal(mg_stream_seed(world, stream), world->settings[frequency],
                            world->settings[frequency + 1]);
}

int32_t mg_unshaped(int32_t threshold, int32_t power)
{
    enum { BITS = 15 }; /* (v + 1) / 2 has one more fractional bit than v. */
    int32_t goal = (threshold << BITS) / MG_DECIMAL_ONE;
    int32_t root = 0;
    for (int32_t bit = 1 << (BITS - 1); bit; bit >>= 1) {
        int32_t raised = root | bit;
        for (int32_t i = 1; i < power; i++)
            raised = raised * (root | bit) >> BITS;
        if (raised <= goal)
            root |= bit;
    }
    return root - MG_NOISE_ONE;
}
