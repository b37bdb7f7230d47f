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
}

static void check_crops(const mg_world *world, mg_rng *rng, int32_t size, int shift, int label)
{
    int64_t sample = 1 << shift;
    mg_window window = {0, 0, size, size, shift};
    window.x = mg_rng_between(rng, -2 * size, size) * sample;
    window.y = mg_rng_between(rng, -2 * size, size) * sample;
    mg_map whole = draw(world, window, EVERYTHING);
    for (int i = 0; i < 8; i++) {
        mg_window crop = window;
        crop.width = i == 0 ? 1 : mg_rng_between(rng, 1, size / 2);
        crop.height = i == 0 ? 1 : mg_rng_between(rng, 1, size / 2);
        crop.x += mg_rng_below(rng, size - crop.width + 1) * sample;
        crop.y += mg_rng_below(rng, size - crop.height + 1) * sample;
        mg_map part = draw(world, crop, EVERYTHING);
        expect_crop(&whole, &part, label);
    }
    tidy();
}

/* MAPGEN_TEST_ROUNDS multiplies the cases, for a longer search. */
static int rounds(int count)
{
    const char *factor = getenv("MAPGEN_TEST_ROUNDS");
    return count * (factor ? (int)strtol(factor, NULL, 10) : 1);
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

START_TEST(four_chunks_list_what_their_area_lists)
{
    for (int seed = 0; seed < 12; seed++) {
        mg_world world = world_of(seed % MG_PRESET_COUNT, seed);
        mg_map whole = around_origin(&world, 2 * MG_CHUNK_SIZE, MG_WANT_LISTS);
        for (int i = 0; i < 4; i++) {
            mg_map chunk = draw(&world,
                                (mg_window){-MG_CHUNK_SIZE * (i & 1), -MG_CHUNK_SIZE * (i >> 1),
                                            MG_CHUNK_SIZE, MG_CHUNK_SIZE, 0},
                                MG_WANT_LISTS);
            whole.city_count -= chunk.city_count;
            whole.site_count -= chunk.site_count;
            whole.building_count -= chunk.building_count;
        }
        ck_assert(whole.city_count == 0 && whole.site_count == 0 && whole.building_count == 0);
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
    mg_memo memo = {&kept, find, keep};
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
        ck_assert_uint_eq(actual.building_count, expected.building_count);
        ck_assert_uint_eq(actual.city_count, expected.city_count);
        for (size_t city = 0; city < actual.city_count; city++)
            ck_assert_str_eq(actual.cities[city].name, expected.cities[city].name);
        if (wants == EVERYTHING)
            expect_crop(&expected, &actual, i);
        tidy();
    }
    ck_assert_int_gt(kept.large_finds, 60);
    mg_arena_reset(&kept.arena, 0);
}
END_TEST

TEST_MAIN(a_window_is_a_crop_of_any_larger_one, overviews_meet_without_seams,
          four_chunks_list_what_their_area_lists, a_memo_is_used_and_changes_nothing)
