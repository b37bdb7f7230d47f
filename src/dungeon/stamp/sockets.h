/* A prefab that has sockets is entered through them, and through none of its other walls. `graph` has its own
 * way to choose among them. */
#pragma once

#include "content/prefab/prefab.h"
#include "dungeon/grid/level.h"

/* The character of a socket that has been given a door. No drawing can hold it. */
enum { MG_OPENED_SOCKET = -1 };

static inline bool mg_is_socket(const mg_symbol *symbol)
{
    return symbol->kind == MG_SYMBOL_SOCKET || symbol->character == MG_OPENED_SOCKET;
}

/* For prefabs that stand free, with no corridor to bring a door. Returns the pack, or a copy of it in which
 * those with these roles have a door in the middle of each row of sockets that shuts in floor. NULL without
 * memory. */
const mg_pack *mg_open_sockets(const mg_pack *pack, unsigned roles, mg_arena *arena);

bool mg_pack_has_sockets(const mg_pack *pack);

/* For each side that has a bit in `sides`, finds the sockets nearest to the middle of the floor through which
 * a straight corridor can come, and sets its `offsets` to how far east or south of the middle they are. False
 * if a side has none. With a prefab that has no sockets, all the offsets are 0. */
bool mg_find_sockets(const mg_level *level, const mg_view *view, unsigned sides,
                     int32_t offsets[MG_DIRECTIONS]);

/* Keeps the passes from digging through the walls of a stamped view, but for its sockets. */
void mg_guard_walls(const mg_level *level, const mg_view *view, mg_point corner);

/* Whether a corridor that comes in on that side does so through sockets. Its first lane is a column or a row
 * of the view. */
bool mg_enters_by_sockets(const mg_level *level, const mg_view *view, int side, int32_t first_lane);
