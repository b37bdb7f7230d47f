#include "worlds.h"

#include <stdlib.h>
#include <string.h>

mg_arena arena;

void tidy(void)
{
    mg_arena_reset(&arena, 0);
}

const mg_content *builtin_content(const char *name)
{
    static mg_arena kept;
    static struct {
        const char *name;
        const mg_pack *pack;
    } read[MG_PRESET_COUNT];
    size_t i = 0;
    while (read[i].name && strcmp(read[i].name, name) != 0)
        i++;
    mg_error error;
    if (!read[i].name && mg_pack_builtin(name, &kept, &read[i].pack, &error) != MG_OK)
        abort();
    read[i].name = name;
    return mg_pack_world(read[i].pack);
}

mg_world world_of(int preset, uint64_t seed)
{
    mg_world world = {
        .seed = seed, .generation = MG_NEWEST_GENERATION, .content = builtin_content(mg_preset_pack(preset))};
    mg_preset_fill(preset, world.settings);
    return world;
}

mg_world random_world(mg_rng *rng)
{
    int preset = mg_rng_below(rng, MG_PRESET_COUNT);
    mg_world world = world_of(preset, mg_rng_next(rng));
    for (int i = 0; i < MG_SETTING_COUNT; i++) {
        int32_t low = (int32_t)mg_world_params[i].min;
        int32_t high = (int32_t)mg_world_params[i].max;
        int32_t choices[] = {low, high, mg_rng_between(rng, low, high)};
        if (mg_rng_percent(rng, i == MG_SET_ISLAND_RADIUS ? 10 : 33))
            world.settings[i] = choices[mg_rng_below(rng, 3)];
    }
    return world;
}

int rounds(int count)
{
    const char *factor = getenv("MAPGEN_TEST_ROUNDS");
    return count * (factor ? (int)strtol(factor, NULL, 10) : 1);
}

mg_map draw(const mg_world *world, mg_window window, unsigned wants)
{
    mg_map map;
    mg_error error;
    mg_status status = mg_world_generate(world, window, wants, NULL, &arena, &map, &error);
    EXPECT(status == MG_OK, "%s", error.detail);
    return map;
}

mg_map around_origin(const mg_world *world, int32_t size, unsigned wants)
{
    return draw(world, (mg_window){-size / 2, -size / 2, size, size, 0}, wants);
}

double share_of(const mg_map *map, uint32_t kinds)
{
    int32_t count = 0;
    for (int32_t i = 0; i < map->width * map->height; i++)
        count += (KIND(map->tiles[i]) & kinds) != 0;
    return (double)count / map->width / map->height;
}

static void flood(const mg_map *map, uint32_t kinds, int32_t start, const regions *all, int32_t *stack)
{
    region *found = &all->items[all->count - 1];
    *found = (region){0};
    int32_t depth = 0;
    stack[depth++] = start;
    all->labels[start] = all->count - 1;
    while (depth > 0) {
        int32_t at = stack[--depth];
        int32_t x = at % map->width;
        int32_t y = at / map->width;
        found->cells[map->tiles[at]]++;
        const bool inside[] = {x > 0, x<map->width - 1, y> 0, y < map->height - 1};
        const int32_t neighbours[] = {at - 1, at + 1, at - map->width, at + map->width};
        for (int i = 0; i < 4; i++) {
            found->on_rim |= !inside[i];
            if (!inside[i] || all->labels[neighbours[i]])
                continue;
            found->beside |= KIND(map->tiles[neighbours[i]]);
            if (KIND(map->tiles[neighbours[i]]) & kinds) {
                all->labels[neighbours[i]] = all->count - 1;
                stack[depth++] = neighbours[i];
            }
        }
    }
}

regions regions_of(const mg_map *map, uint32_t kinds)
{
    int32_t size = map->width * map->height;
    regions all = {MG_ZEROED(&arena, int32_t, size), NULL, 1};
    int32_t *stack = MG_TAKE(&arena, int32_t, size);
    size_t capacity = 0;
    all.items = mg_arena_grow(&arena, NULL, 0, &capacity, sizeof(region));
    for (int32_t at = 0; at < size; at++) {
        if (all.labels[at] || !(KIND(map->tiles[at]) & kinds))
            continue;
        all.items = mg_arena_grow(&arena, all.items, all.count++, &capacity, sizeof(region));
        flood(map, kinds, at, &all, stack);
    }
    return all;
}
