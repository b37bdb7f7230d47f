/* Temperature, moisture and slope, and the presets that bring climates close. */
#include "world/raster/draw.h"
#include "world/raster/measures.h"
#include "world/terrain/surveyor.h"
#include "worlds.h"

START_TEST(cold_and_dry_terrains_lie_where_the_numbers_say)
{
    int32_t seen[MG_TERRAIN_COUNT] = {0};
    int32_t dry_fields = 0;
    for (int seed = 0; seed < 24; seed++) {
        mg_world world = world_of(CONTINENTS, seed);
        world.settings[MG_SET_CLIMATE_SCALE] = 1 + seed % 3;
        world.settings[MG_SET_WARMTH] = seed - 4;
        int shift = seed % 4 * 2;
        mg_map map = draw(&world, (mg_window){0, 0, 256, 256, shift}, MG_WANT_TEMPERATURE | MG_WANT_MOISTURE);
        for (int32_t i = 0; i < map.width * map.height; i++) {
            int tile = map.tiles[i];
            seen[tile]++;
            EXPECT(map.moisture[i] <= 100 && (tile != MG_DESERT || map.moisture[i] <= 25),
                   "seed %d: moisture %d on terrain %d", seed, map.moisture[i], tile);
            EXPECT((tile != MG_TUNDRA || map.temperature[i] <= 6) &&
                       (tile != MG_SNOW || map.temperature[i] <= -3),
                   "seed %d: %d degrees on terrain %d", seed, map.temperature[i], tile);
            EXPECT(tile != MG_FIELD || map.temperature[i] >= 5, "seed %d: a frozen field", seed);
            /* The cold that keeps a desert away is judged on the survey, so a warm valley can escape. */
            dry_fields += tile == MG_FIELD && map.temperature[i] >= 12 && map.moisture[i] < 25;
        }
        tidy();
    }
    ck_assert(seen[MG_DESERT] > 1000 && seen[MG_TUNDRA] > 1000 && seen[MG_SNOW] > 1000);
    ck_assert_int_le(dry_fields, seen[MG_DESERT] / 100);
}
END_TEST

START_TEST(every_measure_keeps_within_its_bounds)
{
    mg_rng rng = {3};
    for (int i = 0; i < 200; i++) {
        mg_world world = i % 2 ? random_world(&rng) : world_of(i / 2 % MG_PRESET_COUNT, i);
        int shift = i % 3 ? 0 : mg_rng_below(&rng, MG_WINDOW_MAX_SHIFT + 1);
        int64_t corner = mg_rng_between(&rng, -2000, 2000) * ((int64_t)1 << shift);
        mg_scene scene = {.map = &(mg_map){0}};
        mg_error error;
        ASSERT_OK(mg_survey_begin(&scene.survey, &world, NULL, &arena, &error));
        ck_assert(mg_scene_frame(&scene, (mg_window){corner, corner, 60, 40, shift}, 0) &&
                  mg_scene_plan(&scene) && mg_scene_open_canvas(&scene));
        for (mg_measure measure = MG_TEMPERATURE; measure < MG_MEASURE_COUNT; measure++) {
            mg_range rough = mg_measure_bounds(&scene, measure);
            mg_plane plane = mg_scene_measure(&scene, measure);
            mg_range found = mg_plane_range(scene.survey.work, &plane);
            const mg_range both[] = {rough, mg_measure_bounds(&scene, measure)};
            for (size_t each = 0; each < MG_COUNT(both); each++) {
                mg_range bounds = mg_measure_samples(measure, both[each]);
                EXPECT(found.low >= bounds.low && found.high <= bounds.high,
                       "case %d, measure %d: %d to %d, not %d to %d", i, measure, found.low, found.high,
                       bounds.low, bounds.high);
            }
        }
        mg_map map = draw(&world, (mg_window){corner, corner, 60, 40, shift}, MG_WANT_ELEVATION);
        for (int32_t cell = 0; cell < map.width * map.height; cell++)
            EXPECT(map.elevation[cell] <= mg_measure_bounds(&scene, MG_ELEVATION).high, "case %d: too high",
                   i);
        tidy();
    }
}
END_TEST

