/* A cell is the same whatever window it is seen through, and whatever was asked before. */
#include "worlds.h"

#include <string.h>

static void expect_same_layer(const char *name, const void *whole_layer, const void *part_layer, size_t size,
                              const mg_map *whole, const mg_map *part, int label)
{
    for (int32_t y = 0; y < part->height; y++) {
        size_t offset = (size_t)(((part->y - whole->y) >> part->shift) + y) * whole->width +
                        (size_t)((part->x - whole->x) >> part->shift);
        EXPECT(memcmp((const char *)whole_layer + offset * size,
                      (const char *)part_layer + y * part->width * size, part->width * size) == 0,
               "case %d, shift %d: %s differ in row %d", label, part->shift, name, y);
    }
}

static void expect_crop(const mg_map *whole, const mg_map *part, int label)
{
    expect_same_layer("tiles", whole->tiles, part->tiles, 1, whole, part, label);
    expect_same_layer("autotiles", whole->autotile, part->autotile, 1, whole, part, label);
    expect_same_layer("shades", whole->shade, part->shade, 1, whole, part, label);
    expect_same_layer("details", whole->detail, part->detail, 1, whole, part, label);
    expect_same_layer("elevations", whole->elevation, part->elevation, sizeof(int16_t), whole, part, label);
    expect_same_layer("temperatures", whole->temperature, part->temperature, sizeof(int16_t), whole, part,
                      label);
    expect_same_layer("moistures", whole->moisture, part->moisture, 1, whole, part, label);
}

/* Near the origin, or now and then in a corner of the world. */
static mg_window random_window(mg_rng *rng, int32_t size, int shift)
{
    int64_t sample = 1 << shift;
    int64_t corner[2];
    bool far = shift == 0 && mg_rng_percent(rng, 33);
    for (int i = 0; i < 2; i++) {
        corner[i] = mg_rng_between(rng, -2 * size, size) * sample;
        if (far)
            corner[i] = corner[i] % 2 ? MG_WORLD_MIN : MG_WORLD_MAX - size + 1;
    }
    return (mg_window){corner[0], corner[1], size, size, shift};
}

static void check_crops(const mg_world *world, mg_rng *rng, int32_t size, int shift, int label)
{
    int64_t sample = 1 << shift;
    mg_window window = random_window(rng, size, shift);
    mg_map whole = draw(world, window, EVERYTHING);
    for (int i = 0; i < 8; i++) {
        mg_window crop = window;
        crop.width = i == 0 ? 1 : mg_rng_between(rng, 1, size / 2);
        crop.height = i == 0 ? 1 : mg_rng_between(rng, 1, size / 2);
        crop.x += mg_rng_below(rng, size - crop.width + 1) * sample;
        crop.y += mg_rng_below(rng, size - crop.height + 1) * sample;
        mg_map part = draw(world, crop, EVERYTHING);
        expect_crop(&whole, &part, label);
        mg_map bare = draw(world, crop, 0);
        expect_same_layer("bare tiles", whole.tiles, bare.tiles, 1, &whole, &bare, label);
    }
    tidy();
}

START_TEST(a_window_is_a_crop_of_any_larger_one)
{
    mg_rng rng = {1};
    for (int i = 0; i < rounds(60); i++) {
        mg_world world = i % 2 ? random_world(&rng) : world_of(i / 2 % MG_PRESET_COUNT, i);
        check_crops(&world, &rng, 500, 0, i);
    }
}
END_TEST

START_TEST(overviews_meet_without_seams)
{
    mg_rng rng = {2};
    for (int i = 0; i < rounds(56); i++) {
        mg_world world = i % 3 ? world_of(i / 3 % MG_PRESET_COUNT, i) : random_world(&rng);
        check_crops(&world, &rng, 256, 1 + i % MG_WINDOW_MAX_SHIFT, i);
    }
}
END_TEST

/* There, two cities can share a sample. It changes the plan of one for only a few seeds in a hundred. */
START_TEST(overviews_of_crowded_cities_meet_without_seams)
{
    enum { SIZE = 256, STRIP = 4, TELLING_SEED = 21 };
    for (int seed = TELLING_SEED; seed < TELLING_SEED + rounds(4); seed++) {
        mg_world world = world_of(OVERMAP, seed);
        world.settings[MG_SET_CITY_SPACING] = 32;
        world.settings[MG_SET_CITY_SIZE_MIN] = 40;
        int shift = 2 - seed % 2;
        mg_map whole = draw(&world, (mg_window){0, 0, SIZE, SIZE, shift}, 0);
        for (int64_t x = 0; x < SIZE; x += STRIP) {
            mg_map part = draw(&world, (mg_window){x << shift, 0, STRIP, SIZE, shift}, 0);
            expect_same_layer("tiles", whole.tiles, part.tiles, 1, &whole, &part, seed);
        }
        tidy();
    }
}
END_TEST

