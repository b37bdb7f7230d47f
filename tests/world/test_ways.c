/* Roads, trails and bridges. */
#include "world/features/cities.h"
#include "world/query/ways.h"
#include "worlds.h"

#include <string.h>

#define WAY (PAVED | KIND(MG_TRAIL) | KIND(MG_SITE))
#define WATER (STILL_WATER | KIND(MG_RIVER))

enum { SIZE = 1100, RIM = 60 };

/* Mostly the presets with few cities, which need more ground for the same number. */
static mg_world sample_world(int seed)
{
    static const int presets[] = {CONTINENTS, ARCHIPELAGO, CONTINENTS, ARCHIPELAGO, CONTINENTS, OVERMAP};
    return world_of(presets[seed % MG_COUNT(presets)], (uint64_t)seed);
}

static bool is_in(const mg_map *map, int32_t x, int32_t y, uint32_t kinds)
{
    return x >= 0 && y >= 0 && x < map->width && y < map->height &&
           map->tiles[y * map->width + x] < MG_TERRAIN_COUNT && is(map, x, y, kinds);
}

static mg_way_lines ways_in(const mg_world *world, mg_window window)
{
    mg_way_lines lines;
    mg_error error;
    ASSERT_OK(mg_world_whole_ways(world, window, NULL, &arena, &lines, &error));
    return lines;
}

static mg_window window_of(const mg_map *map)
{
    return (mg_window){map->x, map->y, map->width, map->height, 0};
}

static mg_point cell_on(const mg_map *map, const mg_way_line *way, size_t index)
{
    return (mg_point){(int32_t)((way->points[index].x >> 4) - map->x),
                      (int32_t)((way->points[index].y >> 4) - map->y)};
}

static bool is_on_map(const mg_map *map, mg_point at, int32_t rim)
{
    return MG_MIN(at.x, at.y) >= rim && at.x < map->width - rim && at.y < map->height - rim;
}

/* For each cell, how many ways use it. */
static uint8_t *count_uses(const mg_map *map, mg_way_lines ways)
{
    uint8_t *uses = MG_ZEROED(&arena, uint8_t, map->width * map->height);
    for (const mg_way_line *way = ways.items; way < ways.items + ways.count; way++)
        for (size_t i = 0; i < way->count; i++)
            if (is_on_map(map, cell_on(map, way, i), 0))
                uses[cell_on(map, way, i).y * map->width + cell_on(map, way, i).x]++;
    return uses;
}

static bool is_near_a_city(const mg_map *map, int32_t x, int32_t y)
{
    for (const mg_place *city = map->cities; city < map->cities + map->city_count; city++)
        if (MG_MAX(llabs(city->x - map->x - x), llabs(city->y - map->y - y)) <= mg_city_reach(city->size))
            return true;
    return false;
}

static bool is_near_a_site(const mg_map *map, int32_t x, int32_t y)
{
    for (int32_t i = 0; i < 9; i++)
        if (is_in(map, x + i % 3 - 1, y + i / 3 - 1, KIND(MG_SITE)))
            return true;
    return false;
}

START_TEST(the_listed_ways_are_those_of_the_map)
{
    size_t listed = 0;
    for (int seed = 0; seed < 12; seed++) {
        mg_world world = seed < 10 ? sample_world(seed) : world_of(REALMS, (uint64_t)seed);
        world.generation = seed == 2 ? MG_GENERATION_1 : world.generation;
        int64_t corner = seed == 5 ? 2000000000LL * MG_CHUNK_SIZE : -400;
        mg_map map = draw(&world, (mg_window){corner, corner, 800, 800, 0}, MG_WANT_LISTS);
        mg_way_lines ways = ways_in(&world, window_of(&map));
        for (const mg_way_line *way = ways.items; way < ways.items + ways.count; way++, listed++) {
            for (size_t i = 1; i < way->count; i++) {
                mg_point at = cell_on(&map, way, i);
                mg_point last = cell_on(&map, way, i - 1);
                EXPECT(abs(at.x - last.x) + abs(at.y - last.y) == 1, "seed %d: %s jumps", seed, way->id);
                EXPECT(i < 2 || world.generation == MG_GENERATION_1 ||
                           memcmp(&way->points[i], &way->points[i - 2], sizeof *way->points) != 0,
                       "seed %d: %s steps back", seed, way->id);
                EXPECT(!is_on_map(&map, at, 0) || is_in(&map, at.x, at.y, WAY) ||
                           map.legend->entries[map.tiles[at.y * map.width + at.x]].groups &
                               map.legend->entries[MG_TRAIL].groups,
                       "seed %d: %s leaves the road at %d,%d", seed, way->id, at.x, at.y);
            }
        }
        const uint8_t *uses = count_uses(&map, ways);
        for (int32_t y = RIM; seed < 10 && y < map.height - RIM; y++)
            for (int32_t x = RIM; x < map.width - RIM; x++)
                if (is(&map, x, y, PAVED | KIND(MG_TRAIL)) && !uses[y * map.width + x])
                    EXPECT(is_near_a_city(&map, x, y) || is_near_a_site(&map, x, y),
                           "seed %d: %d,%d is not listed", seed, x, y);
        tidy();
    }
    ck_assert_uint_gt(listed, 500);
}
END_TEST

