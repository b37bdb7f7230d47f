/* A pack's terrains, sites and scatter, over many seeds. */
#include "base/hash.h"
#include "base/simd.h"
#include "packs.h"

#include <stdio.h>
#include <string.h>

static uint64_t sum_entities(const mg_map *map, const char *type, const mg_map *window)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < map->entity_count; i++) {
        const mg_entity *entity = &map->entities[i];
        if (holds(window, entity->x, entity->y) && (!type || strcmp(entity->type, type) == 0))
            sum += mg_hash_text(entity->id, mg_hash_text(entity->type, mg_hash_at(0, entity->x, entity->y)));
    }
    return sum;
}

static void expect_part_of(const mg_map *part, const mg_map *whole, uint64_t seed)
{
    int shift = part->shift;
    for (int32_t y = 0; y < part->height; y++)
        EXPECT(memcmp(part->tiles + y * part->width,
                      whole->tiles + (((part->y - whole->y) >> shift) + y) * whole->width +
                          ((part->x - whole->x) >> shift),
                      (size_t)part->width) == 0,
               "seed %d, shift %d: row %d of the window at %d,%d", (int)seed, shift, y, (int)part->x,
               (int)part->y);
    EXPECT(sum_places(part->landmarks, part->landmark_count, part) ==
                   sum_places(whole->landmarks, whole->landmark_count, part) &&
               sum_places(part->sites, part->site_count, part) ==
                   sum_places(whole->sites, whole->site_count, part) &&
               sum_entities(part, NULL, part) == sum_entities(whole, NULL, part),
           "seed %d: the lists of the window at %d,%d", (int)seed, (int)part->x, (int)part->y);
}

START_TEST(any_window_agrees_with_a_larger_one_on_every_kernel)
{
    mg_rng rng = {1};
    for (int seed = 0; seed < rounds(12); seed++) {
        mg_world world = with(seed % 4, seed, rich);
        world = seed % 4 == REALMS ? world_of(REALMS, seed) : world;
        int shift = seed % 3 < 2 ? 0 : mg_rng_between(&rng, 1, 8);
        int32_t size = shift ? 200 : 640;
        int64_t corner = -size / 2 * (1 << shift);
        mg_simd_limit(MG_SIMD_COUNT - 1);
        mg_map whole = draw(&world, (mg_window){corner, corner, size, size, shift}, MG_WANT_LISTS);
        for (int i = 0; i < (shift ? 4 : 16); i++) {
            mg_window window = {.width = mg_rng_between(&rng, 1, 180), .shift = shift};
            window.height = mg_rng_between(&rng, 1, 180);
            window.x = corner + ((int64_t)mg_rng_below(&rng, size - window.width) << shift);
            window.y = corner + ((int64_t)mg_rng_below(&rng, size - window.height) << shift);
            mg_simd_limit(i % MG_SIMD_COUNT);
            mg_map part = draw(&world, window, i % 2 ? MG_WANT_LISTS : EVERYTHING);
            expect_part_of(&part, &whole, seed);
        }
        tidy();
    }
    mg_simd_limit(MG_SIMD_COUNT - 1);
}
END_TEST

static bool is_within(const mg_map *map, int32_t x, int32_t y, int32_t distance, uint32_t kinds)
{
    for (int32_t dy = -distance; dy <= distance; dy++)
        for (int32_t dx = -distance; dx <= distance; dx++)
            if (dx * dx + dy * dy < (distance + 1) * (distance + 1) && is(map, x + dx, y + dy, kinds))
                return true;
    return false;
}

