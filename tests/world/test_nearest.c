#include "worlds.h"

#include <string.h>

enum { CITY = -1 };

static mg_places seek(const mg_world *world, int kind, mg_nearest_query query)
{
    mg_places places;
    mg_error error;
    mg_nearest_kind(world, kind == CITY ? world->content->legend.count : (size_t)kind, &query);
    ASSERT_OK(mg_world_nearest(world, &query, NULL, &arena, &places, &error));
    return places;
}

static mg_places nearest(const mg_world *world, int kind, int64_t x, int64_t y, int32_t limit)
{
    return seek(world, kind, (mg_nearest_query){.x = x, .y = y, .limit = limit});
}

static int64_t distance2(const mg_place *place, int64_t x, int64_t y)
{
    return (place->x - x) * (place->x - x) + (place->y - y) * (place->y - y);
}

START_TEST(cities_and_sites_are_exact)
{
    enum { LIMIT = 3, RADIUS = 4500 };
    mg_rng rng = {1};
    for (int seed = 0; seed < 12; seed++) {
        mg_world world = world_of(seed % MG_PRESET_COUNT, seed);
        int64_t x = mg_rng_between(&rng, -400, 400);
        int64_t y = mg_rng_between(&rng, -400, 400);
        bool cities = seed % 2;
        mg_places found = nearest(&world, cities ? CITY : MG_SITE, x, y, LIMIT);
        ck_assert_uint_eq(found.count, LIMIT);
        mg_places all;
        mg_error error;
        ASSERT_OK(mg_world_places(&world, (mg_window){-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS, 0}, NULL,
                                  &arena, &all, &error));
        for (size_t rank = 0; rank < LIMIT; rank++) {
            size_t nearer = 0;
            bool listed = false;
            for (const mg_place *place = all.items; place < all.items + all.count; place++) {
                nearer += !place->width && (place->size > 0) == cities &&
                          distance2(place, x, y) < distance2(&found.items[rank], x, y);
                listed |= distance2(place, found.items[rank].x, found.items[rank].y) == 0 &&
                          strcmp(place->name, found.items[rank].name) == 0;
            }
            ck_assert(listed && nearer == rank);
        }
        tidy();
    }
}
END_TEST

START_TEST(every_terrain_is_found_from_the_origin)
{
    for (int seed = 0; seed < 5; seed++) {
        mg_world world = world_of(CONTINENTS, seed);
        for (int kind = 0; kind < MG_TERRAIN_COUNT; kind++) {
            mg_places found = nearest(&world, kind, 0, 0, 1);
            ck_assert_msg(found.count == 1, "seed %d: no %s", seed, mg_world_legend.entries[kind].name);
            ck_assert_int_eq(draw(&world, (mg_window){found.items->x, found.items->y, 1, 1, 0}, 0).tiles[0],
                             kind);
            tidy();
        }
    }
}
END_TEST

enum { TRUE_RADIUS = 1000, PATCH_CELLS = 1000 };

/* For each terrain, the square of the distance to its nearest cell, and to its PATCH_CELLS-th. */
typedef struct {
    int64_t first[UINT8_MAX + 1], patch[UINT8_MAX + 1];
} truth;

static truth count_cells(const mg_world *world, mg_nearest_query query)
{
    mg_map map = draw(world,
                      (mg_window){query.x - TRUE_RADIUS, query.y - TRUE_RADIUS, 2 * TRUE_RADIUS + 1,
                                  2 * TRUE_RADIUS + 1, 0},
                      0);
    int32_t(*rings)[TRUE_RADIUS + 1] =
        (void *)MG_ZEROED(&arena, int32_t, (UINT8_MAX + 1) * (TRUE_RADIUS + 1));
    truth found;
    for (int id = 0; id <= UINT8_MAX; id++)
        found.first[id] = found.patch[id] = INT64_MAX;
    for (int32_t y = -TRUE_RADIUS, i = 0; y <= TRUE_RADIUS; y++) {
        int32_t ring = 2 * TRUE_RADIUS;
        for (int32_t x = -TRUE_RADIUS; x <= TRUE_RADIUS; x++, i++) {
            int32_t square = x * x + y * y;
            while (ring * ring > square)
                ring--;
            ring += (ring + 1) * (ring + 1) <= square;
            if (ring > TRUE_RADIUS || square < query.min_distance * query.min_distance)
                continue;
            found.first[map.tiles[i]] = MG_MIN(found.first[map.tiles[i]], square);
            rings[map.tiles[i]][ring]++;
        }
    }
    for (int id = 0; id <= UINT8_MAX; id++)
        for (int32_t ring = 0, cells = 0; ring <= TRUE_RADIUS && cells < PATCH_CELLS; ring++)
            if ((cells += rings[id][ring]) >= PATCH_CELLS)
                found.patch[id] = ring * ring;
    return found;
}

