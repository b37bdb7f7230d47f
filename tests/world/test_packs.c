/* A pack's terrains, sites, landmarks and scatter, over many seeds. */
#include "base/hash.h"
#include "base/simd.h"
#include "support/refusals.h"
#include "worlds.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#define LEGEND                                                                                        \
    "'legend': {'O': {'name': 'stone', 'kind': 'building'}, ',': {'name': 'lawn', 'kind': 'ground'}," \
    "           'c': {'name': 'chest', 'kind': 'actor', 'chance': 50}}"
#define HEATH "{'name': 'heath', 'on': ['field', 'hills'], 'patches': {'size': 40, 'share': 30}}"
#define HENGE                                                                                           \
    "{'kind': 'henge', 'rows': ['O,O,O,O', ',,,,,,,', 'O,,c,,O', ',,,,,'], 'on': ['field', 'forest'], " \
    "'spacing': 90,"                                                                                    \
    " 'transforms': ['rotate', 'flip_x']}"
#define IRON "{'type': 'iron', 'on': 'land', 'density': 30, 'cluster': {'count': [2, 6], 'radius': 3}}"

/* It uses every key. */
static const char rich[] =
    "'terrains': [" HEATH ","
    "  {'name': 'bank', 'where': {'water': [1, 5], 'elevation': [null, 300]}, 'patches': {'size': 6, "
    "'share': 60}},"
    "  {'name': 'verge', 'on': 'heath', 'where': {'road': 3, 'city': [6, null]}},"
    "  {'name': 'scree', 'where': {'slope': [3, null], 'moisture': [20, 70], 'temperature': [null, 18]},"
    "   'patches': {'size': 700, 'share': 40}, 'also': {'on': 'sea', 'where': {'distance': [150, 900]}}}],"
    "'sites': [{'kind': 'shrine', 'on': ['heath', 'forest'], 'where': {'water': [4, null]}, 'weight': 30}],"
    "'landmarks': [{'kind': 'gate', 'rows': ['OOO', 'O,O'], 'unique': true, 'distance': [60, 200], 'road': "
    "true},"
    "  {'kind': 'inn', 'rows': ['OO,OO', 'O,,,O', 'OOOOO'], 'spacing': 500, 'road': true}," HENGE ","
    "  {'kind': 'cairn', 'rows': ['O'], 'spacing': 40, 'where': {'water': 8}}],"
    "'scatter': [" IRON
    ", {'type': 'rock', 'where': {'slope': [1, null]}, 'density': 15, 'terrain': 'stone'}]";

static mg_arena packs;

/* From the members of `world`, with ' for ". */
static mg_world with(int preset, uint64_t seed, const char *members)
{
    char text[4096];
    takes_left = LONG_MAX;
    snprintf(text, sizeof text, "{" LEGEND ", 'world': {%s}}", members);
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    json_t *object = json_loads(text, 0, NULL);
    ck_assert_msg(object, "%s", text);
    const mg_pack *pack = NULL;
    mg_error error;
    ASSERT_OK(mg_pack_from_json(object, &packs, &pack, &error));
    json_decref(object);
    mg_world world = world_of(preset, seed);
    world.content = mg_pack_world(pack);
    return world;
}

static const char *name_at(const mg_map *map, int64_t x, int64_t y)
{
    return map->legend->entries[map->tiles[(y - map->y) * map->width + (x - map->x)]].name;
}

static bool is_named(const mg_map *map, int64_t x, int64_t y, const char *name)
{
    return strcmp(name_at(map, x, y), name) == 0;
}

static bool holds(const mg_map *map, int64_t x, int64_t y)
{
    return x >= map->x && y >= map->y && x < map->x + map->width && y < map->y + map->height;
}

/* The same for any order, of what lies in the window. */
static uint64_t sum_places(const mg_place *places, size_t count, const mg_map *window)
{
    uint64_t sum = 0;
    for (const mg_place *place = places; count-- > 0; place++)
        if (holds(window, place->x, place->y))
            sum += mg_hash_text(place->id,
                                mg_hash_text(place->kind, mg_hash_text(place->name, (uint64_t)place->width)));
    return sum;
}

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

/* Marks its cells, which must have been of its ground. Gives how many there are. */
static int32_t claim(const mg_map *map, const mg_map *plain, const mg_place *place, bool *claimed)
{
    int32_t count = 0;
    for (int64_t y = place->y; y < place->y + place->height; y++) {
        for (int64_t x = place->x; x < place->x + place->width; x++) {
            bool *cell = &claimed[(y - map->y) * map->width + (x - map->x)];
            EXPECT(!*cell, "%s meets another", place->id);
            *cell = true;
            if (!is_named(map, x, y, "stone") && !is_named(map, x, y, "lawn"))
                continue;
            EXPECT(is_named(plain, x, y, "field") || is_named(plain, x, y, "forest"), "%s covers %s",
                   place->id, name_at(plain, x, y));
            count++;
        }
    }
    return count;
}

