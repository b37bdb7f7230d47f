/* All that is known of one cell. */
#pragma once

#include "world/world.h"

/* `map` is that one cell, with the building or the site that stands on it. */
MG_MUST_USE mg_status mg_world_at(const mg_world *world, int64_t x, int64_t y, const mg_memo *memo,
                                  mg_arena *arena, mg_cell_info *cell, mg_map *map, mg_error *error);
