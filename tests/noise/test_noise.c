#include "base/hash.h"
#include "base/random.h"
#include "noise/noise.h"
#include "support/test.h"

#include <math.h>

static mg_arena arena;

static mg_work work_with(int simd)
{
    mg_error error;
    mg_work work = {&arena, MG_SIMD_NONE};
    mg_simd_limit(simd);
    ASSERT_OK(mg_simd_choose(&work.simd, &error));
    return work;
}

static uint64_t hash_of(const mg_plane *plane)
{
    uint64_t hash = 0;
    for (int32_t y = 0; y < plane->rect.height; y++)
        hash = mg_hash(plane->values + y * plane->stride, sizeof(int16_t) * plane->rect.width, hash);
    return hash;
}

START_TEST(every_kernel_gives_the_pinned_values)
{
    for (int simd = 0; simd < MG_SIMD_COUNT; simd++) {
        mg_noise noise = mg_noise_fractal(7, 2, 8);
        mg_plane plane = mg_noise_plane(work_with(simd), &noise, (mg_rect){-360000000037, 91, 150, 70}, 0);
        ck_assert_uint_eq(hash_of(&plane), 7246294244423486392U);
        mg_arena_reset(&arena, 0);
    }
}
END_TEST

START_TEST(an_unknown_kernel_is_refused)
{
    mg_error error;
    mg_simd simd;
    setenv("MAPGEN_SIMD", "mmx", 1);
    ck_assert_int_eq(mg_simd_choose(&simd, &error), MG_INVALID);
    ck_assert_str_eq(error.detail, "MAPGEN_SIMD must be one of none, sse4.1, avx2, avx512, not \"mmx\"");
}
END_TEST

START_TEST(a_part_equals_the_whole_and_keeps_its_bounds)
{
    mg_work work = work_with(MG_SIMD_AVX512);
    mg_rng rng = {1};
    for (int i = 0; i < 100; i++) {
        mg_noise noise = mg_noise_fractal(i, mg_rng_between(&rng, 1, 125), 1 + i % 8);
        mg_rect whole = {-60, -50, 120, 100};
        mg_rect part = whole;
        part.x += mg_rng_below(&rng, 50);
        part.y += mg_rng_below(&rng, 50);
        part.width = mg_rng_between(&rng, 1, 70);
        part.height = mg_rng_between(&rng, 1, 50);
        mg_plane expected = mg_plane_part(mg_noise_plane(work, &noise, whole, 0), part);
        mg_plane actual = mg_noise_plane(work, &noise, part, 0);
        ck_assert_uint_eq(hash_of(&actual), hash_of(&expected));

        mg_plane coarse = mg_noise_plane(work, &noise, mg_noise_support(part, 3), 3);
        mg_range bounds = mg_noise_bounds(work, &noise, &coarse, part, 0);
        for (int32_t at = 0; at < part.width * part.height; at++) {
            int32_t value = actual.values[at / part.width * actual.stride + at % part.width];
            EXPECT(bounds.low <= value && value <= bounds.high, "seed %d leaves its bounds", i);
        }
        mg_arena_reset(&arena, 0);
    }
}
END_TEST

static double roughness(const mg_plane *plane, int dx, int dy)
{
    enum { MARGIN = 5 };
    double sum = 0;
    for (int32_t y = MARGIN; y < plane->rect.height - MARGIN; y++) {
        for (int32_t x = MARGIN; x < plane->rect.width - MARGIN; x++) {
            double step =
                plane->values[(y + dy) * plane->stride + x + dx] - plane->values[y * plane->stride + x];
            sum += step * step;
        }
    }
    return sum;
}

/* Streaks along the grid would show as less change along an axis than over the same distance aslant. */
START_TEST(it_has_no_grain_and_the_stated_spread)
{
    mg_noise noise = mg_noise_fractal(3, 50, 4);
    mg_plane plane = mg_noise_plane(work_with(MG_SIMD_AVX512), &noise, (mg_rect){0, 0, 640, 640}, 0);
    double across = roughness(&plane, 5, 0);
    ck_assert_double_eq_tol(roughness(&plane, 0, 5) / across, 1, 0.06);
    ck_assert_double_eq_tol(roughness(&plane, 3, 4) / across, 1, 0.06);
    ck_assert_double_eq_tol(roughness(&plane, 4, -3) / across, 1, 0.06);
    double energy = 0;
    for (int32_t y = 0; y < 640; y++)
        for (int32_t x = 0; x < 640; x++)
            energy += pow(*mg_plane_at(&plane, x, y) / (double)MG_NOISE_ONE, 2);
    ck_assert_double_eq_tol(sqrt(energy) / 640, 0.3, 0.04);
    mg_arena_reset(&arena, 0);
}
END_TEST

TEST_MAIN(every_kernel_gives_the_pinned_values, an_unknown_kernel_is_refused,
          a_part_equals_the_whole_and_keeps_its_bounds, it_has_no_grain_and_the_stated_spread)
