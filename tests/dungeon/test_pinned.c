/* A seed's level is promised for as long as the version stands. An algorithm's version is the hash of the
 * levels below, so there is no way to change one and not the other. */
#include "base/hash.h"
#include "base/numbers.h"
#include "request.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

enum { MAX_SETTINGS = 12, LEAST_VERSION = 100000, VERSIONS = 900000 };

/* Each algorithm takes the settings that it has. To cover a new parameter, add it to a row. */
static const struct {
    const char *name;
    int32_t value;
} samples[][MAX_SETTINGS] = {
    {{0}},
    {{"width", 16}, {"height", 16}, {"rooms", 2}, {"depth", 1}, {"columns", 1}},
    {{"width", 17}, {"height", 211}, {"floor", 999999}, {"rooms", 60}, {"rows", 7}},
    {{"width", 48},
     {"height", 40},
     {"locks", 3},
     {"secrets", 3},
     {"monsters", 6},
     {"traps", 3},
     {"treasure", 3}},
    {{"width", 67}, {"height", 45}, {"vaults", 2}, {"locks", 2}, {"doors", 50}},
    {{"width", 41},
     {"height", 33},
     {"min_room", 3},
     {"max_room", 14},
     {"loops", 80},
     {"winding", 60},
     {"dead_ends", 30},
     {"density", 20},
     {"leaf", 11},
     {"corridor", 6},
     {"max_corridor", 4}},
    {{"width", 41},
     {"height", 33},
     {"fill", 53},
     {"smoothing", 2},
     {"min_pocket", 3},
     {"spacing", 14},
     {"momentum", 40},
     {"braid", 50},
     {"grid", 7},
     {"depth", 5},
     {"pattern", 2}},
};

/* As text, which is the same in either byte order. */
static uint64_t hash_numbers(uint64_t hash, int32_t a, int32_t b, int32_t c, int32_t d)
{
    char text[64];
    return mg_hash(text, (size_t)snprintf(text, sizeof text, "%d %d %d %d", a, b, c, d), hash);
}

static uint64_t hash_map(uint64_t hash, const mg_map *map)
{
    hash = mg_hash(map->tiles, (size_t)map->width * map->height, hash + map->width);
    hash = hash_numbers(hash, map->start.x, map->start.y, map->exit.x, map->exit.y);
    for (size_t i = 0; i < map->room_count; i++) {
        const mg_room *room = &map->rooms[i];
        hash = mg_hash(room->type, strlen(room->type), hash + room->distance);
        hash = hash_numbers(hash, room->x, room->y, room->width, room->height);
    }
    for (size_t i = 0; i < map->link_count; i++)
        hash = hash_numbers(hash, map->links[i].from, map->links[i].to, 0, 0);
    for (size_t i = 0; i < map->door_count; i++)
        hash = hash_numbers(hash, map->doors[i].key, map->doors[i].rooms[0], map->doors[i].rooms[1], 0);
    for (size_t i = 0; i < map->entity_count; i++) {
        const mg_entity *entity = &map->entities[i];
        hash = hash_numbers(mg_hash(entity->type, strlen(entity->type), hash), entity->x, entity->y,
                            entity->key, 0);
    }
    return hash;
}

static unsigned hash_samples(const mg_algorithm *algorithm)
{
    mg_arena arena = {0};
    uint64_t hash = 0;
    for (size_t i = 0; i < MG_COUNT(samples); i++) {
        mg_dungeon request = request_for(algorithm, i * MG_GOLDEN_RATIO);
        for (size_t j = 0; j < MAX_SETTINGS && samples[i][j].name; j++)
            request_set(&request, samples[i][j].name, samples[i][j].value);
        mg_map map;
        mg_error error;
        mg_status status = mg_dungeon_generate(&request, MG_WANT_LISTS, &arena, &map, &error);
        hash = status == MG_OK ? hash_map(hash, &map) : hash + status;
        mg_arena_reset(&arena, 0);
    }
    return LEAST_VERSION + (unsigned)(hash % VERSIONS);
}

START_TEST(each_version_is_the_hash_of_its_levels)
{
    int stale = 0;
    for (const mg_algorithm *const *algorithm = mg_algorithms; *algorithm; algorithm++) {
        unsigned hash = hash_samples(*algorithm);
        if (hash != mg_algorithm_version(*algorithm)) {
            fprintf(stderr, "%s makes other levels. If that is meant: .version = %u\n",
                    mg_algorithm_name(*algorithm), hash);
            stale++;
        }
    }
    ck_assert_int_eq(stale, 0);
}
END_TEST

TEST_MAIN(each_version_is_the_hash_of_its_levels)