/* The smallest windows are the likeliest to miss something that a way depends on. */
START_TEST(a_way_is_the_same_through_every_window)
{
    mg_rng rng = {7};
    int compared = 0;
    for (int round = 0; round < 16; round++) {
        mg_world world = round % 2 ? random_world(&rng) : sample_world(round / 2);
        mg_map map = around_origin(&world, 500, 0);
        mg_way_lines ways = ways_in(&world, window_of(&map));
        for (int i = 0; ways.count > 0 && i < 60; i++) {
            const mg_way_line *way = &ways.items[mg_rng_below(&rng, (int32_t)ways.count)];
            mg_point at = cell_on(&map, way, (size_t)mg_rng_below(&rng, (int32_t)way->count));
            if (!is_on_map(&map, at, 4))
                continue;
            mg_arena_mark mark = mg_arena_here(&arena);
            mg_map part = draw(&world, (mg_window){map.x + at.x - 3, map.y + at.y - 3, 7, 7, 0}, 0);
            for (int32_t y = 0; y < 7; y++)
                EXPECT(memcmp(part.tiles + y * 7, map.tiles + (at.y - 3 + y) * map.width + at.x - 3, 7) == 0,
                       "round %d: a seam at %d,%d", round, at.x, at.y);
            mg_way_lines near = i % 10 ? (mg_way_lines){0}
                                       : ways_in(&world, (mg_window){map.x + at.x, map.y + at.y, 1, 1, 0});
            int found = 0;
            for (size_t j = 0; j < near.count; j++)
                found += strcmp(near.items[j].id, way->id) == 0 && near.items[j].count == way->count &&
                         memcmp(near.items[j].points, way->points, way->count * sizeof *way->points) == 0;
            EXPECT(found == (i % 10 == 0), "round %d: %s differs", round, way->id);
            mg_arena_rewind(&arena, mark);
            compared++;
        }
        tidy();
    }
    ck_assert_int_gt(compared, 500);
}
END_TEST

static bool has_way_to_a_city(mg_way_lines ways, const mg_place *place)
{
    for (const mg_way_line *way = ways.items; way < ways.items + ways.count; way++)
        if ((strcmp(way->from, place->id) == 0 && way->to[0] == 'c') ||
            (strcmp(way->to, place->id) == 0 && way->from[0] == 'c'))
            return true;
    return false;
}

/* Whether a straight line over land leads to a city. */
static bool sees_a_city(const mg_map *map, const mg_place *place, int32_t reach)
{
    for (const mg_place *city = map->cities; city < map->cities + map->city_count; city++) {
        int64_t dx = city->x - place->x;
        int64_t dy = city->y - place->y;
        bool seen = city != place && dx * dx + dy * dy < reach * reach;
        for (int32_t i = 0; seen && i < reach; i++)
            seen = !is(map, (int32_t)(place->x - map->x + dx * i / reach),
                       (int32_t)(place->y - map->y + dy * i / reach), STILL_WATER);
        if (seen)
            return true;
    }
    return false;
}

