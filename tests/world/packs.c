#include "packs.h"

#include "base/hash.h"

#include <stdio.h>
#include <string.h>

#define LEGEND                                                                                        \
    "'legend': {'O': {'name': 'stone', 'kind': 'building'}, ',': {'name': 'lawn', 'kind': 'ground'}," \
    "           'c': {'name': 'chest', 'kind': 'actor', 'chance': 50}}"

const char rich[] =
    "'terrains': [" HEATH ","
    "  {'name': 'bank', 'where': {'water': [1, 5], 'elevation': [null, 300]}, 'patches': {'size': 6, "
    "'share': 60}},"
    "  {'name': 'verge', 'on': 'heath', 'where': {'road': 3, 'city': [6, null]}},"
    "  {'name': 'scree', 'where': {'slope': [3, null], 'moisture': [20, 70], 'temperature': [null, 18]},"
    "   'patches': {'size': 700, 'share': 40}, 'also': {'on': 'sea', 'where': {'distance': [150, 900]}}}],"
    "'sites': [{'kind': 'shrine', 'on': ['heath', 'forest'], 'where': {'water': [4, null]}, 'weight': 30}],"
    "'landmarks': [{'kind': 'gate', 'rows': ['OOO', 'O,O'], 'unique': true, 'distance': [60, 200], 'road': "
    "true},"
    "  {'kind': 'well', 'rows': ['O'], 'unique': true, 'quick': true, 'distance': [40, 90]},"
    "  {'kind': 'inn', 'rows': ['OO,OO', 'O,,,O', 'OOOOO'], 'spacing': 500, 'road': true}," HENGE ","
    "  {'kind': 'cairn', 'rows': ['O'], 'spacing': 40, 'where': {'water': 8}}],"
    "'scatter': [" IRON
    ", {'type': 'rock', 'where': {'slope': [1, null]}, 'density': 15, 'terrain': 'stone'}]";

static mg_arena packs;

mg_world with(int preset, uint64_t seed, const char *members)
{
    char text[4096];
    snprintf(text, sizeof text, "{" LEGEND ", 'world': {%s}}", members);
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    json_t *object = json_loads(text, 0, NULL);
    ck_assert_msg(object, "%s", text);
    const mg_pack *pack = NULL;
    mg_error error;
    ASSERT_OK(mg_pack_from_json(object, &packs, &pack, &error));
    json_decref(object);
    mg_world world = world_of(preset, seed);
    world.content = mg_pack_world(pack);
    return world;
}

const char *name_at(const mg_map *map, int64_t x, int64_t y)
{
    return map->legend->entries[map->tiles[(y - map->y) * map->width + (x - map->x)]].name;
}

bool is_named(const mg_map *map, int64_t x, int64_t y, const char *name)
{
    return strcmp(name_at(map, x, y), name) == 0;
}

bool holds(const mg_map *map, int64_t x, int64_t y)
{
    return x >= map->x && y >= map->y && x < map->x + map->width && y < map->y + map->height;
}

uint64_t sum_places(const mg_place *places, size_t count, const mg_map *window)
{
    uint64_t sum = 0;
    for (const mg_place *place = places; count-- > 0; place++)
        if (holds(window, place->x, place->y))
            sum += mg_hash_text(place->id,
                                mg_hash_text(place->kind, mg_hash_text(place->name, (uint64_t)place->width)));
    return sum;
}

int64_t distance2_to_nearest(const mg_world *world, const char *kind)
{
    mg_nearest_query query = {.limit = 1};
    for (size_t i = 0; strcmp(mg_nearest_kind(world, i, &query), kind) != 0;)
        i++;
    mg_places places;
    mg_error error;
    ASSERT_OK(mg_world_nearest(world, &query, NULL, &arena, &places, &error));
    ck_assert(places.count == 1 && strcmp(places.items->kind, kind) == 0);
    return places.items->x * places.items->x + places.items->y * places.items->y;
}

int64_t distance2_to_cell(const mg_map *map, const char *name)
{
    int64_t least = INT64_MAX;
    for (int64_t y = map->y; y < map->y + map->height; y++)
        for (int64_t x = map->x; x < map->x + map->width; x++)
            least = x * x + y * y < least && is_named(map, x, y, name) ? x * x + y * y : least;
    return least;
}
