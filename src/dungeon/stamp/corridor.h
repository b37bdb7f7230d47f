/* Straight corridors between stamped rooms of any shape. A room is given by the box round its floor, and is
 * entered along a line through the middle of that box. */
#pragma once

#include "dungeon/grid/level.h"

/* Walls up the doors that lead out of the prefab stamped in `box`: corridors bring their own. */
void mg_shut_outer_doors(mg_level *level, mg_patch box);

/* Sees to it that a corridor from that side meets floor before it passes the middle, where it could cross
 * another. Call it for every side that will be joined before joining any. */
void mg_prepare_side(mg_level *level, mg_patch room, int direction);

/* `to` lies in that direction from `from`, with their middles in line. */
MG_MUST_USE mg_status mg_join_rooms(mg_level *level, mg_patch from, mg_patch to, int direction);
