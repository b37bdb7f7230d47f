/* How much of what there is, and where. */
#include "worlds.h"

#define WOOD (KIND(MG_FOREST) | KIND(MG_THICK_FOREST))

static double mean_share(int preset, int64_t x, int64_t y, uint32_t kinds)
{
    enum { SEEDS = 12, SIZE = 4 * MG_CHUNK_SIZE };
    double sum = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        mg_world world = world_of(preset, seed);
        mg_map map =
            draw(&world,
                 (mg_window){x * MG_CHUNK_SIZE - SIZE / 2, y * MG_CHUNK_SIZE - SIZE / 2, SIZE, SIZE, 0}, 0);
        sum += share_of(&map, kinds);
        tidy();
    }
    return 100 * sum / SEEDS;
}

START_TEST(overmap_has_its_stated_shares)
{
    const struct {
        uint32_t kinds;
        double share, tolerance;
    } rows[] = {
        {KIND(MG_FIELD), 44, 6},
        {WOOD, 26, 4},
        {KIND(MG_LAKE) | KIND(MG_LAKE_SHORE), 10, 5},
        {KIND(MG_SWAMP), 4, 1.5},
        {KIND(MG_RIVER), 4, 2},
        {KIND(MG_ROAD), 4, 1.5},
        {KIND(MG_HOUSE) | KIND(MG_SHOP) | KIND(MG_PARK), 4, 1.5},
        {KIND(MG_SEA) | KIND(MG_HILLS) | KIND(MG_DESERT), 0, 1e-9},
    };
    for (size_t i = 0; i < MG_COUNT(rows); i++)
        ck_assert_double_eq_tol(mean_share(OVERMAP, 0, 0, rows[i].kinds), rows[i].share, rows[i].tolerance);
}
END_TEST

START_TEST(overmap_changes_by_compass_and_holds_far_out)
{
    ck_assert_double_gt(mean_share(OVERMAP, 0, -8, WOOD), 1.5 * mean_share(OVERMAP, 0, 8, WOOD));
    ck_assert_double_gt(mean_share(OVERMAP, 8, 0, KIND(MG_HOUSE)),
                        2 * mean_share(OVERMAP, -8, 0, KIND(MG_HOUSE)));
    ck_assert_double_eq_tol(mean_share(OVERMAP, 2000000000, 2000000000, WOOD),
                            mean_share(OVERMAP, 20, 20, WOOD), 4);
}
END_TEST

START_TEST(archipelago_starts_among_more_sea)
{
    ck_assert_double_gt(mean_share(ARCHIPELAGO, 0, 0, KIND(MG_SEA)),
                        15 + mean_share(CONTINENTS, 0, 0, KIND(MG_SEA)));
}
END_TEST

START_TEST(coasts_stay_put_at_every_zoom)
{
    enum { SIZE = 64 };
    for (int shift = 1; shift <= MG_WINDOW_MAX_SHIFT; shift++) {
        double agreeing = 0;
        for (int seed = 0; seed < 8; seed++) {
            mg_world world = world_of(CONTINENTS, seed);
            int64_t corner = -(SIZE / 2LL << shift);
            mg_map far = draw(&world, (mg_window){corner, corner, SIZE, SIZE, shift}, 0);
            mg_map near = draw(&world, (mg_window){corner, corner, 2 * SIZE, 2 * SIZE, shift - 1}, 0);
            for (int32_t i = 0; i < SIZE * SIZE; i++)
                agreeing += is(&far, i % SIZE, i / SIZE, KIND(MG_SEA)) ==
                            is(&near, i % SIZE * 2, i / SIZE * 2, KIND(MG_SEA));
            tidy();
        }
        ck_assert_msg(agreeing / (8 * SIZE * SIZE) > 0.9, "shift %d: %.3f", shift,
                      agreeing / (8 * SIZE * SIZE));
    }
}
END_TEST

START_TEST(forests_keep_their_share_at_any_frequency)
{
    mg_world world = world_of(OVERMAP, 1);
    mg_map usual = around_origin(&world, 600, 0);
    world.settings[MG_SET_FOREST_FREQUENCY] = (int32_t)mg_world_params[MG_SET_FOREST_FREQUENCY].max;
    mg_map finest = around_origin(&world, 600, 0);
    uint32_t woods = KIND(MG_FOREST) | KIND(MG_THICK_FOREST) | KIND(MG_SWAMP);
    ck_assert_double_gt(share_of(&finest, woods), 0.75 * share_of(&usual, woods));
    tidy();
}
END_TEST

TEST_MAIN(forests_keep_their_share_at_any_frequency, overmap_has_its_stated_shares,
          overmap_changes_by_compass_and_holds_far_out, archipelago_starts_among_more_sea,
          coasts_stay_put_at_every_zoom)