static void check_trails_stay_outside(const mg_map *map, const mg_place *city, int seed)
{
    for (int32_t dy = -city->size; dy <= city->size; dy++)
        for (int32_t dx = -city->size; dx <= city->size; dx++)
            EXPECT(dx * dx + dy * dy > city->size * city->size ||
                       !is_in(map, (int32_t)(city->x - map->x) + dx, (int32_t)(city->y - map->y) + dy,
                              KIND(MG_TRAIL)),
                   "seed %d: a trail in %s", seed, city->id);
}

START_TEST(cities_have_roads_and_sites_have_trails_that_stop_at_the_city)
{
    size_t places = 0;
    for (int seed = 0; seed < 24; seed++) {
        mg_world world = sample_world(seed);
        mg_map map = around_origin(&world, SIZE, MG_WANT_LISTS);
        mg_way_lines ways = ways_in(&world, window_of(&map));
        int32_t reach = 2 * world.settings[MG_SET_CITY_SPACING];
        for (size_t i = 0; i < map.city_count + map.site_count; i++, places++) {
            const mg_place *place = i < map.city_count ? &map.cities[i] : &map.sites[i - map.city_count];
            EXPECT(has_way_to_a_city(ways, place) || !sees_a_city(&map, place, reach), "seed %d: %s is alone",
                   seed, place->id);
            if (i < map.city_count)
                check_trails_stay_outside(&map, place, seed);
        }
        tidy();
    }
    ck_assert_uint_gt(places, 1500);
}
END_TEST

/* Each had none in generation 1. */
START_TEST(ways_make_detours)
{
    static const struct {
        int preset;
        uint64_t seed;
        mg_place place;
    } cases[] = {
        {CONTINENTS, 79, {.x = -383, .y = -431, .id = "c-383_-431"}}, /* Behind a ragged coast. */
        {CONTINENTS, 2, {.x = -440, .y = 249, .id = "s-440_249"}}, /* Across a lake from its nearest city. */
        {CONTINENTS, 5, {.x = 422, .y = -142, .id = "s422_-142"}}, /* Beside a bay. */
        {CONTINENTS, 5, {.x = 694, .y = -6, .id = "c694_-6"}}, /* Only its second nearest can be reached. */
        {ARCHIPELAGO, 1, {.x = 107, .y = 781, .id = "c107_781"}}, /* On necks that only the cells show. */
        {ARCHIPELAGO, 19, {.x = 353, .y = -254, .id = "c353_-254"}},
        {OVERMAP, 2, {.x = -148, .y = 1048, .id = "c-148_1048"}},
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++) {
        mg_world world = world_of(cases[i].preset, cases[i].seed);
        mg_window cell = {cases[i].place.x, cases[i].place.y, 1, 1, 0};
        ck_assert(has_way_to_a_city(ways_in(&world, cell), &cases[i].place));
        world.generation = MG_GENERATION_1;
        ck_assert(!has_way_to_a_city(ways_in(&world, cell), &cases[i].place));
    }
    tidy();
}
END_TEST

typedef struct {
    int bridges, crooked, alongside, paired, causeways, longest;
} bridge_faults;

static void judge_deck(const mg_map *map, int32_t x, int32_t y, bridge_faults *faults)
{
    enum { PAIR_DISTANCE = 5, MOST_BANK = 7 };
    mg_point step = is(map, x + 1, y, KIND(MG_BRIDGE)) ? (mg_point){1, 0} : (mg_point){0, 1};
    int32_t length = 0;
    int32_t banks = 0;
    bool crooked = false;
    bool paired = false;
    for (; is_in(map, x, y, KIND(MG_BRIDGE)); x += step.x, y += step.y, length++) {
        for (int32_t side = -1; side <= 1; side += 2) {
            crooked |= is_in(map, x + side * step.y, y + side * step.x, KIND(MG_BRIDGE));
            banks += !is_in(map, x + side * step.y, y + side * step.x, WATER | KIND(MG_BRIDGE));
        }
        for (int32_t off = 2; off <= PAIR_DISTANCE; off++)
            paired |= is_in(map, x + off * step.y, y + off * step.x, KIND(MG_BRIDGE));
    }
    faults->bridges++;
    faults->crooked += crooked;
    faults->alongside += banks > MOST_BANK;
    faults->paired += paired;
    faults->longest = MG_MAX(faults->longest, length);
}

