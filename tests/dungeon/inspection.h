/* What the parts of the verifier share. */
#pragma once

#include "verify.h"

enum { NONE = -1 };

typedef struct {
    const mg_dungeon *request;
    const mg_map *map;
    mg_arena *scratch;
    int32_t cell_count;
    bool drawn; /* Prefabs have a part in it, so its doors, rooms and entities may be as an author chose. */
    bool *walkable; /* But for sealed cells. */
    bool *sealed;
} inspection;

#define REQUIRE(condition, fault) \
    do {                          \
        if (!(condition))         \
            return fault;         \
    } while (0)

/* Zeroed. Aborts without memory. */
void *take(const inspection *in, size_t count, size_t size);

/* NONE off the map. */
int32_t cell_at(const inspection *in, int32_t x, int32_t y);

/* The four sides are north, east, south and west. NONE off the map. */
int32_t neighbour(const inspection *in, int32_t cell, int side);

/* Gives each cell of `open` the number of its 4-connected region, and the others NONE. Returns the count. */
int32_t label_regions(const inspection *in, const bool *open, int32_t *labels);

static inline int32_t cell_of_entity(const inspection *in, const mg_entity *entity)
{
    return cell_at(in, (int32_t)entity->x, (int32_t)entity->y);
}

bool room_holds(const mg_room *room, mg_point point);

/* Whether a cell in the room's box is floor in its prefab, if that is one of the request's own. */
bool is_drawn_floor(const inspection *in, const mg_room *room, int32_t cell);

/* Whether one of the request's own prefabs says where the start is. */
bool has_drawn_start(const inspection *in);

/* Such as "monster", whatever type a spawn table gave it. */
bool is_of_kind(const mg_entity *entity, const char *kind);

const char *graph_fault(const inspection *in);
const char *spawns_fault(const inspection *in);
const char *sockets_fault(const inspection *in);
const char *ways_fault(const inspection *in);
const char *rooms_fault(const inspection *in);
const char *doors_fault(const inspection *in);
const char *building_fault(const inspection *in);
