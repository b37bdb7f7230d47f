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
    for (const mg_building *b = map->buildings; b < map->buildings + map->building_count; b++)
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

static int links_of(const mg_map *map, int32_t x, int32_t y, uint32_t kinds)
{
    return is(map, x - 1, y, kinds) + is(map, x + 1, y, kinds) + is(map, x, y - 1, kinds) +
           is(map, x, y + 1, kinds);
}

static bool is_in_a_city(const mg_map *map, int32_t x, int32_t y)
{
    for (const mg_place *city = map->cities; city < map->cities + map->city_count; city++)
        if (MG_MAX(llabs(city->x - map->x - x), llabs(city->y - map->y - y)) <= mg_city_reach(city->size) + 5)
            return true;
    return false;
}

START_TEST(roads_end_only_in_cities_and_never_in_water)
{
    enum { RIM = 60 }; /* Past the reach of any city whose centre is off the map. */
    int cities = 0;
    int alone = 0;
    for (int seed = 0; seed < 24; seed++) {
        mg_world world = world_of(seed % 6 ? CONTINENTS : OVERMAP, seed);
        mg_map map = around_origin(&world, 1200, MG_WANT_LISTS);
        for (int32_t y = RIM; y < map.height - RIM; y++) {
            for (int32_t x = RIM; x < map.width - RIM; x++) {
                if (is(&map, x, y, KIND(MG_ROAD)) && links_of(&map, x, y, PAVED) < 2)
                    EXPECT(is_in_a_city(&map, x, y), "seed %d: a road ends at %d,%d", seed, x, y);
                if (is(&map, x, y, KIND(MG_BRIDGE)))
                    EXPECT(links_of(&map, x, y, PAVED | KIND(MG_TRAIL)) >= 2,
                           "seed %d: a bridge ends at %d,%d", seed, x, y);
                if (is(&map, x, y, PAVED))
                    EXPECT(!(is(&map, x - 1, y, KIND(MG_SEA)) && is(&map, x + 1, y, KIND(MG_SEA))),
                           "seed %d: a road at sea", seed);
            }
        }
        regions networks = regions_of(&map, PAVED);
        int *served = MG_ZEROED(&arena, int, networks.count);
        for (int pass = 0; pass < 2; pass++) {
            for (const mg_place *city = map.cities; city < map.cities + map.city_count; city++) {
                int32_t label = networks.labels[(city->y - map.y) * map.width + city->x - map.x];
                served[label] += pass == 0;
                alone += pass == 1 && served[label] == 1 && !networks.items[label].on_rim &&
                         world.settings[MG_SET_SEA];
                cities += pass == 1 && world.settings[MG_SET_SEA];
            }
        }
        tidy();
    }
    ck_assert_msg(alone * 30 < cities, "%d of %d cities have no road", alone, cities);
}
END_TEST

/* Those over the great rivers of `overmap` can be longer. */
START_TEST(bridges_are_short)
{
    int bridges = 0;
    for (int seed = 1000; seed < 1016; seed++) {
        mg_world world = world_of(seed % 4 == 1 ? ARCHIPELAGO : CONTINENTS, seed);
        mg_map map = around_origin(&world, 1400, 0);
        regions spans = regions_of(&map, KIND(MG_BRIDGE));
        for (int32_t i = 1; i < spans.count; i++, bridges++)
            EXPECT(spans.items[i].cells[MG_BRIDGE] <= 40, "seed %d: a bridge of %d cells", seed,
                   spans.items[i].cells[MG_BRIDGE]);
        tidy();
    }
    ck_assert_int_gt(bridges, 300);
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

TEST_MAIN(bridges_are_short, the_origin_is_a_city_on_dry_land, cities_are_whole_and_apart_near_and_far,
          roads_end_only_in_cities_and_never_in_water, names_seldom_repeat_and_sites_stand_where_listed)
