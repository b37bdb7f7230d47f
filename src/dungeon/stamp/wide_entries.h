/* Wide corridors between stamped rooms. A prefab was seldom drawn for so wide a body, so what stands in its
 * way is cleared. */
#pragma once

#include "dungeon/grid/body.h"
#include "dungeon/stamp/corridor.h"

/* Refuses a pack in which a prefab with one of those roles has a floor narrower than the corridors. */
MG_MUST_USE mg_status mg_check_wide_prefabs(const mg_level *level, unsigned roles);

/* Opens the room on each side that has a bit in `sides`, and sees to it that a body can get from each of
 * those to the others and to any stairs in the room. */
void mg_open_wide_room(mg_walk *walk, mg_stamped_room room, unsigned sides);

/* As mg_join_rooms. */
MG_MUST_USE mg_status mg_join_wide_rooms(mg_level *level, mg_stamped_room from, mg_stamped_room to,
                                         int direction, int32_t crossing);
