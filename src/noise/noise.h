/* Fractal noise by subdivision. From a coarse level downwards, each step adds a random value to every sample
 * and then doubles the resolution along a quadratic B-spline. All the octaves together cost a third more than
 * the finest alone, an overview is the same descent stopped early, and there is no position at which
 * precision runs out. */
#pragma once

#include "noise/plane.h"

enum {
    MG_TOP_LEVEL = 20,
    MG_NOISE_ONE = 16384, /* The value 1.0. */
};

typedef struct {
    uint64_t seed;
    /* The widest random value added at each level as the descent leaves it. Each is below 2^14, and with the
     * plane that the descent starts from they add up to less than 2^15. */
    int16_t amplitude[MG_TOP_LEVEL + 1];
} mg_noise;

/* Octaves of gain 0.5 and lacunarity 2, less those finer than a cell, with a standard deviation of 0.3.
 * `frequency` is in thousandths of a cycle a cell. */
mg_noise mg_noise_fractal(uint64_t seed, int32_t frequency, int32_t octaves);

/* The noise less the octaves that would be mere speckle on samples of that level. */
mg_noise mg_noise_calmed(mg_noise noise, int level);

/* The most that the descent from one level to a finer one can add or take. */
int32_t mg_noise_swing(const mg_noise *noise, int from, int to);

/* The samples, `levels` coarser, on which a rectangle depends. */
mg_rect mg_noise_support(mg_rect rect, int levels);

/* Descends from a plane that covers the rectangle's support. With no noise (NULL) it only smooths. */
mg_plane mg_noise_refine(mg_work work, const mg_noise *noise, mg_plane from, mg_rect rect, int level);

/* Descends from zero. */
mg_plane mg_noise_plane(mg_work work, const mg_noise *noise, mg_rect rect, int level);

/* Limits that mg_noise_refine would stay within, found without descending. */
mg_range mg_noise_bounds(mg_work work, const mg_noise *noise, const mg_plane *from, mg_rect rect, int level);
