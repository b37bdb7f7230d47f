/* Wide corridors between stamped rooms. As in corridor.h, a room is the box round its floor, and is entered
 * in line with its middle. A prefab was seldom drawn for so wide a body, so what stands in its way is
 * cleared. */
#pragma once

#include "dungeon/grid/body.h"

/* Refuses a pack in which a prefab with one of those roles has a floor narrower than the corridors. */
MG_MUST_USE mg_status mg_check_wide_prefabs(const mg_level *level, unsigned roles);

/* Opens the room on each side that has a bit in `sides`, and sees to it that a body can get from each of
 * those to the others and to any stairs in the room. */
void mg_open_wide_room(mg_walk *walk, mg_patch room, unsigned sides);

/* `to` lies in that direction from `from`, with their middles in line. */
MG_MUST_USE mg_status mg_join_wide_rooms(mg_level *level, mg_patch from, mg_patch to, int direction);
