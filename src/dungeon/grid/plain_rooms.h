/* What the algorithms with plain rectangular rooms share. */
#pragma once

#include "dungeon/algorithm.h"

enum { MG_SMALLEST_ROOM = 3, MG_LARGEST_ROOM = 40 };

/* A shorter corridor is tedious with a door at each end. */
enum { MG_TWO_DOOR_CORRIDOR = 5 };

/* The first two parameters of each. */
enum { MG_MIN_ROOM, MG_MAX_ROOM, MG_ROOM_PARAM_COUNT };
#define MG_ROOM_PARAMS(least, most)                                                                       \
    MG_INTEGER("min_room", MG_SMALLEST_ROOM, MG_LARGEST_ROOM, least, "Shortest side of a room's floor."), \
        MG_INTEGER("max_room", MG_SMALLEST_ROOM, MG_LARGEST_ROOM, most, "Longest side of a room's floor.")

/* If the algorithm has those two and they cross, the one that was not given becomes the other. */
void mg_adjust_room_sizes(const mg_algorithm *algorithm, const bool *given, int32_t *values);

/* If the algorithm has those two, raises them so that a wide door fits in a room's wall. In a level whose
 * shorter side can spare it they rise further, so that a room is more than a bulge in its corridors and can
 * take a shape. */
void mg_widen_room_sizes(const mg_algorithm *algorithm, int32_t corridor_width, int32_t shorter_side,
                         int32_t *values);

/* Refuses sizes that no room can have. */
MG_MUST_USE mg_status mg_check_room_sizes(const mg_level *level);

/* Lays the floor and lists the room. */
MG_MUST_USE mg_status mg_dig_room(mg_level *level, mg_patch floor);

/* Digs rooms 0 and 1 round the start and the exit, each in its own half of the level. */
MG_MUST_USE mg_status mg_dig_stairs_rooms(mg_level *level);

/* The refusal for a level too small to hold those two. */
MG_MUST_USE mg_status mg_refuse_room_size(const mg_level *level);
