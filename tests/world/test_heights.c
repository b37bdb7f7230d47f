/* Water lies level or runs downhill, and the ground slopes to meet it. */
#include "world/raster/surface.h"
#include "world/terrain/basins.h"
#include "world/terrain/surveyor.h"
#include "worlds.h"

#define LAKE (KIND(MG_LAKE) | KIND(MG_LAKE_SHORE))

enum { SIZE = 900 };

/* Bridges and streets would hide water. */
static mg_world wild_world(int seed)
{
    mg_world world = world_of(seed % MG_PRESET_COUNT, seed);
    world.settings[MG_SET_ROADS] = world.settings[MG_SET_TRAILS] = world.settings[MG_SET_CITY_DENSITY] = 0;
    if (seed % 2)
        world.settings[MG_SET_LAKE_THRESHOLD] = 190;
    if (seed % 8 == 3) /* Its lakes would have no end. */
        world.settings[MG_SET_LAKE_POWER] = 2;
    if (seed % 6 == 4)
        world.settings[MG_SET_MOUNTAINS] = MG_DECIMAL_ONE;
    return world;
}

static mg_window wild_window(int seed)
{
    return (mg_window){100, seed % 7 * 300 - 1400, SIZE, SIZE, 0};
}

static mg_map wild_map(const mg_world *world, int seed)
{
    return draw(world, wild_window(seed), MG_WANT_ELEVATION);
}

static bool is_fresh(int tile)
{
    return tile >= MG_RIVER && tile <= MG_LAKE_SHORE;
}

/* The greatest step from a cell to the fresh water within two cells. */
static int32_t steepest_fall(const mg_map *map, int32_t at)
{
    int32_t steepest = 0;
    for (int i = 0; i < 25; i++) {
        int32_t near = at + (i / 5 - 2) * map->width + i % 5 - 2;
        if (near >= 0 && near < map->width * map->height && is_fresh(map->tiles[near]))
            steepest = MG_MAX(steepest, abs(map->elevation[near] - map->elevation[at]));
    }
    return steepest;
}

/* Calls `check` for each cell and each of its four neighbours. */
static void each_pair(const mg_map *map, void (*check)(const mg_map *, int32_t, int32_t, void *),
                      void *context)
{
    for (int32_t y = 1; y < map->height - 1; y++) {
        for (int32_t at = y * map->width + 1; at < (y + 1) * map->width - 1; at++) {
            if (map->tiles[at] < MG_BEACH || map->tiles[at] > MG_LAKE_SHORE)
                continue;
            const int32_t beside[] = {at - 1, at + 1, at - map->width, at + map->width};
            for (size_t i = 0; i < MG_COUNT(beside); i++)
                check(map, at, beside[i], context);
        }
    }
}

typedef struct {
    int seed;
    int32_t shores, high_shores, banks, high_banks, beaches;
} tally;

static void check_pair(const mg_map *map, int32_t at, int32_t beside, void *context)
{
    tally *seen = context;
    int tile = map->tiles[at];
    int other = map->tiles[beside];
    int32_t rise = map->elevation[beside] - map->elevation[at];
    bool dry = other != MG_SEA && (other < MG_RIVER || other > MG_LAKE_SHORE);
    if (tile == MG_BEACH) {
        EXPECT(map->elevation[at] <= 10, "seed %d: a beach %d m up", seen->seed, map->elevation[at]);
        seen->beaches++;
    } else if (tile == MG_RIVER) {
        seen->banks += dry;
        seen->high_banks += dry && rise > 30;
        /* Beside a cascade, the bank is as steep as the water. */
        EXPECT(!dry || rise <= 30 || rise <= 30 + steepest_fall(map, at),
               "seed %d: a slot %d m deep at cell %d", seen->seed, rise, at);
        EXPECT(!dry || other == MG_BEACH || rise >= 0, "seed %d: a river above its bank at cell %d",
               seen->seed, at);
    } else if (is_fresh(other)) {
        EXPECT(rise == 0, "seed %d: a step of %d m in a lake at cell %d", seen->seed, rise, at);
    } else if (dry) {
        EXPECT(rise >= 0, "seed %d: a shore %d m below its lake at cell %d", seen->seed, -rise, at);
        seen->shores++;
        seen->high_shores += rise > 10;
    }
}

