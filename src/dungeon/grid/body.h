/* Where a player can get to whose body is a square as wide as the corridors. A body's place is its north-west
 * cell. With corridors of one cell this is plain walking. */
#pragma once

#include "dungeon/grid/level.h"

typedef struct {
    const mg_level *level;
    uint8_t *places; /* For each cell, whether the body fits there and how it came. */
    mg_cell *queue;  /* The places reached, nearest first. */
    int32_t count;
} mg_walk;

bool mg_body_fits(const mg_level *level, mg_cell place);

/* The place of a body that faces that way, and whose front begins at `front` and reaches south or east. */
static inline mg_cell mg_body_behind(const mg_level *level, mg_cell front, int direction)
{
    bool forward = direction == MG_RIGHT || direction == MG_DOWN;
    return forward ? front - (level->corridor_width - 1) * level->steps[direction] : front;
}

MG_MUST_USE mg_status mg_walk_open(const mg_level *level, mg_walk *walk);

/* Forgets the last walk, and lets the next go wherever the body fits within the patch. */
void mg_walk_allow(mg_walk *walk, mg_patch within);
/* Keeps the next walk off that cell. */
void mg_walk_forbid(const mg_walk *walk, mg_cell cell);

/* Reaches all that it may from that place, or from every place that covers that cell. */
void mg_walk_from_place(mg_walk *walk, mg_cell place);
void mg_walk_from_cell(mg_walk *walk, mg_cell cell);

bool mg_walk_reached(const mg_walk *walk, mg_cell place);
/* A place that was reached and covers the cell, or 0. */
mg_cell mg_walk_over(const mg_walk *walk, mg_cell cell);
/* Whether a place that covers the cell was allowed, and not reached. */
bool mg_walk_missed(const mg_walk *walk, mg_cell cell);
/* The place from which that one was reached, or 0 if the walk began there. */
mg_cell mg_walk_back(const mg_walk *walk, mg_cell place);

/* For wide corridors. Marks as narrow the floor that a body from the start cannot cover. MG_IMPOSSIBLE if
 * that leaves out the exit, a key or a whole room. */
MG_MUST_USE mg_status mg_mark_narrow_floor(mg_level *level);

/* Whether a wide body must tread on the exit to get to a key or into a room. */
MG_MUST_USE mg_status mg_exit_is_in_the_way(const mg_level *level, bool *in_the_way);
