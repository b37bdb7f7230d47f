/* What generation 2 promises of getting about: to diagonal steps, round the exit and traps, and to a wide
 * body. */
#include "base/numbers.h"
#include "inspection.h"

#include <string.h>

static bool *copy_of_walkable(const inspection *in)
{
    return memcpy(take(in, in->cell_count, sizeof(bool)), in->walkable, in->cell_count * sizeof(bool));
}

static void shut_tiles(const inspection *in, bool *open, uint8_t tile)
{
    for (int32_t cell = 0; cell < in->cell_count; cell++)
        open[cell] &= in->map->tiles[cell] != tile;
}

/* The zone that each cell is in, or for a sealed cell that it touches; NONE for any other. */
static void label_zones(const inspection *in, int32_t *labels)
{
    bool *open = copy_of_walkable(in);
    shut_tiles(in, open, MG_TILE_LOCKED_DOOR);
    label_regions(in, open, labels);
    for (bool spread = in->map->sealed_count > 0; spread;) {
        spread = false;
        for (const mg_point *at = in->map->sealed; at < in->map->sealed + in->map->sealed_count; at++) {
            int32_t *own = &labels[cell_at(in, at->x, at->y)];
            for (int32_t i = 0; i < 9 && *own == NONE; i++) {
                int32_t other = cell_at(in, at->x + i % 3 - 1, at->y + i / 3 - 1);
                *own = other == NONE ? NONE : labels[other];
                spread |= *own != NONE;
            }
        }
    }
}

static const char *diagonal_fault(const inspection *in, int32_t *labels)
{
    const int32_t width = in->map->width;
    label_zones(in, labels);
    for (int32_t cell = 0; cell + width < in->cell_count; cell++) {
        for (int32_t side = -1; side <= 1 && labels[cell] != NONE; side++) {
            int32_t below = cell_at(in, cell % width + side, cell / width + 1);
            REQUIRE(below == NONE || labels[below] == NONE || labels[below] == labels[cell],
                    "a diagonal step passes a lock");
        }
    }
    return NULL;
}

static const char *exit_fault(const inspection *in, int32_t *labels)
{
    bool *open = copy_of_walkable(in);
    open[cell_at(in, in->map->exit.x, in->map->exit.y)] = false;
    REQUIRE(label_regions(in, open, labels) == 1, "floor lies beyond the exit");
    return NULL;
}

typedef struct {
    const bool *covered;
    int32_t regions; /* Of the places where it fits, those in which it can begin. */
} body_reach;

/* The cells that a square body from the start can cover, if it keeps to `open`. */
static body_reach reach_from_start(const inspection *in, const bool *open, int32_t *labels)
{
    const int32_t side = MG_MAX(request_value(in->request, "corridor_width"), 1);
    const int32_t width = in->map->width;
    bool *fits = take(in, in->cell_count, sizeof *fits);
    for (int32_t cell = 0; cell < in->cell_count; cell++) {
        fits[cell] = cell_at(in, cell % width + side - 1, cell / width + side - 1) != NONE;
        for (int32_t i = 0; i < side * side && fits[cell]; i++)
            fits[cell] = open[cell + i / side * width + i % side];
    }
    bool *begun = take(in, label_regions(in, fits, labels), sizeof *begun);
    int32_t regions = 0;
    for (int32_t i = 0; i < side * side; i++) {
        int32_t place = cell_at(in, in->map->start.x - i % side, in->map->start.y - i / side);
        if (place == NONE || !fits[place])
            continue;
        regions += !begun[labels[place]];
        begun[labels[place]] = true;
    }
    bool *covered = take(in, in->cell_count, sizeof *covered);
    for (int32_t cell = 0; cell < in->cell_count; cell++)
        for (int32_t i = 0; i < side * side && fits[cell] && begun[labels[cell]]; i++)
            covered[cell + i / side * width + i % side] = true;
    return (body_reach){covered, regions};
}

static bool covers_keys_and_exit(const inspection *in, const bool *covered)
{
    bool all = covered[cell_at(in, in->map->exit.x, in->map->exit.y)];
    for (size_t i = 0; i < in->map->entity_count; i++)
        all &= !in->map->entities[i].key || covered[cell_of_entity(in, &in->map->entities[i])];
    return all;
}

static const char *trap_fault(const inspection *in, int32_t *labels)
{
    bool *open = copy_of_walkable(in);
    if (!in->request->graph) /* A designer may hide the only way. */
        shut_tiles(in, open, MG_TILE_SECRET_DOOR);
    for (size_t i = 0; i < in->map->entity_count; i++)
        open[cell_of_entity(in, &in->map->entities[i])] &= !is_of_kind(&in->map->entities[i], "trap");
    REQUIRE(covers_keys_and_exit(in, reach_from_start(in, open, labels).covered), "a trap cannot be avoided");
    return NULL;
}

static const char *body_fault(const inspection *in, int32_t *labels)
{
    const mg_map *map = in->map;
    const body_reach reach = reach_from_start(in, in->walkable, labels);
    REQUIRE(reach.regions <= 1 || has_drawn_start(in), "a wide body may begin in a pocket");
    const bool *covered = reach.covered;
    REQUIRE(covers_keys_and_exit(in, covered), "a wide body cannot finish");
    for (const mg_room *room = map->rooms; room && room < map->rooms + map->room_count; room++) {
        bool entered = false;
        for (int32_t i = 0; i < room->width * room->height; i++)
            entered |= covered[cell_at(in, room->x + i % room->width, room->y + i / room->width)];
        REQUIRE(entered, "a wide body cannot get into a room");
    }
    for (const mg_door *door = map->doors; door && door < map->doors + map->door_count; door++)
        REQUIRE((in->drawn && !door->key && !door->secret) ||
                    (door->width * door->height == request_value(in->request, "corridor_width") &&
                     covered[cell_at(in, door->x, door->y)]),
                "a wide body cannot pass a door");
    for (size_t i = 0; i < map->entity_count && !in->drawn; i++)
        REQUIRE(covered[cell_of_entity(in, &map->entities[i])], "a wide body cannot get to an entity");
    return NULL;
}

const char *ways_fault(const inspection *in)
{
    if (in->request->generation == MG_GENERATION_1)
        return NULL;
    int32_t *labels = take(in, in->cell_count, sizeof *labels);
    const char *fault = NULL;
    if (request_value(in->request, "locks") > 0)
        fault = diagonal_fault(in, labels);
    /* An author may mark the exit, and draw traps, where they please. */
    if (!fault && (!mg_algorithm_is_drawn(in->request->algorithm) || !request_has_own_pack(in->request)))
        fault = exit_fault(in, labels);
    const char *algo = in->map->algo;
    const bool keeps_drawn_traps = request_has_own_pack(in->request) &&
                                   request_value(in->request, "locks") <= 0 &&
                                   (strcmp(algo, "fixed") == 0 || strcmp(algo, "jigsaw") == 0);
    if (!fault && !keeps_drawn_traps && request_value(in->request, "traps") > 0)
        fault = trap_fault(in, labels);
    if (!fault && request_value(in->request, "corridor_width") > 1)
        fault = body_fault(in, labels);
    return fault;
}
