/* The one digger of corridors. A corridor is level->corridor_width cells wide, and is named by the cells
 * along its north or west side: it reaches south or east of them. Digging leaves walkable cells as they are.
 */
#pragma once

#include "dungeon/grid/level.h"

/* The step across a corridor that runs in that direction. */
static inline int32_t mg_step_across(const mg_level *level, int direction)
{
    return direction == MG_UP || direction == MG_DOWN ? 1 : level->stride;
}

/* Digs `length` cells onward from the one after `from`, and returns the last. */
mg_cell mg_dig_ahead(const mg_level *level, mg_cell from, int direction, int32_t length);

/* Drags a square of the corridor's width, by its north-west cell, along a row or a column. Legs that share an
 * end make a bend. */
void mg_dig_corridor(const mg_level *level, mg_cell from, mg_cell to);

/* The same between any two places: along the row of `from`, and then along the column of `to`. */
void mg_dig_bend(const mg_level *level, mg_point from, mg_point to);

/* Joins two rooms or stretches of corridor, with one bend, through whatever lies between. Its ends are
 * offered to the doors pass. */
MG_MUST_USE mg_status mg_dig_between(mg_level *level, mg_patch from, mg_patch to);

/* How many cells, up to `most`, mg_dig_ahead can dig with rock left on both sides. */
int32_t mg_rock_ahead(const mg_level *level, mg_cell from, int direction, int32_t most);
