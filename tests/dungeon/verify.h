/* Judges a level by its request and its map alone, with none of the generators' code. */
#pragma once

#include "request.h"

/* The first guarantee that the map breaks, or NULL. It must have been made with MG_WANT_LISTS. */
const char *level_fault(const mg_dungeon *request, const mg_map *map, mg_arena *scratch);

/* Empties the arena, makes the level and judges it. `fault` is NULL for a sound level, and for MG_IMPOSSIBLE
 * unless the request has default settings, or the generator found that it had shut a wide body out. */
typedef struct {
    mg_status status;
    const char *fault;
    mg_error error;
    mg_map map;
} verdict;
void judge(const mg_dungeon *request, mg_arena *arena, verdict *result);

/* By a search of every room with every set of keys. */
bool can_get_stuck(const struct mg_graph *graph, mg_arena *scratch);
