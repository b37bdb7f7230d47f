/* Doors, locks and secrets. */
#include "base/numbers.h"
#include "inspection.h"

#include <string.h>

enum { MAX_KEYS = 64 };

typedef struct {
    const mg_door *locks[MAX_KEYS + 1]; /* By key. */
    int32_t keys[MAX_KEYS + 1];         /* Their cells. */
    int32_t count;
} lock_list;

static int32_t cell_of_door(const inspection *in, const mg_door *door, int32_t index)
{
    return cell_at(in, door->x + index % door->width, door->y + index / door->width);
}

static void set_door(const inspection *in, const mg_door *door, bool *open, bool value)
{
    for (int32_t i = 0; i < door->width * door->height; i++)
        open[cell_of_door(in, door, i)] = value;
}

static bool is_walkable(const inspection *in, int32_t x, int32_t y)
{
    return cell_at(in, x, y) != NONE && in->walkable[cell_at(in, x, y)];
}

static bool is_doorway(const inspection *in, const mg_door *door)
{
    int32_t above_and_below = 0;
    int32_t left_and_right = 0;
    for (int32_t x = door->x; x < door->x + door->width; x++)
        above_and_below += is_walkable(in, x, door->y - 1) + is_walkable(in, x, door->y + door->height);
    for (int32_t y = door->y; y < door->y + door->height; y++)
        left_and_right += is_walkable(in, door->x - 1, y) + is_walkable(in, door->x + door->width, y);
    return (door->height == 1 && above_and_below == 2 * door->width && left_and_right == 0) ||
           (door->width == 1 && left_and_right == 2 * door->height && above_and_below == 0);
}

static bool is_door(const inspection *in, int32_t cell)
{
    return cell != NONE && in->walkable[cell] &&
           in->map->legend->entries[in->map->tiles[cell]].kind == MG_CELL_DOOR;
}

static const char *door_fault(const inspection *in, const mg_door *door)
{
    for (int32_t i = 0; i < door->width * door->height; i++) {
        int32_t cell = cell_of_door(in, door, i);
        REQUIRE(is_door(in, cell), "a listed door is no door");
        REQUIRE(door->secret == (in->map->tiles[cell] == MG_TILE_SECRET_DOOR),
                "a secret door has the wrong tile");
        REQUIRE((door->key != 0) == (in->map->tiles[cell] == MG_TILE_LOCKED_DOOR),
                "a locked door has the wrong tile");
    }
    const bool own_pack = request_has_own_pack(in->request);
    REQUIRE(is_doorway(in, door) || (in->drawn && (request_value(in->request, "doors") == NONE || own_pack) &&
                                     !door->secret && !door->key),
            "a door is not in a doorway");
    /* An author may draw them so, as in the porch that is one of the factory's start rooms. */
    const bool authored = own_pack || strcmp(mg_algorithm_pack(in->request->algorithm), "factory") == 0;
    for (int corner = 0; corner < 4 && in->request->generation > MG_GENERATION_1 && !authored; corner++)
        REQUIRE(!is_door(in, cell_at(in, corner % 2 ? door->x - 1 : door->x + door->width,
                                     corner / 2 ? door->y - 1 : door->y + door->height)),
                "two doors touch at a corner");
    return NULL;
}

static const char *tiles_fault(const inspection *in)
{
    const mg_map *map = in->map;
    int32_t unlisted = 0;
    for (int32_t cell = 0; cell < in->cell_count; cell++)
        unlisted += is_door(in, cell);
    for (size_t i = 0; i < map->door_count; i++) {
        unlisted -= map->doors[i].width * map->doors[i].height;
        const char *fault = door_fault(in, &map->doors[i]);
        REQUIRE(!fault, fault);
    }
    REQUIRE(unlisted == 0, "the doors listed are not those drawn");
    return NULL;
}

static const char *list_fault(const inspection *in, lock_list *list)
{
    const mg_map *map = in->map;
    int32_t secrets = 0;
    int32_t locked = 0;
    for (size_t i = 0; i < map->door_count; i++) {
        const mg_door *door = &map->doors[i];
        secrets += door->secret;
        if (door->key) {
            REQUIRE(door->key > 0 && door->key <= list->count && !list->locks[door->key],
                    "a lock has a wrong key");
            list->locks[door->key] = door;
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
            list->keys[e->key] = cell_of_entity(in, e);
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
        set_door(in, list->locks[key], open, false);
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
        set_door(in, &map->doors[i], open, !map->doors[i].secret && !map->doors[i].key);
    bool *reached = take(in, label_regions(in, open, labels), sizeof *reached);
    reached[labels[cell_at(in, map->start.x, map->start.y)]] = true;
    int32_t opened = 0;
    for (int32_t round = 0; round < list->count; round++) {
        for (int32_t key = 1; key <= list->count; key++) {
            const int32_t lock = cell_of_door(in, list->locks[key], 0);
            int32_t sides[4];
            bool at_door = false;
            for (int side = 0; side < 4; side++) {
                int32_t cell = neighbour(in, lock, side);
                sides[side] = cell == NONE ? NONE : labels[cell];
                at_door |= sides[side] != NONE && reached[sides[side]];
            }
            if (open[lock] || !at_door || !reached[labels[list->keys[key]]])
                continue;
            open[lock] = true;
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
    const char *fault = tiles_fault(in);
    /* A designer's locks and secrets follow other rules, which graph_fault knows. */
    if (fault || in->request->graph)
        return fault;
    lock_list list = {.count = MG_MAX(request_value(in->request, "locks"), 0)};
    memset(list.keys, NONE, sizeof list.keys);
    bool *open = memcpy(take(in, in->cell_count, sizeof *open), in->walkable, in->cell_count * sizeof *open);
    int32_t *labels = take(in, in->cell_count, sizeof *labels);
    fault = list_fault(in, &list);
    if (!fault && list.count > 0)
        fault = bypass_fault(in, &list, open, labels);
    return fault ? fault : play_fault(in, &list, open, labels);
}
