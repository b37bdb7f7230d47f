#include "world/fields.h"

/* Amplitudes by level: level k has features about 3 * 2^k cells across. */
static const mg_noise spectra[] =
    {
        [MG_STREAM_CONTINENTS] = {.amplitude = {[20] = 5000, [19] = 13000, [18] = 8500, [17] = 5000}},
        [MG_STREAM_BELTS] = {.amplitude = {[18] = 12000,
                                           [17] = 7000,
                                           [16] = 4500,
                                           [15] = 3000,
                                           [14] = 2200,
                                           [13] = 1600,
                                           [12] = 1200,
                                           [11] = 800}},
        [MG_STREAM_MASSIFS] = {.amplitude = {[18] = 4000,
                                             [17] = 3000,
                                             [16] = 3000,
                                             [15] = 3000,
                                             [14] = 3000,
                                             [13] = 3500,
                                             [12] = 4000,
                                             [11] = 4000,
                                             [10] = 3000,
                                             [9] = 1500}},
        [MG_STREAM_MOISTURE] = {.amplitude = {[18] = 8000,
                                              [17] = 6000,
                                              [16] = 4200,
                                              [15] = 3200,
                                              [14] = 2800,
                                              [13] = 2400,
                                              [12] = 2000,
                                              [11] = 1400,
                                              [10] = 1000,
                                              [9] = 600,
                                              [8] = 400,
                                              [7] = 250,
                                              [6] = 150}},
        [MG_STREAM_COAST] = {.amplitude = {[5] = 700, [4] = 520, [3] = 330, [2] = 190, [1] = 90}},
        [MG_STREAM_WARMTH] = {.amplitude = {[18] = 1300,
                                            [17] = 900,
                                            [16] = 600,
                                            [15] = 400,
                                            [14] = 300,
                                            [13] = 220,
                                            [12] = 160,
                                            [11] = 120,
                                            [10] = 90,
                                            [9] = 60,
                                            [8] = 45,
                                            [7] = 30,
                                            [6] = 22}},
        [MG_STREAM_WOODLAND] = {.amplitude = {[15] = 1200,
                                              [14] = 1500,
                                              [13] = 1800,
                                              [12] = 2200,
                                              [11] = 2800,
                                              [10] = 3600,
                                              [9] = 4800,
                                              [8] = 5500,
                                              [7] = 4500,
                                              [6] = 2500}},
        [MG_STREAM_BORDERS] = {.amplitude = {[5] = 110, [4] = 90, [3] = 70, [2] = 55, [1] = 40}},
};

mg_noise mg_field(const mg_world *world, mg_stream stream)
{
    mg_noise noise = spectra[stream];
    noise.seed = mg_stream_seed(world, stream);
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
