/* Corridors between stamped rooms of any shape that stand in rows and columns. */
#pragma once

#include "dungeon/grid/level.h"

/* A room is entered along a line through the middle of the box round its floor, or beside that line. */
typedef struct {
    mg_patch floor;
    const int32_t *offsets; /* For each side, how far east or south of the middle. */
} mg_stamped_room;

/* Where that side's line passes the middle. */
static inline mg_point mg_entry_line(mg_stamped_room room, int side)
{
    const bool upright = side == MG_UP || side == MG_DOWN;
    return (mg_point){room.floor.x + room.floor.width / 2 + (upright ? room.offsets[side] : 0),
                      room.floor.y + room.floor.height / 2 + (upright ? 0 : room.offsets[side])};
}

/* Walls up the doors that lead out of the prefab stamped in `box`: corridors bring their own. */
void mg_shut_outer_doors(mg_level *level, mg_patch box);

/* Sees to it that a corridor from that side meets floor before it passes the middle, where it could cross
 * another. Call it for every side that will be joined before joining any. */
void mg_prepare_side(mg_level *level, mg_stamped_room room, int direction);

/* `to` lies in that direction from `from`. If their lines differ, the corridor crosses from one to the other
 * at `crossing`, which is the first of the columns or rows between them that are free for that. */
MG_MUST_USE mg_status mg_join_rooms(mg_level *level, mg_stamped_room from, mg_stamped_room to, int direction,
                                    int32_t crossing);

/* Digs such a corridor between two places of its square. */
void mg_dig_by_crossing(const mg_level *level, mg_cell first, mg_cell last, int direction, int32_t crossing);
