/* Routes, against a plain search of the map. */
#include "map/tile.h"
#include "world/query/route.h"
#include "worlds.h"

#include <string.h>

enum { SIZE = 1100, UNREACHED = -1 };

static bool is_walkable(const mg_map *map, int32_t cell)
{
    return map->legend->entries[map->tiles[cell]].movement & MG_GROUND_LAYER;
}

static bool is_road(const mg_map *map, int32_t cell)
{
    return map->tiles[cell] == MG_ROAD || map->tiles[cell] == MG_BRIDGE;
}

/* The steps from one cell to every other, through those that pass a test. */
static int32_t *steps_from(const mg_map *map, int32_t start, bool (*passes)(const mg_map *, int32_t))
{
    int32_t size = map->width * map->height;
    int32_t *steps = memset(MG_TAKE(&arena, int32_t, size), UNREACHED, sizeof(int32_t) * (size_t)size);
    int32_t *queue = MG_TAKE(&arena, int32_t, size);
    int32_t count = 0;
    steps[queue[count++] = start] = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t at = queue[i];
        int32_t x = at % map->width;
        const int32_t next[] = {x > 0 ? at - 1 : -1, x + 1 < map->width ? at + 1 : -1, at - map->width,
                                at + map->width};
        for (size_t j = 0; j < MG_COUNT(next); j++)
            if (next[j] >= 0 && next[j] < size && steps[next[j]] == UNREACHED && passes(map, next[j]))
                steps[queue[count++] = next[j]] = steps[at] + 1;
    }
    return steps;
}

static mg_location location_of(const mg_map *map, int32_t cell)
{
    return (mg_location){map->x + cell % map->width, map->y + cell / map->width};
}

static int32_t random_cell(const mg_map *map, mg_rng *rng, bool (*passes)(const mg_map *, int32_t))
{
    int32_t cell;
    do
        cell = mg_rng_below(rng, map->width * map->height);
    while (!passes(map, cell));
    return cell;
}

static mg_journey walk(const mg_world *world, const mg_map *map, mg_trip trip)
{
    mg_journey journey;
    mg_error error;
    EXPECT(mg_world_route(world, trip, NULL, &arena, &journey, &error) == MG_OK,
           "seed %d, %lld,%lld to %lld,%lld: %s", (int)world->seed, (long long)trip.from.x,
           (long long)trip.from.y, (long long)trip.to.x, (long long)trip.to.y, error.detail);
    const mg_location *path = journey.path;
    ck_assert(memcmp(path, &trip.from, sizeof *path) == 0 &&
              memcmp(path + journey.length, &trip.to, sizeof *path) == 0);
    for (size_t i = 1; i <= journey.length; i++) {
        int64_t x = path[i].x - map->x;
        int64_t y = path[i].y - map->y;
        EXPECT(llabs(path[i].x - path[i - 1].x) + llabs(path[i].y - path[i - 1].y) == 1, "seed %d: a jump",
               (int)world->seed);
        EXPECT(MG_MIN(x, y) < 0 || x >= map->width || y >= map->height ||
                   is_walkable(map, (int32_t)(y * map->width + x)),
               "seed %d: step %zu cannot be walked", (int)world->seed, i);
    }
    ck_assert(journey.cost >= (int64_t)journey.length && journey.cost <= 4 * (int64_t)journey.length);
    return journey;
}

static mg_map map_of(const mg_world *world, int seed)
{
    bool far = !world->settings[MG_SET_SEA] && seed % 2;
    int64_t corner = far ? 2000000000LL * MG_CHUNK_SIZE : -SIZE / 2;
    return draw(world, (mg_window){corner, -corner - (far ? 0 : SIZE), SIZE, SIZE, 0}, 0);
}

START_TEST(a_route_is_at_most_a_fifth_longer_than_the_way_by_road)
{
    mg_rng rng = {1};
    int routed = 0;
    for (int seed = 0; seed < 10; seed++) {
        mg_world world = world_of(seed % MG_PRESET_COUNT, (uint64_t)seed);
        mg_map map = map_of(&world, seed);
        int32_t start = random_cell(&map, &rng, is_road);
        const int32_t *by_road = steps_from(&map, start, is_road);
        for (int i = 0; i < 10; i++) {
            int32_t goal = random_cell(&map, &rng, is_road);
            if (by_road[goal] == UNREACHED)
                continue;
            mg_journey journey =
                walk(&world, &map, (mg_trip){location_of(&map, start), location_of(&map, goal), false});
            EXPECT(5 * (int64_t)journey.length <= 6 * by_road[goal],
                   "seed %d, cell %d to %d: %zu steps, and %d by road", seed, start, goal, journey.length,
                   by_road[goal]);
            routed++;
        }
        tidy();
    }
    ck_assert_int_gt(routed, 60);
}
END_TEST

