/* A way from the start to each key and to the exit, which traps must leave open. */
#pragma once

#include "dungeon/grid/level.h"

/* Marks its cells with MG_MARK_SAFE. It keeps off the traps that prefabs brought and off secret doors, as far
 * as the level allows. */
MG_MUST_USE mg_status mg_mark_safe_way(mg_level *level);

/* Takes away each trap that a prefab brought and that the way cannot be led round. Returns how many. */
int32_t mg_clear_safe_way(mg_level *level);

/* Whether a trap on that cell leaves the way open: it is off the way, or can be stepped round. If so, later
 * traps are kept off the way round it. */
bool mg_spare_safe_way(const mg_level *level, mg_cell cell);