START_TEST(terrains_are_exact_nearby_and_within_a_quarter_beyond)
{
    mg_rng rng = {2};
    int beyond = 0;
    for (int seed = 0; seed < rounds(10); seed++) {
        mg_world world = world_of(seed % MG_PRESET_COUNT, seed);
        mg_nearest_query query = {.limit = 1, .min_distance = seed % 3 * 300, .radius = 4000};
        query.x = mg_rng_between(&rng, -2000, 2000);
        query.y = mg_rng_between(&rng, -2000, 2000);
        truth is_at = count_cells(&world, query);
        for (int kind = 0; kind < (int)world.content->legend.count; kind++) {
            bool exact = is_at.first[kind] <= MG_NEAREST_EXACT * MG_NEAREST_EXACT;
            if (kind == MG_SITE || (!exact && is_at.patch[kind] == INT64_MAX))
                continue;
            mg_places found = seek(&world, kind, query);
            int64_t square = found.count ? distance2(found.items, query.x, query.y) : INT32_MAX;
            EXPECT(exact ? square == is_at.first[kind]
                         : square >= is_at.first[kind] && square * 16 <= is_at.patch[kind] * 25,
                   "seed %d: %s is found %d cells away, and is %d", seed,
                   world.content->legend.entries[kind].name, (int)mg_isqrt((uint64_t)square),
                   (int)mg_isqrt((uint64_t)is_at.first[kind]));
            beyond += !exact;
        }
        tidy();
    }
    ck_assert_int_gt(beyond, 8);
}
END_TEST

START_TEST(a_small_patch_nearby_is_not_passed_over)
{
    mg_world world = world_of(CONTINENTS, 15);
    ck_assert_int_le(distance2(nearest(&world, MG_TUNDRA, -2445, -1774, 1).items, -2445, -1774), 133 * 133);
    tidy();
}
END_TEST

START_TEST(the_island_is_found_from_far_out_at_sea)
{
    const int kinds[] = {MG_FIELD, MG_BEACH, MG_RIVER, MG_HILLS};
    for (int seed = 0; seed < 8; seed++) {
        mg_world world = world_of(ISLAND, seed);
        mg_places found = nearest(&world, kinds[seed % 4], 3000 << seed % 6, -2000 * seed, 1);
        EXPECT(found.count == 1 && distance2(found.items, 0, 0) < 3000 * 3000, "seed %d", seed);
        tidy();
    }
}
END_TEST

START_TEST(streets_and_bridges_are_found_whatever_overviews_leave_out)
{
    mg_world world = world_of(CONTINENTS, 1);
    world.settings[MG_SET_ROADS] = false;
    world.settings[MG_SET_CITY_DENSITY] = 0;
    ck_assert_uint_eq(nearest(&world, MG_ROAD, 500, 500, 1).count, 1);

    world = world_of(OVERMAP, 1);
    world.settings[MG_SET_TRAILS] = false;
    world.settings[MG_SET_CITY_SPACING] = (int32_t)mg_world_params[MG_SET_CITY_SPACING].min;
    world.settings[MG_SET_RIVER_DENSITY] = 5;
    ck_assert_uint_eq(nearest(&world, MG_BRIDGE, 500, 500, 100).count, 100);
    tidy();
}
END_TEST

START_TEST(what_is_not_there_is_not_found)
{
    mg_world world = world_of(OVERMAP, 1);
    ck_assert_uint_eq(nearest(&world, MG_SEA, 0, 0, 5).count, 0);
    world.settings[MG_SET_SITE_DENSITY] = 0;
    ck_assert_uint_eq(nearest(&world, MG_SITE, 0, 0, 5).count, 0);
    tidy();
}
END_TEST

START_TEST(nothing_is_found_past_the_edge_of_the_world)
{
    mg_world world = world_of(OVERMAP, 1);
    const int kinds[] = {CITY, MG_ROAD, MG_FOREST};
    for (size_t i = 0; i < MG_COUNT(kinds); i++) {
        mg_places found = nearest(&world, kinds[i], MG_WORLD_MAX, MG_WORLD_MIN, 20);
        ck_assert_uint_eq(found.count, 20);
        for (size_t j = 0; j < found.count; j++)
            ck_assert(found.items[j].x <= MG_WORLD_MAX && found.items[j].y >= MG_WORLD_MIN);
    }
    tidy();
}
END_TEST

TEST_MAIN(terrains_are_exact_nearby_and_within_a_quarter_beyond, a_small_patch_nearby_is_not_passed_over,
          the_island_is_found_from_far_out_at_sea, streets_and_bridges_are_found_whatever_overviews_leave_out,
          cities_and_sites_are_exact, every_terrain_is_found_from_the_origin, what_is_not_there_is_not_found,
          nothing_is_found_past_the_edge_of_the_world)
