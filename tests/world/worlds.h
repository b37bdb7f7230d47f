/* What the world's tests share. All memory comes from one arena, which `tidy` frees. */
#pragma once

#include "base/numbers.h"
#include "base/random.h"
#include "support/test.h"
#include "world/world.h"

enum {
    CONTINENTS,
    OVERMAP,
    ARCHIPELAGO,
    REALMS,
    ISLAND,
    EVERYTHING = MG_WANT_AUTOTILE | MG_WANT_ELEVATION | MG_WANT_TEMPERATURE | MG_WANT_MOISTURE |
                 MG_WANT_SHADE | MG_WANT_DETAIL | MG_WANT_LISTS
};

extern mg_arena arena;
void tidy(void);

const mg_content *builtin_content(const char *name);
mg_world world_of(int preset, uint64_t seed);

/* A preset with about a third of its settings moved, often to their limits. */
mg_world random_world(mg_rng *rng);

/* MAPGEN_TEST_ROUNDS multiplies the cases, for a longer search. */
int rounds(int count);

mg_map draw(const mg_world *world, mg_window window, unsigned wants);
mg_map around_origin(const mg_world *world, int32_t size, unsigned wants);

/* A pack's terrains share the last bit. */
#define KIND(terrain) (1U << MG_MIN((int)(terrain), 31))
#define STILL_WATER (KIND(MG_LAKE) | KIND(MG_LAKE_SHORE) | KIND(MG_SEA))
#define PAVED (KIND(MG_ROAD) | KIND(MG_BRIDGE))

static inline bool is(const mg_map *map, int32_t x, int32_t y, uint32_t kinds)
{
    return KIND(map->tiles[y * map->width + x]) & kinds;
}

double share_of(const mg_map *map, uint32_t kinds);

/* The 4-connected regions of some kinds of terrain. */
typedef struct {
    int32_t cells[MG_TERRAIN_COUNT];
    uint32_t beside; /* The kinds of terrain that touch it. */
    bool on_rim;
} region;

typedef struct {
    int32_t *labels; /* For each cell, an index into `items`; 0 for none. */
    region *items;
    int32_t count;
} regions;

regions regions_of(const mg_map *map, uint32_t kinds);
