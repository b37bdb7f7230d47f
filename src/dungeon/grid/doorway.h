/* Doorways of any width. A wide door is a line of door tiles, and is listed once. */
#pragma once

#include "dungeon/grid/level.h"

/* A line of cells, eastward or southward from `first`. A length of 0 is none. */
typedef struct {
    mg_cell first;
    int32_t step, length;
} mg_line;

/* The line with that step through a walkable cell, if it is as long as corridors are wide and has wall at
 * both ends. */
mg_line mg_line_across(const mg_level *level, mg_cell cell, int32_t step);

/* How many cells of the line have a walkable cell at that offset from them. */
int32_t mg_open_beside(const mg_level *level, mg_line line, int32_t offset);

mg_line mg_wide_doorway_at(const mg_level *level, mg_cell cell);

/* The doorway that a walkable cell lies in: a line as long as corridors are wide, with wall at both ends and
 * walkable cells all along both sides. */
static inline mg_line mg_doorway_at(const mg_level *level, mg_cell cell)
{
    if (level->corridor_width > 1)
        return mg_wide_doorway_at(level, cell);
    return (mg_line){cell, mg_is_open(level, cell + 1) ? level->stride : 1,
                     mg_is_open(level, cell) && mg_is_doorway(level, cell)};
}

/* The door that a cell of a door is part of. */
mg_line mg_door_at(const mg_level *level, mg_cell cell);

static inline void mg_hang_door(const mg_level *level, mg_line doorway, uint8_t tile)
{
    for (int32_t i = 0; i < doorway.length; i++)
        level->tiles[doorway.first + i * doorway.step] = tile;
}

/* After digging, turns to floor the doors in the rectangle that no longer stand in a doorway. */
void mg_drop_loose_doors(const mg_level *level, mg_patch rect);

/* The step that is at right angles to this one, and also leads east or south. */
static inline int32_t mg_other_step(const mg_level *level, int32_t step)
{
    return step == 1 ? level->stride : 1;
}

/* Whether a door lies beside the line or, from generation 2, at one of its corners. */
static inline bool mg_touches_door(const mg_level *level, mg_line line)
{
    const int32_t across = mg_other_step(level, line.step);
    const mg_cell before = line.first - line.step;
    const mg_cell after = line.first + line.length * line.step;
    const int32_t corner = level->generation >= MG_GENERATION_2 ? 0 : line.step;
    bool touches = mg_is(level, before, MG_TRAIT_DOOR) || mg_is(level, after, MG_TRAIT_DOOR);
    for (mg_cell cell = before + corner; cell <= after - corner; cell += line.step)
        touches |= mg_is(level, cell - across, MG_TRAIT_DOOR) || mg_is(level, cell + across, MG_TRAIT_DOOR);
    return touches;
}