static bool holds(const mg_map *map, int64_t x, int64_t y)
{
    return x >= map->x && x < map->x + map->width && y >= map->y && y < map->y + map->height;
}

/* Those of `all` that the map holds are `listed`, in the same order. */
static void expect_places(const mg_place *all, size_t all_count, const mg_map *map, const mg_place *listed,
                          size_t count, int label)
{
    size_t seen = 0;
    for (size_t i = 0; i < all_count; i++) {
        const mg_place *place = &all[i];
        if (!holds(map, place->x, place->y))
            continue;
        EXPECT(seen < count, "case %d: %s is missing", label, place->name);
        const mg_place *same = &listed[seen++];
        EXPECT(same->x == place->x && same->y == place->y && same->size == place->size &&
                   strcmp(same->name, place->name) == 0 && same->seed == place->seed &&
                   strcmp(same->id, place->id) == 0,
               "case %d: %s differs", label, place->name);
    }
    EXPECT(seen == count, "case %d: a place too many", label);
}

static void expect_lists(const mg_map *whole, const mg_map *part, int label)
{
    expect_places(whole->cities, whole->city_count, part, part->cities, part->city_count, label);
    expect_places(whole->sites, whole->site_count, part, part->sites, part->site_count, label);
    size_t seen = 0;
    for (size_t i = 0; i < whole->building_count; i++) {
        const mg_building *building = &whole->buildings[i];
        if (!holds(part, building->x, building->y))
            continue;
        EXPECT(seen < part->building_count, "case %d: a building is missing", label);
        const mg_building *same = &part->buildings[seen++];
        EXPECT(same->x == building->x && same->y == building->y && same->size == building->size &&
                   strcmp(same->kind, building->kind) == 0,
               "case %d: a building differs", label);
    }
    EXPECT(seen == part->building_count, "case %d: a building too many", label);
}

START_TEST(chunks_and_places_list_what_their_area_lists)
{
    mg_rng rng = {4};
    for (int i = 0; i < rounds(24); i++) {
        mg_world world = i % 2 ? random_world(&rng) : world_of(i / 2 % MG_PRESET_COUNT, i);
        mg_window window = random_window(&rng, 2 * MG_CHUNK_SIZE, 0);
        mg_map whole = draw(&world, window, MG_WANT_LISTS);
        for (int quarter = 0; quarter < 4; quarter++) {
            mg_window part = {window.x + MG_CHUNK_SIZE * (quarter & 1),
                              window.y + MG_CHUNK_SIZE * (quarter >> 1), MG_CHUNK_SIZE, MG_CHUNK_SIZE, 0};
            mg_map chunk = draw(&world, part, MG_WANT_LISTS);
            expect_lists(&whole, &chunk, i);
            mg_places places;
            mg_error error;
            ASSERT_OK(mg_world_places(&world, part, NULL, &arena, &places, &error));
            ck_assert_uint_eq(places.count, chunk.city_count + chunk.site_count + chunk.landmark_count);
            expect_places(chunk.cities, chunk.city_count, &chunk, places.items, chunk.city_count, i);
            if (chunk.site_count > 0)
                expect_places(chunk.sites, chunk.site_count, &chunk, places.items + chunk.city_count,
                              chunk.site_count, i);
        }
        tidy();
    }
}
END_TEST

typedef struct {
    struct {
        void *key, *value;
        size_t size;
    } entries[256];
    int count, large_finds;
    mg_arena arena;
} shelf;

static void *find(void *context, const void *key, size_t key_size, mg_arena *into, size_t *size)
{
    shelf *kept = context;
    for (int i = 0; i < kept->count; i++) {
        if (memcmp(kept->entries[i].key, key, key_size) == 0) {
            *size = kept->entries[i].size;
            kept->large_finds += *size > 1000;
            return memcpy(mg_arena_take(into, *size, 1), kept->entries[i].value, *size);
        }
    }
    return NULL;
}

static void keep(void *context, const void *key, size_t key_size, const void *value, size_t size)
{
    shelf *kept = context;
    ck_assert_int_lt(kept->count, MG_COUNT(kept->entries));
    kept->entries[kept->count].key = memcpy(mg_arena_take(&kept->arena, key_size, 1), key, key_size);
    kept->entries[kept->count].value = memcpy(mg_arena_take(&kept->arena, size, 1), value, size);
    kept->entries[kept->count++].size = size;
}