START_TEST(where_tests_the_integers_that_a_map_gives)
{
    enum { SIZE = 400, MARGIN = 8, WATER = STILL_WATER | KIND(MG_RIVER) | KIND(MG_BRIDGE) };
    int32_t found[2] = {0};
    for (int seed = 0; seed < rounds(8); seed++) {
        mg_world plain_world = with(CONTINENTS, seed, "");
        mg_map plain = around_origin(&plain_world, SIZE, EVERYTHING);
        int32_t middle = SIZE / 2 * SIZE + SIZE / 2;
        int height = plain.elevation[middle];
        int warmth = plain.temperature[middle];
        int damp = plain.moisture[middle];
        char members[512];
        snprintf(members, sizeof members,
                 "'terrains': [{'name': 'a', 'on': 'field', 'where': {'elevation': [%d, %d], 'temperature': "
                 "[%d, null],"
                 "  'moisture': [null, %d], 'distance': [30, 170]}}, {'name': 'b', 'on': 'forest', 'where': "
                 "{'water': [3, 7]}}]",
                 height - 4, height + 9, warmth, damp);
        mg_world world = with(CONTINENTS, seed, members);
        mg_map map = around_origin(&world, SIZE, 0);
        for (int32_t y = MARGIN; y < SIZE - MARGIN; y++) {
            for (int32_t x = MARGIN; x < SIZE - MARGIN; x++) {
                int32_t i = y * SIZE + x;
                int32_t distance = (int32_t)mg_isqrt(
                    (uint64_t)((x - SIZE / 2) * (x - SIZE / 2) + (y - SIZE / 2) * (y - SIZE / 2)));
                bool a = plain.tiles[i] == MG_FIELD && plain.elevation[i] >= height - 4 &&
                         plain.elevation[i] <= height + 9 && plain.temperature[i] >= warmth &&
                         plain.moisture[i] <= damp && distance >= 30 && distance <= 170;
                bool b = plain.tiles[i] == MG_FOREST && is_within(&plain, x, y, 7, WATER) &&
                         !is_within(&plain, x, y, 2, WATER);
                EXPECT(map.tiles[i] == (a || b ? MG_TERRAIN_COUNT + b : plain.tiles[i]), "seed %d at %d,%d",
                       seed, x, y);
                found[0] += a;
                found[1] += b;
            }
        }
        tidy();
    }
    ck_assert(found[0] > 1000 && found[1] > 1000);
}
END_TEST

START_TEST(patches_cover_their_share_at_every_zoom)
{
    static const int cases[][3] = {{4, 10, 0},    {40, 30, 0},  {60, 75, 1}, {60, 5, 4},
                                   {3000, 50, 8}, {25, 30, 12}, {9, 0, 0}};
    for (size_t i = 0; i < MG_COUNT(cases); i++) {
        char members[256];
        snprintf(members, sizeof members, "'terrains': {'name': 'a', 'patches': {'size': %d, 'share': %d}}",
                 cases[i][0], cases[i][1]);
        double painted = 0;
        double land = 0;
        for (int seed = 0; seed < 24; seed++) {
            mg_world world = with(OVERMAP, seed, members);
            mg_map map = draw(&world, (mg_window){0, 0, 256, 256, cases[i][2]}, 0);
            for (int32_t cell = 0; cell < 256 * 256; cell++) {
                painted += map.tiles[cell] == MG_TERRAIN_COUNT;
                land += (map.legend->entries[map.tiles[cell]].groups & MG_GROUP_LAND) != 0;
            }
            tidy();
        }
        ck_assert_msg(
            abs((int)(1000 * painted / land) - 10 * cases[i][1]) < 35 && (cases[i][1] || painted == 0),
            "size %d, share %d, shift %d: %.1f", cases[i][0], cases[i][1], cases[i][2], 100 * painted / land);
    }
}
END_TEST

START_TEST(an_added_entry_moves_nothing_else)
{
    for (int seed = 0; seed < rounds(4); seed++) {
        mg_world before = with(OVERMAP, seed,
                               "'terrains': " HEATH ", 'scatter': " IRON ", 'landmarks': " HENGE
                               ", 'sites': {'kind': 'den', 'weight': 9}");
        mg_world after =
            with(OVERMAP, seed,
                 "'terrains': [{'name': 'bog', 'on': 'swamp'}, " HEATH "],"
                 "'scatter': [{'type': 'herb', 'density': 50}, " IRON "], 'landmarks': " HENGE ","
                 "'sites': [{'kind': 'pit', 'weight': 9}, {'kind': 'den', 'weight': 9}]");
        mg_map was = around_origin(&before, 1000, MG_WANT_LISTS);
        mg_map now = around_origin(&after, 1000, MG_WANT_LISTS);
        for (int32_t i = 0; i < 1000 * 1000; i++)
            EXPECT(was.tiles[i] == MG_SWAMP || strcmp(was.legend->entries[was.tiles[i]].name,
                                                      now.legend->entries[now.tiles[i]].name) == 0,
                   "seed %d, cell %d", seed, i);
        ck_assert(sum_entities(&was, "iron", &was) &&
                  sum_entities(&was, "iron", &was) == sum_entities(&now, "iron", &now));
        ck_assert_uint_eq(was.site_count, now.site_count);
        for (size_t i = 0; i < was.site_count; i++)
            ck_assert(strcmp(now.sites[i].kind, "pit") == 0 ||
                      strcmp(now.sites[i].kind, was.sites[i].kind) == 0);
        tidy();
    }
}
END_TEST