START_TEST(cells_that_are_joined_by_land_have_a_route)
{
    mg_rng rng = {2};
    int routed = 0;
    for (int seed = 0; seed < 10; seed++) {
        mg_world world = world_of(seed % MG_PRESET_COUNT, (uint64_t)seed);
        world.settings[MG_SET_ROADS] = seed != 0;
        mg_map map = map_of(&world, seed);
        int32_t start = random_cell(&map, &rng, is_walkable);
        const int32_t *on_foot = steps_from(&map, start, is_walkable);
        for (int i = 0; i < 6; i++) {
            int32_t goal = i > 0 ? random_cell(&map, &rng, is_walkable) : start;
            if (on_foot[goal] == UNREACHED)
                continue;
            mg_journey journey =
                walk(&world, &map, (mg_trip){location_of(&map, start), location_of(&map, goal), i == 1});
            EXPECT((int64_t)journey.length <= 3 * on_foot[goal], "seed %d: %zu steps, and %d on foot", seed,
                   journey.length, on_foot[goal]);
            routed++;
        }
        tidy();
    }
    ck_assert_int_gt(routed, 35);
}
END_TEST

START_TEST(a_long_route_keeps_to_the_roads_and_lists_its_cities_in_order)
{
    mg_world world = world_of(OVERMAP, 3);
    mg_places cities;
    mg_error error;
    ASSERT_OK(mg_world_places(&world, (mg_window){11000, 14000, 400, 400, 0}, NULL, &arena, &cities, &error));
    mg_map home = around_origin(&world, 300, 0);
    mg_journey journey = walk(&world, &home, (mg_trip){{0, 0}, {cities.items->x, cities.items->y}, false});
    ck_assert_int_lt(journey.cost, (int64_t)journey.length * 21 / 20);
    ck_assert_uint_lt(journey.length, 25000 * 3 / 2);
    ck_assert_uint_gt(journey.via_count, 200);
    ck_assert_str_eq(journey.via[0].id, "c0_0");
    ck_assert_str_eq(journey.via[journey.via_count - 1].id, cities.items->id);
    size_t at = 0;
    for (const mg_place *place = journey.via; place < journey.via + journey.via_count; place++) {
        int32_t reach = place->size * 5 / 4 + 4;
        while (at <= journey.length &&
               MG_MAX(llabs(journey.path[at].x - place->x), llabs(journey.path[at].y - place->y)) > reach)
            at++;
        EXPECT(at <= journey.length, "%s is not on the rest of the route", place->id);
        at -= MG_MIN(at, 6);
    }
    tidy();
}
END_TEST

/* It must leave many dead ends behind before its chunks are spent. */
START_TEST(a_route_finds_its_way_round_a_range_without_roads)
{
    mg_world world = world_of(CONTINENTS, 16829298437631883198U);
    mg_map land = draw(&world, (mg_window){388, -2700, 2048, 2048, 0}, 0);
    mg_journey journey = walk(&world, &land, (mg_trip){{388, -1799}, {2539, -1711}, false});
    ck_assert_int_gt(journey.cost, (int64_t)journey.length * 3 / 2);
    tidy();
}
END_TEST

static void expect_refusal(const mg_world *world, mg_trip trip, const char *words)
{
    mg_journey journey;
    mg_error error;
    ck_assert_int_eq(mg_world_route(world, trip, NULL, &arena, &journey, &error), MG_IMPOSSIBLE);
    EXPECT(strstr(error.detail, words), "%s", error.detail);
}

START_TEST(a_refusal_says_why)
{
    mg_world world = world_of(ARCHIPELAGO, 2);
    mg_map map = around_origin(&world, SIZE, 0);
    regions lands = regions_of(&map, ~(STILL_WATER | KIND(MG_RIVER)));
    int32_t islet = 0;
    while (!is_walkable(&map, islet) || lands.items[lands.labels[islet]].on_rim ||
           lands.items[lands.labels[islet]].cells[MG_ROAD])
        islet++;
    mg_location sea =
        location_of(&map, (int32_t)((uint8_t *)memchr(map.tiles, MG_SEA, SIZE * SIZE) - map.tiles));
    expect_refusal(&world, (mg_trip){sea, {0, 0}, false}, "from is not walkable");
    expect_refusal(&world, (mg_trip){{0, 0}, sea, false}, "is sea");
    expect_refusal(&world, (mg_trip){{0, 0}, location_of(&map, islet), false}, "is cut off");
    expect_refusal(&world, (mg_trip){location_of(&map, islet), {0, 0}, true}, "is cut off");
    /* A strait parts two great lands. */
    world = world_of(CONTINENTS, 1);
    expect_refusal(&world, (mg_trip){{0, 0}, {1500, 900}, false}, "within 2000 cells");
    /* Open sea is seen without a search, which would give up. */
    world = world_of(ARCHIPELAGO, 45);
    expect_refusal(&world, (mg_trip){{0, 0}, {-1800, -870}, false}, "there is no way within");
    tidy();
}
END_TEST

TEST_MAIN(a_route_finds_its_way_round_a_range_without_roads,
          a_route_is_at_most_a_fifth_longer_than_the_way_by_road, cells_that_are_joined_by_land_have_a_route,
          a_long_route_keeps_to_the_roads_and_lists_its_cities_in_order, a_refusal_says_why)