START_TEST(a_memo_is_used_and_changes_nothing)
{
    shelf kept = {0};
    mg_memo memo = {&kept, find, keep, false};
    mg_rng rng = {3};
    for (int i = 0; i < 120; i++) {
        mg_world world = world_of(i % MG_PRESET_COUNT, i % 2);
        mg_window window = {mg_rng_below(&rng, 3) * MG_CHUNK_SIZE, 0, MG_CHUNK_SIZE, MG_CHUNK_SIZE, 0};
        unsigned wants = mg_rng_percent(&rng, 50) ? EVERYTHING : MG_WANT_LISTS;
        mg_map expected = draw(&world, window, wants);
        mg_map actual;
        mg_error error;
        ASSERT_OK(mg_world_generate(&world, window, wants, &memo, &arena, &actual, &error));
        ck_assert_mem_eq(actual.tiles, expected.tiles, MG_CHUNK_SIZE * MG_CHUNK_SIZE);
        expect_lists(&expected, &actual, i);
        if (wants == EVERYTHING)
            expect_crop(&expected, &actual, i);
        tidy();
    }
    ck_assert_int_gt(kept.large_finds, 60);
    mg_arena_reset(&kept.arena, 0);
}
END_TEST

START_TEST(a_close_tile_is_the_same_when_cut_from_a_kept_block)
{
    enum { WANTS = MG_WANT_BORDERED | MG_WANT_DETAIL | MG_WANT_LISTS };
    shelf kept = {0};
    mg_memo memo = {&kept, find, keep, false};
    mg_rng rng = {4};
    for (int i = 0; i < 150; i++) {
        mg_world world = world_of(i % 2, 1);
        int32_t size = 16 << mg_rng_below(&rng, 4);
        mg_window window = {0, 0, size, size, 0};
        window.x = mg_rng_between(&rng, -128, 127) & -size;
        window.y = mg_rng_between(&rng, -128, 127) & -size;
        mg_map expected = draw(&world, window, WANTS);
        mg_map actual;
        mg_error error;
        ASSERT_OK(mg_world_generate(&world, window, WANTS, &memo, &arena, &actual, &error));
        ck_assert(actual.x == window.x && actual.y == window.y && actual.width == size &&
                  actual.height == size);
        ck_assert_mem_eq(actual.tiles, expected.tiles, size * size);
        ck_assert_mem_eq(actual.detail, expected.detail, size * size);
        ck_assert_mem_eq(actual.bordered, expected.bordered, (size + 2 * MG_BORDER) * (size + 2 * MG_BORDER));
        expect_lists(&expected, &actual, i);
        tidy();
    }
    ck_assert_int_gt(kept.large_finds, 140);
    mg_arena_reset(&kept.arena, 0);
}
END_TEST

START_TEST(windows_of_any_size_and_shift_can_share_a_survey)
{
    enum { LAST_SHIFT = 4 };
    mg_rng rng = {5};
    int shared = 0;
    for (int i = 0; i < rounds(8); i++) {
        shelf kept = {0};
        mg_memo memo = {&kept, find, keep, false};
        mg_world world = random_world(&rng);
        for (int j = 0; j < 20; j++) {
            int shift = mg_rng_below(&rng, LAST_SHIFT + 1);
            mg_window window = random_window(&rng, 8, shift);
            window.width = mg_rng_between(&rng, 1, 256 >> shift);
            window.height = mg_rng_between(&rng, 1, 256 >> shift);
            mg_map expected = draw(&world, window, EVERYTHING);
            mg_map actual;
            mg_error error;
            ASSERT_OK(mg_world_generate(&world, window, EVERYTHING, &memo, &arena, &actual, &error));
            expect_crop(&expected, &actual, i);
            expect_lists(&expected, &actual, i);
            tidy();
        }
        shared += kept.large_finds;
        mg_arena_reset(&kept.arena, 0);
    }
    ck_assert_int_gt(shared, 8);
}
END_TEST

TEST_MAIN(a_window_is_a_crop_of_any_larger_one, overviews_meet_without_seams,
          overviews_of_crowded_cities_meet_without_seams, chunks_and_places_list_what_their_area_lists,
          a_memo_is_used_and_changes_nothing, a_close_tile_is_the_same_when_cut_from_a_kept_block,
          windows_of_any_size_and_shift_can_share_a_survey)