static int by_id(const void *a, const void *b)
{
    return strcmp(((const mg_entity *)a)->id, ((const mg_entity *)b)->id);
}

START_TEST(scatter_has_its_density_and_no_id_twice)
{
    mg_world world =
        with(OVERMAP, 1, "'scatter': [" IRON ", {'type': 'herb', 'on': 'forest', 'density': 700}]");
    mg_map map = around_origin(&world, 1200, MG_WANT_LISTS);
    double land =
        share_of(&map, KIND(MG_FIELD) | KIND(MG_FOREST) | KIND(MG_THICK_FOREST) | KIND(MG_SWAMP)) * 144;
    double herbs = 0;
    qsort(map.entities, map.entity_count, sizeof *map.entities, by_id);
    for (size_t i = 0; i < map.entity_count; i++) {
        const mg_entity *entity = &map.entities[i];
        EXPECT(i == 0 || by_id(entity - 1, entity) != 0, "%s twice", entity->id);
        herbs += entity->type[0] == 'h';
        EXPECT(entity->type[0] != 'h' || is_named(&map, entity->x, entity->y, "forest"), "%s", entity->id);
    }
    ck_assert_double_eq_tol(herbs / (share_of(&map, KIND(MG_FOREST)) * 144), 700, 20);
    ck_assert_double_eq_tol(((double)map.entity_count - herbs) / land, 30, 3);
    tidy();
}
END_TEST

START_TEST(a_site_stands_only_on_its_ground)
{
    size_t count = 0;
    for (int seed = 0; seed < rounds(4); seed++) {
        mg_world world = with(
            CONTINENTS, seed,
            "'sites': [{'kind': '*', 'remove': true}, {'kind': 'shrine', 'on': 'forest', 'floors': [2, 3]}]");
        mg_map map = around_origin(&world, 1500, MG_WANT_LISTS);
        mg_world bare = world;
        bare.settings[MG_SET_ROADS] = bare.settings[MG_SET_SITE_DENSITY] = bare.settings[MG_SET_TRAILS] = 0;
        mg_map ground = around_origin(&bare, 1500, 0);
        for (size_t i = 0; i < map.site_count; i++, count++) {
            const mg_place *site = &map.sites[i];
            EXPECT(is_named(&ground, site->x, site->y, "forest") && site->floors >= 2 && site->floors <= 3,
                   "seed %d: %s", seed, site->id);
        }
        ck_assert_int_eq((int)(share_of(&map, KIND(MG_SITE)) * 1500 * 1500 + 0.5), map.site_count);
        tidy();
    }
    ck_assert_uint_gt(count, 10);
}
END_TEST

START_TEST(the_nearest_site_building_and_scatter_of_a_kind_are_the_nearest)
{
    for (int seed = 0; seed < rounds(3); seed++) {
        mg_world world =
            with(OVERMAP, seed,
                 "'scatter': {'type': 'gem', 'density': 0.1}, 'sites': {'kind': 'den', 'weight': 40}");
        mg_map map = around_origin(&world, 1600, MG_WANT_LISTS);
        int64_t least[3] = {INT64_MAX, INT64_MAX, INT64_MAX};
        for (const mg_entity *it = map.entities; it < map.entities + map.entity_count; it++)
            least[0] = MG_MIN(least[0], it->x * it->x + it->y * it->y);
        for (const mg_place *it = map.sites; it < map.sites + map.site_count; it++)
            least[1] =
                strcmp(it->kind, "den") == 0 ? MG_MIN(least[1], it->x * it->x + it->y * it->y) : least[1];
        for (const mg_building *it = map.buildings; it < map.buildings + map.building_count; it++)
            least[2] = strcmp(it->kind, "supermarket") == 0 ? MG_MIN(least[2], it->x * it->x + it->y * it->y)
                                                            : least[2];
        ck_assert_int_eq(distance2_to_nearest(&world, "gem"), least[0]);
        ck_assert_int_eq(distance2_to_nearest(&world, "den"), least[1]);
        ck_assert_int_eq(distance2_to_nearest(&world, "supermarket"), least[2]);
        tidy();
    }
}
END_TEST

TEST_MAIN(the_nearest_site_building_and_scatter_of_a_kind_are_the_nearest,
          any_window_agrees_with_a_larger_one_on_every_kernel, where_tests_the_integers_that_a_map_gives,
          patches_cover_their_share_at_every_zoom, an_added_entry_moves_nothing_else,
          scatter_has_its_density_and_no_id_twice, a_site_stands_only_on_its_ground)
