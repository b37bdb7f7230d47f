/* The named things in a window, by kind and by name. */
#pragma once

#include "world/world.h"

typedef struct {
    const char *kinds; /* Comma-separated; NULL for cities, sites and landmarks. */
    const char *name;  /* How the name starts; NULL for any. */
} mg_search;

/* Refuses a kind that the world does not have. `cost` gains rough microseconds for the window. */
MG_MUST_USE mg_status mg_search_check(const mg_world *world, mg_window window, mg_search search,
                                      uint64_t *cost, mg_error *error);

MG_MUST_USE mg_status mg_world_search(const mg_world *world, mg_window window, mg_search search,
                                      const mg_memo *memo, mg_arena *arena, mg_places *places,
                                      mg_error *error);
