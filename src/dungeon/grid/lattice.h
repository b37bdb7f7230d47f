/* The odd cells of a level, between which mazes are carved. Nodes are indexed with the level's stride, so the
 * level's steps lead from node to node as well. */
#pragma once

#include "dungeon/grid/level.h"

enum { MG_NODE_FREE = -1, MG_NODE_OUTSIDE = 0 }; /* Owners count from 1. */

/* A node, and the direction in which it was entered. */
typedef struct {
    int32_t node;
    int direction;
} mg_move;

typedef struct {
    mg_level *level;
    int32_t columns, rows;
    int32_t *owners; /* For each node, with a margin of MG_NODE_OUTSIDE. */
    int32_t *forks;  /* Scratch for carving. */
    int16_t *steps;  /* Likewise: from a node to the next, for each choice that can be made. */
    mg_move *moves;  /* If the caller gives room for them, those carved so far. */
    int32_t move_count;
} mg_maze_lattice;

MG_MUST_USE mg_status mg_maze_lattice_begin(mg_level *level, mg_maze_lattice *lattice);

/* Carves a perfect maze through at most `limit` free nodes, from `first`, and gives them to `owner`.
 * `winding` is the percent of steps that choose any free way, where the others go straight on if they can. */
void mg_maze_lattice_carve(mg_maze_lattice *lattice, int32_t first, int32_t owner, int32_t limit,
                           int32_t winding);

static inline int32_t mg_node_at(const mg_maze_lattice *lattice, int32_t column, int32_t row)
{
    return mg_cell_at(lattice->level, column, row);
}

static inline mg_cell mg_cell_of_node(int32_t node)
{
    return 2 * node;
}
