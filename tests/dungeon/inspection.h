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
    bool *walkable;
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

const char *rooms_fault(const inspection *in);
const char *doors_fault(const inspection *in);