static bridge_faults judge_bridges(mg_generation generation)
{
    bridge_faults faults = {0};
    for (int seed = 0; seed < 12; seed++) {
        mg_world world = sample_world(seed);
        world.generation = generation;
        mg_map map = around_origin(&world, SIZE, 0);
        world.settings[MG_SET_ROADS] = world.settings[MG_SET_TRAILS] = false;
        mg_map bare = around_origin(&world, SIZE, 0);
        for (int32_t y = 1; y < SIZE - 1; y++) {
            for (int32_t x = 1; x < SIZE - 1; x++) {
                faults.causeways +=
                    is(&bare, x, y, KIND(MG_SEA)) && !is(&map, x, y, KIND(MG_SEA) | KIND(MG_BRIDGE));
                if (is(&map, x, y, KIND(MG_BRIDGE)) && !is(&map, x - 1, y, KIND(MG_BRIDGE)) &&
                    !is(&map, x, y - 1, KIND(MG_BRIDGE)))
                    judge_deck(&map, x, y, &faults);
            }
        }
        tidy();
    }
    return faults;
}

START_TEST(bridges_cross_water_straight_short_and_alone)
{
    bridge_faults now = judge_bridges(MG_NEWEST_GENERATION);
    ck_assert_int_gt(now.bridges, 200);
    ck_assert_int_eq(now.causeways, 0);
    ck_assert_int_eq(now.alongside, 0);
    ck_assert_int_le(now.crooked, now.bridges / 200);
    ck_assert_int_le(now.paired, now.bridges / 100);
    ck_assert_int_le(now.longest, 40);
    /* The measures can tell. */
    bridge_faults first = judge_bridges(MG_GENERATION_1);
    ck_assert(first.crooked > first.bridges / 10 && first.paired > first.bridges / 100 &&
              first.causeways > 0);
}
END_TEST

/* At each the line runs over water that a way has no need to cross. */
START_TEST(no_bridge_leads_back_to_its_own_bank)
{
    static const struct {
        uint64_t seed;
        mg_position at;
    } cases[] = {
        {13, {-543, 267}},    /* The tip of a lake, far from the line. */
        {146, {153, -130}},   /* The head of a bay. */
        {1299, {-313, -250}}, /* The outside of a river's bend. */
        {274, {-401, 518}},   /* Beside a well, which is filled in. */
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++) {
        mg_world world = world_of(CONTINENTS, cases[i].seed);
        mg_map map = draw(&world, (mg_window){cases[i].at.x - 12, cases[i].at.y - 12, 25, 25, 0}, 0);
        ck_assert(share_of(&map, WAY) > 0);
        regions bridges = regions_of(&map, KIND(MG_BRIDGE));
        for (int32_t j = 1; j < bridges.count; j++)
            EXPECT(bridges.items[j].cells[MG_BRIDGE] < 8, "seed %d has a long bridge", (int)cases[i].seed);
    }
    tidy();
}
END_TEST

/* On the survey each looked a short way over the water, or none. */
START_TEST(no_bridge_spans_a_wide_lake)
{
    enum { WIDE = 30 };
    int decks = 0;
    for (uint64_t seed = 500; seed < 512; seed++) {
        mg_world world = world_of(OVERMAP, seed);
        mg_map map = around_origin(&world, SIZE, 0);
        world.settings[MG_SET_ROADS] = world.settings[MG_SET_TRAILS] = false;
        mg_map bare = around_origin(&world, SIZE, 0);
        for (int32_t i = 0; i < SIZE * SIZE; i++)
            map.tiles[i] = is(&bare, i % SIZE, i / SIZE, STILL_WATER) ? map.tiles[i] : 0;
        regions bridges = regions_of(&map, KIND(MG_BRIDGE));
        for (int32_t i = 1; i < bridges.count; i++, decks++)
            EXPECT(bridges.items[i].cells[MG_BRIDGE] < WIDE, "seed %d: a bridge of %d cells", (int)seed,
                   bridges.items[i].cells[MG_BRIDGE]);
        tidy();
    }
    ck_assert_int_gt(decks, 5);
}
END_TEST