START_TEST(the_island_has_land_at_home_and_none_far_out)
{
    enum { SHIFT = 5, SIZE = 256, SEA_FROM = 3400 };
    for (int seed = 0; seed < 40; seed++) {
        mg_world world = world_of(ISLAND, seed);
        mg_map map =
            draw(&world, (mg_window){-(SIZE << SHIFT) / 2, -(SIZE << SHIFT) / 2, SIZE, SIZE, SHIFT}, 0);
        int32_t land = 0;
        for (int32_t i = 0; i < SIZE * SIZE; i++) {
            int32_t x = (i % SIZE - SIZE / 2) * (1 << SHIFT);
            int32_t y = (i / SIZE - SIZE / 2) * (1 << SHIFT);
            land += map.tiles[i] != MG_SEA;
            EXPECT(map.tiles[i] == MG_SEA || x * x + y * y < SEA_FROM * SEA_FROM, "seed %d: land at %d,%d",
                   seed, x, y);
        }
        /* Between discs 2,400 and 3,800 cells across. */
        EXPECT(land > 4400 && land < 11000, "seed %d: %d samples of land", seed, land);
        mg_map far =
            draw(&world, (mg_window){MG_WORLD_MIN, 1 << 20, 128, 128, seed % (MG_WINDOW_MAX_SHIFT + 1)}, 0);
        EXPECT(share_of(&far, KIND(MG_SEA)) == 1, "seed %d: land far away", seed);
        tidy();
    }
}
END_TEST

/* Those that cover some 8,000 cells or more within 2,000 of home. */
static int count_kinds_of_land(const mg_world *world, int *from_the_pack)
{
    enum { SHIFT = 5, RADIUS = 2000 >> SHIFT, SIZE = 2 * RADIUS, LEAST_SAMPLES = 8 };
    mg_window window = {-(RADIUS << SHIFT), -(RADIUS << SHIFT), SIZE, SIZE, SHIFT};
    mg_map map = draw(world, window, MG_WANT_BARE_LAND);
    int32_t samples[UINT8_MAX + 1] = {0};
    for (int32_t y = -RADIUS; y < RADIUS; y++)
        for (int32_t x = -RADIUS; x < RADIUS; x++)
            samples[map.tiles[(y + RADIUS) * SIZE + x + RADIUS]] += x * x + y * y < RADIUS * RADIUS;
    mg_terrain_set painted = {0};
    for (size_t i = 0; i < world->content->terrain_rule_count; i++)
        mg_terrain_set_add(&painted, world->content->terrain_rules[i].terrain);
    uint32_t natural = KIND(MG_FIELD) | KIND(MG_BEACH) | KIND(MG_FOREST) | KIND(MG_THICK_FOREST) |
                       KIND(MG_SWAMP) | KIND(MG_HILLS) | KIND(MG_MOUNTAIN) | KIND(MG_SNOW) | KIND(MG_DESERT) |
                       KIND(MG_TUNDRA);
    int kinds = 0;
    *from_the_pack = 0;
    for (int id = 0; id <= UINT8_MAX; id++) {
        kinds += samples[id] >= LEAST_SAMPLES && KIND(id) & natural;
        *from_the_pack += samples[id] >= LEAST_SAMPLES && mg_terrain_set_has(&painted, (uint8_t)id);
    }
    tidy();
    return kinds + *from_the_pack;
}

static void expect_variety(int preset, int seed)
{
    mg_world world = world_of(preset, seed);
    int from_the_pack = 0;
    int kinds = count_kinds_of_land(&world, &from_the_pack);
    EXPECT(kinds >= 8 && from_the_pack >= 3, "preset %d, seed %d: %d kinds, %d of the pack's", preset, seed,
           kinds, from_the_pack);
}

START_TEST(eight_kinds_of_land_lie_within_a_walk_of_home)
{
    /* The nearest continent of each of these is a shoal with a few islands. */
    static const int hard_seeds[] = {1742, 9077, 11062, 12936};
    for (size_t i = 0; i < MG_COUNT(hard_seeds); i++)
        expect_variety(REALMS, hard_seeds[i]);
    for (int seed = 0; seed < rounds(1000); seed++)
        expect_variety(seed % 4 ? REALMS : ISLAND, seed);
}
END_TEST

TEST_MAIN(eight_kinds_of_land_lie_within_a_walk_of_home, cold_and_dry_terrains_lie_where_the_numbers_say,
          every_measure_keeps_within_its_bounds, the_island_has_land_at_home_and_none_far_out)
