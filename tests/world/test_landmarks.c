/* A pack's landmarks, over many seeds. */
#include "noise/rect.h"
#include "packs.h"

#include <string.h>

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
START_TEST(a_quick_landmark_stands_once_and_no_farther_than_its_ring)
{
    for (int seed = 0; seed < rounds(12); seed++) {
        mg_world world = with(CONTINENTS, seed,
                              "'landmarks': {'kind': 'a', 'rows': ['OOOO', 'O,,O', 'OOOO'], 'unique': true,"
                              " 'on': 'snow', 'distance': [395, 400], 'quick': true}");
        mg_place a = find_only(&world, 0);
        ck_assert_int_le(a.x * a.x + a.y * a.y, 400 * 400);
        mg_map corner = draw(&world, (mg_window){a.x + a.width - 1, a.y + a.height - 1, 1, 1, 0}, 0);
        ck_assert_msg(is_named(&corner, corner.x, corner.y, "stone"), "seed %d", seed);
        tidy();
    }
}
END_TEST

#define HALL "'rows': ['OOOOOOOO', 'O,,,,,,O'], 'unique': true"

/* Their scopes overlap, and each window may settle them in another order. */
START_TEST(quick_landmarks_keep_apart_and_on_their_ground)
{
    enum { KINDS = 4 };
    for (int seed = 0; seed < rounds(12); seed++) {
        mg_world world = with(CONTINENTS, seed,
                              "'landmarks': [{'kind': 'a', " HALL ", 'quick': true, 'distance': [40, 70]},"
                              " {'kind': 'b', " HALL ", 'distance': [40, 70]},"
                              " {'kind': 'c', " HALL ", 'quick': true, 'distance': [40, 70]},"
                              " {'kind': 'd', " HALL ", 'quick': true, 'distance': [9000, 30000]}]");
        mg_world plain = world_of(CONTINENTS, seed);
        mg_rect boxes[KINDS];
        for (int kind = 0; kind < KINDS; kind++) {
            mg_place place = find_only(&world, kind);
            const mg_interval *ring = &world.content->landmarks[kind].distance;
            uint32_t distance = mg_isqrt((uint64_t)(place.x * place.x + place.y * place.y));
            ck_assert_msg(distance >= (uint32_t)ring->low && distance <= (uint32_t)ring->high, "seed %d",
                          seed);
            ck_assert_int_ne(*draw(&plain, (mg_window){place.x, place.y, 1, 1, 0}, 0).tiles, MG_SEA);
            boxes[kind] = (mg_rect){place.x, place.y, place.width, place.height};
            for (int other = 0; other < kind; other++)
                ck_assert_msg(!mg_rect_meets(boxes[other], boxes[kind]), "seed %d", seed);
        }
        tidy();
    }
}
END_TEST

START_TEST(the_built_in_unique_landmarks_are_in_every_world)
{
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

/* A map holds their roads by the time that it stamps them, and those must not push them aside. */
START_TEST(landmarks_with_roads_are_drawn_where_they_are_listed)
{
    enum { SIZE = 500 };
    for (int seed = 0; seed < rounds(4); seed++) {
        mg_world world =
            with(seed % 2, seed,
                 "'landmarks': {'kind': 'inn', 'rows': ['OOO', 'O,O'], 'spacing': 100, 'road': true}");
        mg_map map = around_origin(&world, SIZE, MG_WANT_LISTS);
        mg_places places;
        mg_error error;
        ASSERT_OK(
            mg_world_places(&world, (mg_window){map.x, map.y, SIZE, SIZE, 0}, NULL, &arena, &places, &error));
        size_t built = map.city_count + map.site_count;
        ck_assert(map.landmark_count > 5 && places.count == built + map.landmark_count);
        for (const mg_place *inn = places.items + built; inn < places.items + places.count; inn++)
            EXPECT(is_named(&map, inn->x, inn->y, "stone"), "seed %d: %s is not there", seed, inn->id);
        ck_assert(sum_places(places.items + built, map.landmark_count, &map) ==
                  sum_places(map.landmarks, map.landmark_count, &map));
        tidy();
    }
}
END_TEST

TEST_MAIN(landmarks_are_whole_and_apart_and_listed_alike_everywhere, most_squares_with_ground_have_a_landmark,
          a_unique_landmark_stands_once_whatever_the_ground,
          a_quick_landmark_stands_once_and_no_farther_than_its_ring,
          quick_landmarks_keep_apart_and_on_their_ground, the_built_in_unique_landmarks_are_in_every_world,
          a_road_leads_from_a_landmark_to_a_city, landmarks_with_roads_are_drawn_where_they_are_listed)
