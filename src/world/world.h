/* The endless overworld. A cell is a pure function of seed, settings, content and position. */
#pragma once

#include "base/arena.h"
#include "base/generation.h"
#include "base/memo.h"
#include "base/status.h"
#include "content/world/content.h"
#include "map/terrain.h"
#include "map/wants.h"
#include "world/settings.h"

enum { MG_WINDOW_MAX_SIZE = 2048, MG_WINDOW_MAX_SHIFT = 14 };

/* Chunk coordinates are 32-bit integers. */
#define MG_WORLD_MIN ((int64_t)INT32_MIN * MG_CHUNK_SIZE)
#define MG_WORLD_MAX (((int64_t)INT32_MAX + 1) * MG_CHUNK_SIZE - 1)

typedef struct {
    uint64_t seed;
    mg_generation generation;
    int32_t settings[MG_SETTING_COUNT]; /* Each within the range of its row in mg_world_params. */
    const mg_content *content;
} mg_world;

/* `width` by `height` samples, 2^shift cells apart, from cell x, y, which are multiples of 2^shift. With
 * shift 0 they are the cells themselves. Above that it is an overview, at most 256 a side and without lists,
 * that leaves out what is too small to see. */
typedef struct {
    int64_t x, y;
    int32_t width, height, shift;
} mg_window;

/* The map lives in the arena. `wants` is MG_WANT_ bits; `memo` may be NULL. */
MG_MUST_USE mg_status mg_world_generate(const mg_world *world, mg_window window, unsigned wants,
                                        const mg_memo *memo, mg_arena *arena, mg_map *map, mg_error *error);

typedef struct {
    mg_place *items;
    size_t count, capacity;
} mg_places;

enum { MG_PLACES_MAX_SIZE = 16384, MG_NEAREST_MAX_LIMIT = 100 };

/* The cities, then the sites, then the landmarks, in a window of cells at most MG_PLACES_MAX_SIZE a side. */
MG_MUST_USE mg_status mg_world_places(const mg_world *world, mg_window window, const mg_memo *memo,
                                      mg_arena *arena, mg_places *places, mg_error *error);

typedef enum {
    MG_SEEK_TERRAIN,
    MG_SEEK_CITY,
    MG_SEEK_SITE,
    MG_SEEK_LANDMARK,
    MG_SEEK_BUILDING,
    MG_SEEK_SCATTER
} mg_sought;

enum { MG_ANY_KIND = -1 };

typedef struct {
    mg_sought what;
    int kind; /* Which of them: a terrain's id, an index into the content's kinds, or MG_ANY_KIND. */
    int64_t x, y;
    int32_t limit;
    int32_t min_distance, radius; /* In cells, both included. A radius of 0 is the greatest for that kind. */
} mg_nearest_query;

/* Within this many cells of the start, a search for a terrain misses nothing. */
enum { MG_NEAREST_EXACT = 512 };

/* The name of each thing that can be sought in a world, for `index` from 0 until it returns NULL. It sets the
 * query's `what` and `kind`. Of two with one name, the first is meant. */
const char *mg_nearest_kind(const mg_world *world, size_t index, mg_nearest_query *query);

/* The greatest radius for the query's kind. */
int32_t mg_nearest_radius(const mg_world *world, const mg_nearest_query *query);

/* Roughly, in microseconds. */
uint64_t mg_nearest_cost(const mg_world *world, const mg_nearest_query *query);

/* Up to `limit` places, nearest first. */
MG_MUST_USE mg_status mg_world_nearest(const mg_world *world, const mg_nearest_query *query,
                                       const mg_memo *memo, mg_arena *arena, mg_places *places,
                                       mg_error *error);
