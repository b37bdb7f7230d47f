/* A depth-first maze. */
#include "dungeon/algorithm.h"
#include "dungeon/grid/lattice.h"

enum { BRAID, WINDING, PARAM_COUNT };
static const mg_param params[PARAM_COUNT] = {
    [BRAID] = MG_INTEGER("braid", 0, 100, 0, "Percent of dead ends opened into loops. 0 is a perfect maze."),
    [WINDING] = MG_INTEGER("winding", 0, 100, 80, "How readily passages turn, in percent."),
};

static void open_dead_end(const mg_maze_lattice *lattice, int32_t node)
{
    mg_level *level = lattice->level;
    mg_cell cell = mg_cell_of_node(node);
    unsigned sides = mg_sides_with(level, cell, MG_TRAIT_OPEN);
    if (sides & (sides - 1) || !mg_rng_percent(&level->rng, level->values[BRAID]))
        return;
    int direction = mg_rng_below(&level->rng, MG_DIRECTIONS);
    while (sides >> direction & 1 || lattice->owners[node + level->steps[direction]] == MG_NODE_OUTSIDE)
        direction = (direction + 1) % MG_DIRECTIONS;
    level->tiles[cell + level->steps[direction]] = MG_TILE_FLOOR;
}

static mg_status generate(mg_level *level)
{
    mg_maze_lattice lattice;
    MG_TRY(mg_maze_lattice_begin(level, &lattice));
    int32_t first = mg_node_at(&lattice, level->start.x / 2, level->start.y / 2);
    mg_maze_lattice_carve(&lattice, first, 1, lattice.columns * lattice.rows, level->values[WINDING]);
    for (int32_t row = 0; row < lattice.rows && level->values[BRAID] > 0; row++)
        for (int32_t column = 0; column < lattice.columns; column++)
            open_dead_end(&lattice, mg_node_at(&lattice, column, row));
    return MG_OK;
}

const mg_algorithm mg_algorithm_maze = {
    .name = "maze",
    .summary = "A perfect maze, or one braided with loops.",
    .version = 267353,
    .pack = "castle",
    .size = mg_any_size,
    .params = params,
    .param_count = PARAM_COUNT,
    .passes = MG_PASS_VAULTS | MG_PASSES_COMMON,
    .generate = generate,
};
