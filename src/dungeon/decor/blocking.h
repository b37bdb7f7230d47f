/* The one test on which shapes and decor rest: whether a walkable cell can be given up. */
#pragma once

#include "dungeon/grid/level.h"

/* How far the way round a cell may lead. */
typedef enum { MG_ROUND_THE_CELL, MG_BY_A_DETOUR } mg_way_round;

/* Whether every guarantee still holds if that cell cannot be walked. `room_at` is from mg_level_map_rooms. */
bool mg_may_block(const mg_level *level, const int32_t *room_at, mg_cell cell, mg_way_round way);

/* The cells on a room's edge from which a step leads out of it: `for (mg_threshold at = {0};
 * mg_next_threshold(level, box, &at);)`. */
typedef struct {
    mg_point point;
    int inward; /* A direction. */
    int32_t index;
} mg_threshold;

bool mg_next_threshold(const mg_level *level, mg_patch box, mg_threshold *threshold);
