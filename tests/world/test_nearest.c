#include "worlds.h"

#include <string.h>

static mg_places nearest(const mg_world *world, int kind, int64_t x, int64_t y, int32_t limit)
{
    mg_places places;
    mg_error error;
    ASSERT_OK(mg_world_nearest(world, kind, x, y, limit, NULL, &arena, &places, &error));
    return places;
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
        mg_places found = nearest(&world, cities ? MG_SEEK_CITY : MG_SITE, x, y, LIMIT);
        ck_assert_uint_eq(found.count, LIMIT);
        mg_places all;
        mg_error error;
        ASSERT_OK(mg_world_places(&world, (mg_window){-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS, 0}, NULL,
                                  &arena, &all, &error));
        for (size_t rank = 0; rank < LIMIT; rank++) {
            size_t nearer = 0;
            bool listed = false;
            for (const mg_place *place = all.items; place < all.items + all.count; place++) {
                nearer += (place->size > 0) == cities &&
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
    for (int seed = 0; seed < 10; seed++) {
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
    const int kinds[] = {MG_SEEK_CITY, MG_ROAD, MG_FOREST};
    for (size_t i = 0; i < MG_COUNT(kinds); i++) {
        mg_places found = nearest(&world, kinds[i], MG_WORLD_MAX, MG_WORLD_MIN, 20);
        ck_assert_uint_eq(found.count, 20);
        for (size_t j = 0; j < found.count; j++)
            ck_assert(found.items[j].x <= MG_WORLD_MAX && found.items[j].y >= MG_WORLD_MIN);
    }
    tidy();
}
END_TEST

TEST_MAIN(streets_and_bridges_are_found_whatever_overviews_leave_out, cities_and_sites_are_exact,
          every_terrain_is_found_from_the_origin, what_is_not_there_is_not_found,
          nothing_is_found_past_the_edge_of_the_world)
