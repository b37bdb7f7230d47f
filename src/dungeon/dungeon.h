/* Seeded levels: the registry of algorithms and the one call that builds a level with any of them. */
#pragma once

#include "base/arena.h"
#include "base/generation.h"
#include "base/param.h"
#include "content/pack.h"
#include "map/tile.h"
#include "map/wants.h"

enum { MG_DUNGEON_MAX_PARAMS = 32 };

typedef struct mg_algorithm mg_algorithm;

/* Ends with NULL. The first is the default. */
extern const mg_algorithm *const mg_algorithms[];

const char *mg_algorithm_name(const mg_algorithm *algorithm);
const char *mg_algorithm_summary(const mg_algorithm *algorithm);
/* Whether it lays out a pack's prefabs. The others read a pack only for vaults. */
bool mg_algorithm_is_drawn(const mg_algorithm *algorithm);
/* Whether it makes the inside of a building, from a pack's interiors. */
bool mg_algorithm_is_indoors(const mg_algorithm *algorithm);
bool mg_algorithm_takes_graph(const mg_algorithm *algorithm);
/* The number in the versions of its generation 1 levels, or 0 if generation 1 lacks the algorithm. */
unsigned mg_algorithm_version(const mg_algorithm *algorithm);
/* The built-in pack that it draws on, for its prefabs or for vaults, when the request names none. */
const char *mg_algorithm_pack(const mg_algorithm *algorithm);
/* Its own parameters and those of the shared passes that it supports. Returns their number. */
size_t mg_algorithm_params(const mg_algorithm *algorithm, const mg_param *params[MG_DUNGEON_MAX_PARAMS]);

typedef struct mg_dungeon {
    const mg_algorithm *algorithm;
    uint64_t seed;
    mg_generation generation;
    int32_t values[MG_DUNGEON_MAX_PARAMS]; /* In the order of mg_algorithm_params, each within its range. */
    const mg_pack *pack;
    const mg_pack *decor_pack;      /* One that has decor, if mg_dungeon_uses_decor. */
    bool own_decor;                 /* That pack is the request's, not the default. */
    const struct mg_spawns *spawns; /* Or NULL. The pack's own count only if they are given here. */
    const struct mg_graph *graph;   /* For an algorithm that takes one; with NULL, it draws its own. */
    const struct mg_floor_plan *floor_plan; /* For one that is indoors; with NULL, the pack's first. */
} mg_dungeon;

/* Moves a default that contradicts a value which the request gave. `given` is in the order of `values`. */
void mg_dungeon_adjust_defaults(mg_dungeon *dungeon, const bool *given);

/* Whether the pack can affect the map. If not, it may be NULL. */
bool mg_dungeon_uses_pack(const mg_dungeon *dungeon);

bool mg_dungeon_uses_decor(const mg_dungeon *dungeon);
/* The built-in pack whose decor is used when the request's has none. */
#define MG_DEFAULT_DECOR_PACK "underground"

/* Whether there is a floor below this one. */
bool mg_dungeon_has_next(const mg_dungeon *dungeon);

/* For a queue: about how many cells the level will have, and roughly the microseconds that it takes. */
int64_t mg_dungeon_cells(const mg_dungeon *dungeon);
uint64_t mg_dungeon_cost(const mg_dungeon *dungeon);

/* The map lives in the arena and may point into the pack. `wants` is MG_WANT_ bits. */
MG_MUST_USE mg_status mg_dungeon_generate(const mg_dungeon *dungeon, unsigned wants, mg_arena *arena,
                                          mg_map *map, mg_error *error);