START_TEST(lakes_are_level_and_their_shores_banks_and_beaches_low)
{
    tally seen = {0};
    for (; seen.seed < rounds(40); seen.seed++) {
        mg_world world = wild_world(seen.seed);
        mg_map map = wild_map(&world, seen.seed);
        each_pair(&map, check_pair, &seen);
        tidy();
    }
    ck_assert(seen.shores > 10000 && seen.banks > 10000 && seen.beaches > 10000);
    ck_assert_int_le(seen.high_banks, seen.banks / 2000);
    ck_assert_int_le(seen.high_shores, seen.shores / 1000);
}
END_TEST

static mg_fresh_water water_in(const mg_world *world, mg_window window, mg_position *origin)
{
    mg_survey survey;
    mg_error error;
    mg_fresh_water water;
    ASSERT_OK(mg_survey_begin(&survey, world, NULL, &arena, &error));
    mg_rect cells = {window.x + survey.origin.x, window.y + survey.origin.y, window.width, window.height};
    ck_assert(mg_survey_widen(&survey, mg_course_support(world, cells)));
    ck_assert(mg_find_fresh_water(mg_lake_map_new(&survey, 0), cells, &water));
    *origin = survey.origin;
    return water;
}

/* The cell of a map at a step along a stretch, or -1 if it is on the rim or beyond. */
static int32_t cell_along(const mg_map *map, mg_position origin, const mg_stretch *stretch, int step)
{
    mg_position at = mg_curve_at(&stretch->curve, step, MG_RIVER_BITS);
    int64_t x = (at.x >> MG_FINE_BITS) - origin.x - map->x;
    int64_t y = (at.y >> MG_FINE_BITS) - origin.y - map->y;
    return mg_rect_holds((mg_rect){1, 1, map->width - 2, map->height - 2}, x, y)
               ? (int32_t)(y * map->width + x)
               : -1;
}

/* The most that the water climbs from one step of a stretch to the next. The sea counts as level 0. */
static int32_t greatest_climb(const mg_map *map, mg_position origin, const mg_stretch *stretch)
{
    int32_t climb = 0;
    int32_t last = INT16_MAX;
    for (int step = 0; step <= 1 << MG_RIVER_BITS; step++) {
        int32_t at = cell_along(map, origin, stretch, step);
        bool wet = at >= 0 && (is_fresh(map->tiles[at]) || map->tiles[at] == MG_SEA);
        int32_t height = wet ? MG_MAX(map->elevation[at], 0) : INT16_MAX;
        climb = wet ? MG_MAX(climb, height - last) : climb;
        last = height;
    }
    return climb;
}

START_TEST(no_stream_runs_both_ways)
{
    int cuts = 0;
    int joints = 0;
    for (int seed = 0; seed < rounds(100); seed++) {
        mg_world world = wild_world(seed);
        mg_position origin;
        mg_stretches rivers =
            water_in(&world, (mg_window){-SIZE, -SIZE, 2 * SIZE, 2 * SIZE, 0}, &origin).rivers;
        for (const mg_stretch *at = rivers.items; at && at < rivers.items + rivers.count; at++) {
            EXPECT(at->bottom_height <= at->top_height, "seed %d: a stretch climbs", seed);
            cuts += at->cut > 0;
            mg_position end = at->curve.points[3];
            for (const mg_stretch *next = rivers.items; !at->cut && next < rivers.items + rivers.count;
                 next++) {
                if (next->curve.points[0].x != end.x || next->curve.points[0].y != end.y)
                    continue;
                joints++;
                EXPECT(mg_water_metres(next->top_height) <= mg_water_metres(at->bottom_height),
                       "seed %d: a stream climbs at sample %d,%d", seed, (int)at->sample.x,
                       (int)at->sample.y);
            }
        }
        tidy();
    }
    ck_assert(cuts > 10 && cuts < joints / 100);
}
END_TEST

