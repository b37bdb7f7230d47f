/* Wide corridors for the algorithms that carve mazes. They lay out a smaller level whose corridors are one
 * cell wide, and that is stretched: each odd row and column, a lane, becomes as wide as a corridor, and the
 * even ones stay thin walls.
 *
 *     #####        #######
 *     #.#.#   ->   #..#..#      The lanes are placed so that the stairs, which may not move, lie in them.
 *     #...#        #..#..#
 *                  #.....#
 *                  #.....#
 */
#pragma once

#include "dungeon/grid/level.h"

/* How one axis is stretched. */
typedef struct {
    int32_t pitch;  /* A lane and a wall. */
    int32_t margin; /* Cells before the first wall. */
    int32_t lanes;
    int32_t extra; /* Cells added to the middle wall. */
} mg_lanes;

typedef struct {
    mg_level small;
    mg_lanes across, down;
} mg_stretching;

/* Makes the small level solid wall, with its stairs chosen. */
MG_MUST_USE mg_status mg_stretch_begin(const mg_level *level, mg_stretching *stretch);

/* The fewest and the most cells that so many rows or columns of the small level can become. */
int32_t mg_stretch_least(const mg_stretching *stretch, int32_t length);
int32_t mg_stretch_most(const mg_stretching *stretch, int32_t length);

/* Gives the level the small one's floor, rooms and entrances. */
MG_MUST_USE mg_status mg_stretch_finish(const mg_stretching *stretch, mg_level *level);

/* The refusal of a level that is too small for its corridors. */
MG_MUST_USE mg_status mg_refuse_corridor_width(const mg_level *level);
