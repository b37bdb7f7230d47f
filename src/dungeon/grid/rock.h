/* Asking where there is room to dig, and taking back what leads nowhere. */
#pragma once

#include "dungeon/grid/level.h"

/* Whether the rectangle and the cells round it are all in the level, and all wall that no prefab drew. */
bool mg_is_solid(const mg_level *level, mg_patch rect);

/* The rectangle whose side is just ahead of `entrance`, and which reaches `offset` cells west or north of it.
 */
mg_patch mg_patch_ahead(const mg_level *level, mg_cell entrance, int direction, int32_t breadth,
                        int32_t depth, int32_t offset);

/* If the cell is a dead end, walls it up and follows the passage back to a fork, a marked cell or a lock. */
void mg_trim_dead_end(const mg_level *level, mg_cell cell);