/* The most steps in a row for which a cell of some other way, and not of this one, lies within two. */
static int32_t longest_shadow(const mg_map *map, const mg_way_line *way, uint8_t *uses)
{
    enum { OWN = 128, RADIUS = 2, SIDE = 2 * RADIUS + 1 };
    int32_t longest = 0;
    for (int pass = 0; pass < 3; pass++) {
        int32_t run = 0;
        for (size_t i = 0; i < way->count; i++) {
            mg_point at = cell_on(map, way, i);
            if (!is_on_map(map, at, pass == 1 ? RADIUS : 0))
                continue;
            uint8_t *use = uses + at.y * map->width + at.x;
            bool beside = false;
            for (int32_t j = 0; pass == 1 && j < SIDE * SIDE; j++) {
                uint8_t other = use[(j / SIDE - RADIUS) * map->width + j % SIDE - RADIUS];
                beside |= other > 0 && other < OWN;
            }
            run = beside ? run + 1 : 0;
            longest = MG_MAX(longest, run);
            *use = (uint8_t)(pass < 2 ? *use | OWN : *use & ~OWN);
        }
    }
    return longest;
}

START_TEST(ways_do_not_run_side_by_side)
{
    enum { LONG = 25 };
    int shadows[MG_NEWEST_GENERATION + 1] = {0};
    for (int round = 0; round < 24; round++) {
        mg_world world = sample_world(round / 2);
        world.generation = round % 2 ? MG_NEWEST_GENERATION : MG_GENERATION_1;
        mg_map frame = {.x = -SIZE / 2, .y = -SIZE / 2, .width = SIZE, .height = SIZE};
        mg_way_lines ways = ways_in(&world, window_of(&frame));
        uint8_t *uses = count_uses(&frame, ways);
        for (size_t i = 0; i < ways.count; i++)
            shadows[world.generation] += longest_shadow(&frame, &ways.items[i], uses) >= LONG;
        tidy();
    }
    ck_assert_int_gt(shadows[MG_GENERATION_1], 20);
    ck_assert_int_le(shadows[MG_NEWEST_GENERATION], 1);
}
END_TEST

/* The patches of a few cells that ways enclose, as they do when one steps off another and back. */
static int count_eyes(const mg_world *world, mg_window window)
{
    enum { SMALL = 40 };
    mg_map frame = {.x = window.x, .y = window.y, .width = window.width, .height = window.height};
    frame.tiles = count_uses(&frame, ways_in(world, window));
    regions patches = regions_of(&frame, KIND(0));
    int eyes = 0;
    for (int32_t i = 1; i < patches.count; i++)
        eyes += !patches.items[i].on_rim && patches.items[i].cells[0] < SMALL;
    return eyes;
}

START_TEST(ways_seldom_part_and_meet_again)
{
    int eyes[MG_NEWEST_GENERATION + 1] = {0};
    for (int round = 0; round < 12; round++) {
        mg_world world = sample_world(round / 2);
        world.generation = round % 2 ? MG_NEWEST_GENERATION : MG_GENERATION_1;
        eyes[world.generation] += count_eyes(&world, (mg_window){-SIZE / 2, -SIZE / 2, SIZE, SIZE, 0});
        tidy();
    }
    ck_assert_int_gt(eyes[MG_GENERATION_1], 30);
    ck_assert_int_le(eyes[MG_NEWEST_GENERATION], eyes[MG_GENERATION_1] / 4);
}
END_TEST

/* The lowest of the three must follow the middle one as that moves over to the highest. */
START_TEST(three_ways_side_by_side_become_one)
{
    mg_world world = world_of(ARCHIPELAGO, 0);
    mg_window window = {256, 601, 48, 48, 0};
    ck_assert_uint_ge(ways_in(&world, window).count, 3);
    ck_assert_int_eq(count_eyes(&world, window), 0);
    tidy();
}
END_TEST

TEST_MAIN(ways_seldom_part_and_meet_again, no_bridge_spans_a_wide_lake, three_ways_side_by_side_become_one,
          the_listed_ways_are_those_of_the_map, a_way_is_the_same_through_every_window,
          cities_have_roads_and_sites_have_trails_that_stop_at_the_city, ways_make_detours,
          no_bridge_leads_back_to_its_own_bank, bridges_cross_water_straight_short_and_alone,
          ways_do_not_run_side_by_side)
