/* Windows that are larger than one that can be drawn at once. */
#pragma once

#include "world/world.h"

/* As mg_world_generate, for any size, but only the tiles, `shade`, `elevation` and `eighths`. */
MG_MUST_USE mg_status mg_world_mosaic(const mg_world *world, mg_window window, unsigned wants,
                                      const mg_memo *memo, mg_arena *arena, mg_map *map, mg_error *error);