START_TEST(rivers_do_not_climb_out_of_the_water_that_they_run_into)
{
    int stretches = 0;
    int climbs = 0;
    for (int seed = 0; seed < rounds(40); seed++) {
        mg_world world = wild_world(seed);
        mg_map map = wild_map(&world, seed);
        mg_position origin;
        mg_stretches rivers = water_in(&world, wild_window(seed), &origin).rivers;
        for (size_t i = 0; i < rivers.count; i++)
            climbs += !rivers.items[i].cut && greatest_climb(&map, origin, &rivers.items[i]) > 2;
        stretches += (int)rivers.count;
        tidy();
    }
    ck_assert_int_gt(stretches, 3000);
    ck_assert_int_le(climbs, stretches / 500);
}
END_TEST

/* For each cell, whether a square that reaches that far has a shore, a river, the sea or the rim in it. */
static const uint8_t *near_water(const mg_map *map, int32_t reach)
{
    uint8_t *near = MG_ZEROED(&arena, uint8_t, SIZE * SIZE);
    for (int32_t y = 0; y < SIZE; y++) {
        for (int32_t x = 0; x < SIZE; x++) {
            bool rim = x == 0 || y == 0 || x == SIZE - 1 || y == SIZE - 1;
            /* A river's bed goes on under the sea. */
            bool at_sea = is(map, x, y, KIND(MG_SEA)) && x % 4 == 0 && y % 4 == 0;
            if (!rim && !at_sea && !is(map, x, y, KIND(MG_RIVER) | KIND(MG_LAKE_SHORE)))
                continue;
            mg_rect square = mg_rect_overlap(mg_rect_around(x, y, reach), (mg_rect){0, 0, SIZE, SIZE});
            for (int64_t row = square.y; row <= mg_rect_bottom(square); row++)
                memset(near + row * SIZE + square.x, 1, (size_t)square.width);
        }
    }
    return near;
}

START_TEST(no_lake_lies_in_a_crater_and_no_crater_lacks_water)
{
    enum { RIDGES = 40, VALLEY = 44 }; /* Metres that the finest ground adds; cells that water can reshape. */
    int64_t lake = 0;
    for (int seed = 0; seed < rounds(30); seed++) {
        mg_world world = wild_world(seed);
        mg_map map = wild_map(&world, seed);
        const int16_t *uncut = draw(&world, wild_window(seed), MG_WANT_ROUGH_ELEVATION).elevation;
        const uint8_t *near = near_water(&map, VALLEY);
        for (int32_t at = 0; at < SIZE * SIZE; at++) {
            int32_t sunk = uncut[at] - map.elevation[at];
            lake += map.tiles[at] == MG_LAKE;
            if (map.tiles[at] == MG_LAKE)
                EXPECT(sunk <= MG_TERRACE_METRES + RIDGES, "seed %d: a lake %d m down at cell %d", seed, sunk,
                       at);
            else if (!near[at])
                EXPECT(sunk == 0, "seed %d: a dry hollow of %d m at cell %d", seed, sunk, at);
        }
        tidy();
    }
    ck_assert_int_gt(lake, 500000);
}
END_TEST

START_TEST(no_pond_of_sea_is_a_well)
{
    enum { POND = 60, WELL = 20 }; /* Cells of sea, and metres of the ground beside it. */
    int ponds = 0;
    for (int seed = 0; seed < rounds(16); seed++) {
        mg_world world = world_of(seed % 2 ? REALMS : ARCHIPELAGO, seed);
        world.settings[MG_SET_ROADS] = world.settings[MG_SET_TRAILS] = false;
        mg_map map = around_origin(&world, SIZE, MG_WANT_ROUGH_ELEVATION | MG_WANT_BARE_LAND);
        regions seas = regions_of(&map, KIND(MG_SEA));
        for (int32_t at = 1; at < SIZE * SIZE; at++) {
            const region *sea = &seas.items[seas.labels[at]];
            if (!seas.labels[at] || sea->on_rim || sea->cells[MG_SEA] > POND)
                continue;
            ponds++;
            EXPECT(map.elevation[at - 1] <= WELL, "seed %d: a well %d m deep at cell %d", seed,
                   map.elevation[at - 1], at);
        }
        tidy();
    }
    ck_assert_int_gt(ponds, 500);
}
END_TEST