static int64_t distance2_to_nearest(const mg_world *world, const char *kind)
{
    mg_nearest_query query = {.limit = 1};
    for (size_t i = 0; strcmp(mg_nearest_kind(world, i, &query), kind) != 0;)
        i++;
    mg_places places;
    mg_error error;
    ASSERT_OK(mg_world_nearest(world, &query, NULL, &arena, &places, &error));
    ck_assert(places.count == 1 && strcmp(places.items->kind, kind) == 0);
    return places.items->x * places.items->x + places.items->y * places.items->y;
}

static int64_t distance2_to_cell(const mg_map *map, const char *name)
{
    int64_t least = INT64_MAX;
    for (int64_t y = map->y; y < map->y + map->height; y++)
        for (int64_t x = map->x; x < map->x + map->width; x++)
            least = x * x + y * y < least && is_named(map, x, y, name) ? x * x + y * y : least;
    return least;
}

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

START_TEST(landmarks_are_whole_and_apart_and_listed_alike_everywhere)
{
    enum { SIZE = 900, HENGE_CELLS = 26 };
    for (int seed = 0; seed < rounds(4); seed++) {
        mg_world plain_world = with(seed % 2, seed, "");
        mg_world world = with(seed % 2, seed,
                              "'landmarks': [" HENGE
                              ", {'kind': 'slab', 'rows': ['OO', 'OO'], 'on': 'field', 'spacing': 30}]");
        mg_map plain = around_origin(&plain_world, SIZE, 0);
        mg_map map = around_origin(&world, SIZE, MG_WANT_LISTS);
        bool *claimed = MG_ZEROED(&arena, bool, SIZE *SIZE);
        int64_t nearest = INT64_MAX;
        for (size_t i = 0; i < map.landmark_count; i++) {
            const mg_place *place = &map.landmarks[i];
            if (holds(&map, place->x + place->width, place->y + place->height))
                ck_assert_int_eq(claim(&map, &plain, place, claimed),
                                 place->kind[0] == 'h' ? HENGE_CELLS : 4);
            nearest =
                place->kind[0] == 'h' ? MG_MIN(nearest, place->x * place->x + place->y * place->y) : nearest;
        }
        mg_places places;
        mg_error error;
        ASSERT_OK(
            mg_world_places(&world, (mg_window){map.x, map.y, SIZE, SIZE, 0}, NULL, &arena, &places, &error));
        size_t built = map.city_count + map.site_count;
        ck_assert(map.landmark_count > 100 && places.count == built + map.landmark_count);
        ck_assert(sum_places(places.items + built, map.landmark_count, &map) ==
                  sum_places(map.landmarks, map.landmark_count, &map));
        ASSERT_OK(mg_world_nearest(&world, &(mg_nearest_query){MG_SEEK_LANDMARK, 0, .limit = 1}, NULL, &arena,
                                   &places, &error));
        ck_assert_int_eq(places.items->x * places.items->x + places.items->y * places.items->y, nearest);
        ck_assert_int_eq(distance2_to_nearest(&world, "lawn"), distance2_to_cell(&map, "lawn"));
        tidy();
    }
}
END_TEST

START_TEST(most_squares_with_ground_have_a_landmark)
{
    mg_world world =
        with(OVERMAP, 1,
             "'landmarks': {'kind': 'hut', 'rows': ['OOO', 'O,O'], 'on': 'thick_forest', 'spacing': 400}");
    mg_places places;
    mg_error error;
    ASSERT_OK(
        mg_world_places(&world, (mg_window){-4000, -4000, 4000, 4000, 0}, NULL, &arena, &places, &error));
    int count = 0;
    for (size_t i = 0; i < places.count; i++)
        count += places.items[i].width > 0;
    ck_assert_msg(count > 70 && count <= 100, "%d in 100 squares", count);
    tidy();
}
END_TEST

static mg_place find_only(const mg_world *world, int kind)
{
    mg_places places;
    mg_error error;
    ASSERT_OK(mg_world_nearest(world, &(mg_nearest_query){MG_SEEK_LANDMARK, kind, .limit = 2}, NULL, &arena,
                               &places, &error));
    ck_assert_uint_eq(places.count, 1);
    mg_map map = draw(world, (mg_window){places.items->x, places.items->y, 1, 1, 0}, MG_WANT_LISTS);
    ck_assert(is_named(&map, map.x, map.y, "stone") && map.landmark_count == 1);
    return *places.items;
}

START_TEST(a_unique_landmark_stands_once_whatever_the_ground)
{
    for (int seed = 0; seed < rounds(9); seed++) {
        mg_world world = with(
            seed % 3, seed,
            "'landmarks': [{'kind': 'a', 'rows': ['OOO', 'O,O'], 'unique': true, 'distance': [300, 600]},"
            " {'kind': 'b', 'rows': ['OO'], 'unique': true, 'on': 'desert'}]");
        mg_place a = find_only(&world, 0);
        uint32_t distance = mg_isqrt((uint64_t)(a.x * a.x + a.y * a.y));
        ck_assert_msg(distance >= 300 && distance <= 600, "seed %d: %u", seed, distance);
        mg_place b = find_only(&world, 1);
        mg_world plain = world_of(seed % 3, seed);
        mg_map under = draw(&plain, (mg_window){b.x, b.y, 1, 1, 0}, 0);
        ck_assert_msg(seed % 3 != CONTINENTS || *under.tiles == MG_DESERT, "seed %d", seed);
        tidy();
    }
}
END_TEST

