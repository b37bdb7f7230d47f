/* What seeds give is a promise: the same on every compiler, processor and kernel, for as long as the version
 * is. */
#include "base/hash.h"
#include "base/simd.h"
#include "worlds.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* One row for each generation. Never edit one that has been released. */
static const uint64_t hash_by_version[] = {
    [1] = 7843455622233385114U,
};

static uint64_t hash_places(const mg_place *places, size_t count, uint64_t hash)
{
    for (size_t i = 0; i < count; i++) {
        const int64_t numbers[] = {places[i].x, places[i].y, places[i].size};
        hash = mg_hash(numbers, sizeof numbers, hash);
        hash = mg_hash(places[i].name, strlen(places[i].name), hash);
        char link[sizeof places[i].dungeon] = "";
        if (places[i].level)
            snprintf(link, sizeof link, "/dungeon?%s&seed=%" PRIu64, places[i].level, places[i].seed);
        hash = mg_hash(link, strlen(link), hash);
    }
    return hash;
}

static uint64_t hash_window(const mg_world *world, mg_window window, uint64_t hash)
{
    mg_map map = draw(world, window, MG_WANT_ELEVATION | MG_WANT_LISTS);
    size_t count = (size_t)map.width * map.height;
    hash = mg_hash(map.tiles, count, hash);
    hash = mg_hash(map.elevation, count * sizeof *map.elevation, hash);
    hash = hash_places(map.sites, map.site_count, hash_places(map.cities, map.city_count, hash));
    tidy();
    return hash;
}

static uint64_t hash_of_everything(void)
{
    static const mg_window windows[] = {
        {-200, -200, 400, 400, 0},
        {MG_WORLD_MIN, MG_WORLD_MAX - 99, 100, 100, 0},
        {-2048, -2048, 64, 64, 6},
        {-(1 << 19), 0, 64, 64, 14},
    };
    uint64_t hash = 0;
    for (int preset = 0; preset < MG_PRESET_COUNT; preset++) {
        mg_world world = world_of(preset, UINT64_MAX - (uint64_t)preset);
        for (size_t i = 0; i < MG_COUNT(windows); i++)
            hash = hash_window(&world, windows[i], hash);
    }
    /* The terrains that are rare near the origin. */
    mg_world world = world_of(CONTINENTS, 42);
    const int kinds[] = {MG_SNOW, MG_DESERT, MG_BEACH, MG_LAKE};
    for (size_t i = 0; i < MG_COUNT(kinds); i++) {
        mg_places found;
        mg_error error;
        ASSERT_OK(mg_world_nearest(&world, kinds[i], 0, 0, 1, NULL, &arena, &found, &error));
        hash = hash_window(&world, (mg_window){found.items->x - 60, found.items->y - 60, 120, 120, 0}, hash);
    }
    return hash;
}

START_TEST(cells_are_those_of_this_version_with_every_kernel)
{
    for (int simd = 0; simd < MG_SIMD_COUNT; simd++) {
        setenv("MAPGEN_SIMD", mg_simd_names[simd], 1);
        ck_assert_uint_eq(hash_of_everything(), hash_by_version[MG_GENERATION_1]);
    }
}
END_TEST

TEST_MAIN(cells_are_those_of_this_version_with_every_kernel)
