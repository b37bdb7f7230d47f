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

mg_noise mg_field(const mg_world *world, mg_stream stream)
{
    mg_noise noise = {.seed = mg_stream_seed(world, stream)};
    for (int i = 0; i < (int)MG_COUNT(spectra->amplitudes) && i < spectra[stream].top; i++)
        noise.amplitude[spectra[stream].top - i] = spectra[stream].amplitudes[i];
    return noise;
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
