#include "world/features/cities.h"
#include "worlds.h"

#include <string.h>

#define BUILT (KIND(MG_HOUSE) | KIND(MG_SHOP) | KIND(MG_PARK))

START_TEST(the_origin_is_a_city_on_dry_land)
{
    mg_rng rng = {1};
    for (int i = 0; i < 900; i++) {
        bool preset = i < 600;
        mg_world world = preset ? world_of(i % MG_PRESET_COUNT, i) : random_world(&rng);
        mg_map map = draw(&world, (mg_window){0, 0, 1, 1, 0}, MG_WANT_LISTS);
        EXPECT(map.city_count == 1 && map.legend->entries[map.tiles[0]].groups & MG_GROUP_PATH,
               "case %d: tile %d", i, map.tiles[0]);
        tidy();
    }
}
END_TEST

static void check_cities(const mg_map *map, int seed)
{
    for (const mg_place *city = map->cities; city < map->cities + map->city_count; city++) {
        uint8_t centre = map->tiles[(city->y - map->y) * map->width + city->x - map->x];
        EXPECT(map->legend->entries[centre].groups & MG_GROUP_PATH, "seed %d: %s is not on a road", seed,
               city->name);
        EXPECT(city->size >= 3 && city->size <= MG_CITY_MAX_SIZE, "seed %d: %s has size %d", seed, city->name,
               city->size);
        for (const mg_place *other = map->cities; other < city; other++)
            EXPECT(MG_MAX(llabs(city->x - other->x), llabs(city->y - other->y)) >
                       mg_city_reach(city->size) + mg_city_reach(other->size),
                   "seed %d: %s overlaps %s", seed, city->name, other->name);
    }
}

/* test_city_plans.c checks each of them. */
static int32_t cells_of_buildings(const mg_map *map)
{
    int32_t covered = 0;
    for (const mg_building *b = map->buildings; b && b < map->buildings + map->building_count; b++)
        covered += b->width * b->height;
    return covered;
}

START_TEST(cities_are_whole_and_apart_near_and_far)
{
    for (int seed = 0; seed < 18; seed++) {
        mg_world world = world_of(seed % MG_PRESET_COUNT, seed);
        int64_t corner = seed % MG_PRESET_COUNT == OVERMAP && seed % 2 ? 2000000000LL * MG_CHUNK_SIZE : -400;
        mg_map map = draw(&world, (mg_window){corner, corner, 800, 800, 0}, MG_WANT_LISTS);
        check_cities(&map, seed);
        ck_assert_double_gt(cells_of_buildings(&map), 0.95 * share_of(&map, BUILT) * 800 * 800);
        tidy();
    }
}
END_TEST

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const mg_place *)a)->name, ((const mg_place *)b)->name);
}

START_TEST(names_seldom_repeat_and_sites_stand_where_listed)
{
    mg_world world = world_of(CONTINENTS, 5);
    mg_map map = around_origin(&world, 2048, MG_WANT_LISTS);
    ck_assert_uint_gt(map.site_count, 10);
    for (const mg_place *site = map.sites; site < map.sites + map.site_count; site++) {
        ck_assert(is(&map, site->x - map.x, site->y - map.y, KIND(MG_SITE)));
        ck_assert_ptr_eq(strstr(site->level, "algo="), site->level);
    }
    ck_assert_double_eq_tol(share_of(&map, KIND(MG_SITE)) * 2048 * 2048, map.site_count, 0.1);

    mg_places places;
    mg_error error;
    ASSERT_OK(
        mg_world_places(&world, (mg_window){-4000, -4000, 8000, 8000, 0}, NULL, &arena, &places, &error));
    ck_assert_uint_gt(places.count, 300);
    qsort(places.items, places.count, sizeof(mg_place), compare_names);
    size_t repeats = 0;
    for (size_t i = 1; i < places.count; i++)
        repeats += compare_names(&places.items[i - 1], &places.items[i]) == 0;
    ck_assert_uint_lt(repeats, places.count / 50);
    tidy();
}
END_TEST

TEST_MAIN(the_origin_is_a_city_on_dry_land, cities_are_whole_and_apart_near_and_far,
          names_seldom_repeat_and_sites_stand_where_listed)