/* A map of the far corner alone is the likeliest to be thought beyond its reach. */
START_TEST(a_unique_landmark_keeps_within_its_limit)
{
    for (int seed = 0; seed < rounds(12); seed++) {
        mg_world world = with(CONTINENTS, seed,
                              "'landmarks': {'kind': 'a', 'rows': ['OOOO', 'O,,O', 'OOOO'], 'unique': true,"
                              " 'on': 'snow', 'distance': [395, 400], 'within': 400}");
        mg_place a = find_only(&world, 0);
        ck_assert_int_le(a.x * a.x + a.y * a.y, 400 * 400);
        mg_map corner = draw(&world, (mg_window){a.x + a.width - 1, a.y + a.height - 1, 1, 1, 0}, 0);
        ck_assert_msg(is_named(&corner, corner.x, corner.y, "stone"), "seed %d", seed);
        tidy();
    }
}
END_TEST

START_TEST(the_built_in_unique_landmarks_are_in_every_world)
{
    takes_left = LONG_MAX;
    for (int seed = 0; seed < rounds(100); seed++) {
        mg_world world = world_of(seed % MG_PRESET_COUNT, seed);
        world.content = builtin_content("fantasy");
        for (int kind = 0; kind < (int)world.content->landmark_count; kind++) {
            mg_nearest_query query = {MG_SEEK_LANDMARK, kind, .limit = 2};
            mg_places places;
            mg_error error;
            if (world.content->landmarks[kind].spacing)
                continue;
            ASSERT_OK(mg_world_nearest(&world, &query, NULL, &arena, &places, &error));
            ck_assert_msg(places.count == 1, "seed %d, kind %d", seed, kind);
        }
        tidy();
    }
}
END_TEST

START_TEST(a_road_leads_from_a_landmark_to_a_city)
{
    enum { SIZE = 1400 };
    for (int seed = 0; seed < rounds(8); seed++) {
        mg_world world = with(seed % 2, seed,
                              "'landmarks': {'kind': 'a', 'rows': ['OOO', 'O,O', 'O,O'], 'unique': true, "
                              "'distance': [80, 200], 'road': true}");
        mg_place place = find_only(&world, 0);
        mg_map map = around_origin(&world, SIZE, MG_WANT_LISTS);
        regions paved = regions_of(&map, PAVED);
        bool joined = false;
        static const mg_point doors[] = {{1, -1}, {3, 1}, {1, 3}, {-1, 1}};
        for (size_t side = 0; side < MG_COUNT(doors); side++) {
            int32_t door =
                (int32_t)((place.y + doors[side].y - map.y) * SIZE + place.x + doors[side].x - map.x);
            for (size_t i = 0; KIND(map.tiles[door]) & PAVED && i < map.city_count; i++)
                joined |= paved.labels[door] ==
                          paved.labels[(map.cities[i].y - map.y) * SIZE + map.cities[i].x - map.x];
        }
        ck_assert_msg(joined, "seed %d", seed);
        tidy();
    }
}
END_TEST

START_TEST(every_failed_allocation_is_reported)
{
    mg_world world = with(OVERMAP, 1, rich);
    long allowed = 0;
    do {
        mg_map map;
        mg_error error;
        takes_left = allowed;
        mg_status status = mg_world_generate(&world, (mg_window){0, 0, 90, 90, 0}, MG_WANT_LISTS, NULL,
                                             &arena, &map, &error);
        EXPECT((status == MG_NO_MEMORY) == (takes_left < 0), "status %d at allocation %ld", status, allowed);
        tidy();
        allowed += 1 + allowed / 40;
    } while (takes_left < 0);
    takes_left = LONG_MAX;
    ck_assert_int_gt(allowed, 300);
}
END_TEST

TEST_MAIN(the_nearest_site_building_and_scatter_of_a_kind_are_the_nearest,
          any_window_agrees_with_a_larger_one_on_every_kernel, where_tests_the_integers_that_a_map_gives,
          patches_cover_their_share_at_every_zoom, an_added_entry_moves_nothing_else,
          scatter_has_its_density_and_no_id_twice, a_site_stands_only_on_its_ground,
          landmarks_are_whole_and_apart_and_listed_alike_everywhere, most_squares_with_ground_have_a_landmark,
          a_unique_landmark_stands_once_whatever_the_ground, a_unique_landmark_keeps_within_its_limit,
          the_built_in_unique_landmarks_are_in_every_world, a_road_leads_from_a_landmark_to_a_city,
          every_failed_allocation_is_reported)