static void expect_same_as_whole(const mg_world *world, const mg_map *whole, int32_t at, int32_t size)
{
    int32_t left = MG_MIN(at % SIZE, SIZE - size);
    int32_t top = MG_MIN(at / SIZE, SIZE - size);
    mg_map part = draw(world, (mg_window){whole->x + left, whole->y + top, size, size, 0}, MG_WANT_ELEVATION);
    for (int32_t i = 0; i < size * size; i++) {
        int32_t same = (top + i / size) * SIZE + left + i % size;
        EXPECT(part.tiles[i] == whole->tiles[same] && part.elevation[i] == whole->elevation[same],
               "seed %d: cell %d depends on the window", (int)world->seed, same);
    }
}

/* What a window knows of a lake is least where it only clips the lake, or a river that leaves it. */
START_TEST(small_windows_agree_about_water)
{
    enum { EVERY = 12 };
    int windows = 0;
    for (int seed = 0; seed < rounds(20); seed++) {
        mg_world world = wild_world(seed);
        mg_map map = wild_map(&world, seed);
        mg_position origin;
        mg_stretches rivers = water_in(&world, wild_window(seed), &origin).rivers;
        for (size_t i = 0; i < rivers.count; i++) {
            int32_t at = cell_along(&map, origin, &rivers.items[i], (1 << MG_RIVER_BITS) - 2);
            if (at < 0 || (!rivers.items[i].cut && i % EVERY))
                continue;
            expect_same_as_whole(&world, &map, at, 1 + windows++ % 3 * 9);
        }
        tidy();
    }
    ck_assert_int_gt(windows, 100);
}
END_TEST

START_TEST(small_windows_agree_about_wells)
{
    enum { EVERY = 37 };
    int filled = 0;
    for (int seed = 0; seed < rounds(6); seed++) {
        mg_world world = world_of(seed % 2 ? CONTINENTS : ARCHIPELAGO, seed);
        world.settings[MG_SET_MOUNTAINS] = MG_DECIMAL_ONE;
        mg_map map = around_origin(&world, SIZE, MG_WANT_ELEVATION);
        mg_world first = world;
        first.generation = MG_GENERATION_1;
        const uint8_t *unfilled = around_origin(&first, SIZE, MG_WANT_BARE_LAND).tiles;
        for (int32_t at = 0; at < SIZE * SIZE; at++)
            if (unfilled[at] == MG_SEA && map.tiles[at] != MG_SEA && filled++ % EVERY == 0)
                expect_same_as_whole(&world, &map, at, 1 + filled % 2 * 6);
        tidy();
    }
    ck_assert_int_gt(filled, 100);
}
END_TEST

START_TEST(every_large_lake_has_a_river)
{
    int large = 0;
    for (int seed = 0; seed < rounds(40); seed++) {
        mg_world world = wild_world(seed);
        mg_map map = draw(&world, (mg_window){100, -700, 1400, 1400, 0}, 0);
        regions lakes = regions_of(&map, LAKE);
        for (const region *lake = lakes.items + 1; lake < lakes.items + lakes.count; lake++) {
            if (lake->cells[MG_LAKE] + lake->cells[MG_LAKE_SHORE] < 65 || lake->on_rim)
                continue;
            large++;
            EXPECT(lake->beside & (KIND(MG_RIVER) | KIND(MG_SEA)), "seed %d: a lake with no river", seed);
        }
        tidy();
    }
    ck_assert_int_gt(large, 150);
}
END_TEST

TEST_MAIN(lakes_are_level_and_their_shores_banks_and_beaches_low, no_stream_runs_both_ways,
          rivers_do_not_climb_out_of_the_water_that_they_run_into,
          no_lake_lies_in_a_crater_and_no_crater_lacks_water, no_pond_of_sea_is_a_well,
          small_windows_agree_about_water, small_windows_agree_about_wells, every_large_lake_has_a_river)
