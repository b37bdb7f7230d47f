/* Doors, locks and secrets. */
#include "base/numbers.h"
#include "inspection.h"

#include <string.h>

enum { MAX_KEYS = 64 };

typedef struct {
    int32_t locks[MAX_KEYS + 1], keys[MAX_KEYS + 1]; /* Cells, by key. */
    int32_t count;
} lock_list;

static bool is_doorway(const inspection *in, int32_t cell)
{
    bool open[4];
    for (int side = 0; side < 4; side++)
        open[side] = neighbour(in, cell, side) != NONE && in->walkable[neighbour(in, cell, side)];
    return open[0] == open[2] && open[1] == open[3] && open[0] != open[1];
}

static const char *list_fault(const inspection *in, lock_list *list)
{
    const mg_map *map = in->map;
    size_t door_tiles = 0;
    for (int32_t cell = 0; cell < in->cell_count; cell++)
        door_tiles += map->legend->entries[map->tiles[cell]].kind == MG_CELL_DOOR;
    REQUIRE(door_tiles == map->door_count, "the doors listed are not those drawn");
    int32_t secrets = 0;
    int32_t locked = 0;
    for (size_t i = 0; i < map->door_count; i++) {
        const mg_door *door = &map->doors[i];
        int32_t cell = cell_at(in, door->x, door->y);
        REQUIRE(cell != NONE && map->legend->entries[map->tiles[cell]].kind == MG_CELL_DOOR,
                "a listed door is no door");
        REQUIRE(door->secret == (map->tiles[cell] == MG_TILE_SECRET_DOOR),
                "a secret door has the wrong tile");
        REQUIRE((door->key != 0) == (map->tiles[cell] == MG_TILE_LOCKED_DOOR),
                "a locked door has the wrong tile");
        REQUIRE(is_doorway(in, cell) ||
                    (in->drawn &&
                     (request_value(in->request, "doors") == NONE || request_has_own_pack(in->request)) &&
                     !door->secret && !door->key),
                "a door is not in a doorway");
        secrets += door->secret;
        if (door->key) {
            REQUIRE(door->key > 0 && door->key <= list->count && list->locks[door->key] == NONE,
                    "a lock has a wrong key");
            list->locks[door->key] = cell;
            locked++;
        }
    }
    REQUIRE(secrets == MG_MAX(request_value(in->request, "secrets"), 0),
            "not as many secret doors as asked for");
    REQUIRE(locked == list->count, "not as many locks as asked for");
    int32_t keys = 0;
    for (size_t i = 0; i < map->entity_count; i++) {
        const mg_entity *e = &map->entities[i];
        REQUIRE((strcmp(e->type, "key") == 0) == (e->key != 0), "only keys have a key");
        if (e->key) {
            REQUIRE(e->key > 0 && e->key <= list->count && list->keys[e->key] == NONE,
                    "a key has no lock of its own");
            list->keys[e->key] = cell_at(in, e->x, e->y);
            keys++;
        }
    }
    REQUIRE(keys == list->count, "a lock has no key");
    return NULL;
}

/* With every lock shut, the regions and the locks between them must make a tree. */
static const char *bypass_fault(const inspection *in, const lock_list *list, bool *open, int32_t *labels)
{
    const mg_map *map = in->map;
    for (int32_t key = 1; key <= list->count; key++)
        open[list->locks[key]] = false;
    REQUIRE(label_regions(in, open, labels) == list->count + 1, "a lock can be walked round");
    REQUIRE(labels[cell_at(in, map->start.x, map->start.y)] != labels[cell_at(in, map->exit.x, map->exit.y)],
            "no lock guards the exit");
    return NULL;
}

/* Plays the level without finding a secret door. */
static const char *play_fault(const inspection *in, const lock_list *list, bool *open, int32_t *labels)
{
    const mg_map *map = in->map;
    for (size_t i = 0; i < map->door_count; i++)
        open[cell_at(in, map->doors[i].x, map->doors[i].y)] = !map->doors[i].secret && !map->doors[i].key;
    bool *reached = take(in, label_regions(in, open, labels), sizeof *reached);
    reached[labels[cell_at(in, map->start.x, map->start.y)]] = true;
    int32_t opened = 0;
    for (int32_t round = 0; round < list->count; round++) {
        for (int32_t key = 1; key <= list->count; key++) {
            int32_t sides[4];
            bool at_door = false;
            for (int side = 0; side < 4; side++) {
                int32_t cell = neighbour(in, list->locks[key], side);
                sides[side] = cell == NONE ? NONE : labels[cell];
                at_door |= sides[side] != NONE && reached[sides[side]];
            }
            if (open[list->locks[key]] || !at_door || !reached[labels[list->keys[key]]])
                continue;
            open[list->locks[key]] = true;
            opened++;
            for (int side = 0; side < 4; side++)
                if (sides[side] != NONE)
                    reached[sides[side]] = true;
        }
    }
    REQUIRE(opened == list->count, "a key cannot be reached");
    REQUIRE(reached[labels[cell_at(in, map->exit.x, map->exit.y)]], "the only way to the exit is secret");
    return NULL;
}

const char *doors_fault(const inspection *in)
{
    lock_list list = {.count = MG_MAX(request_value(in->request, "locks"), 0)};
    memset(list.locks, NONE, sizeof list.locks);
    memset(list.keys, NONE, sizeof list.keys);
    bool *open = memcpy(take(in, in->cell_count, sizeof *open), in->walkable, in->cell_count * sizeof *open);
    int32_t *labels = take(in, in->cell_count, sizeof *labels);
    const char *fault = list_fault(in, &list);
    if (!fault && list.count > 0)
        fault = bypass_fault(in, &list, open, labels);
    return fault ? fault : play_fault(in, &list, open, labels);
}
