/* Water lies level or runs downhill, and the ground slopes to meet it. */
#include "world/raster/water_levels.h"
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
    return world;
}

static mg_map wild_map(const mg_world *world, int seed)
{
    return draw(world, (mg_window){100, seed % 7 * 300 - 1400, SIZE, SIZE, 0}, MG_WANT_ELEVATION);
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
    } else if (other == MG_LAKE || other == MG_LAKE_SHORE) {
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

TEST_MAIN(lakes_are_level_and_their_shores_banks_and_beaches_low, every_large_lake_has_a_river)
