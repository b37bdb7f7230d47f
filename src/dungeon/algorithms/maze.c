/* A depth-first maze. */
#include "dungeon/algorithm.h"
#include "dungeon/grid/lattice.h"
#include "dungeon/grid/stretch.h"

enum { BRAID, WINDING, PARAM_COUNT };
static const mg_param params[PARAM_COUNT] = {
    [BRAID] = MG_INTEGER("braid", 0, 100, 0, "Percent of dead ends opened into loops. 0 is a perfect maze."),
    [WINDING] = MG_INTEGER("winding", 0, 100, 80, "How readily passages turn, in percent."),
};

/* Opens a wall of the node, if one has a node of the maze behind it. */
static void open_any_wall(const mg_maze_lattice *lattice, int32_t node)
{
    mg_level *level = lattice->level;
    const int first = mg_rng_below(&level->rng, MG_DIRECTIONS);
    for (int turn = 0; turn < MG_DIRECTIONS; turn++) {
        const int32_t step = level->steps[(first + turn) % MG_DIRECTIONS];
        uint8_t *wall = level->tiles + mg_cell_of_node(node) + step;
        if (*wall == MG_TILE_WALL && lattice->owners[node + step] != MG_NODE_OUTSIDE) {
            *wall = MG_TILE_FLOOR;
            return;
        }
    }
}

static void open_dead_end(const mg_maze_lattice *lattice, int32_t node)
{
    mg_level *level = lattice->level;
    unsigned sides = mg_sides_with(level, mg_cell_of_node(node), MG_TRAIT_OPEN);
    if (!(sides & (sides - 1)) && lattice->owners[node] != MG_NODE_OUTSIDE &&
        mg_rng_percent(&level->rng, level->values[BRAID]))
        open_any_wall(lattice, node);
}

static mg_status carve(mg_level *level)
{
    mg_maze_lattice lattice;
    MG_TRY(mg_maze_lattice_begin(level, &lattice));
    const int32_t first = mg_node_at(&lattice, level->start.x / 2, level->start.y / 2);
    const int32_t last = mg_node_at(&lattice, level->exit.x / 2, level->exit.y / 2);
    /* The maze is carved round the exit, which is then hung on it as a dead end. */
    if (level->generation >= MG_GENERATION_2)
        lattice.owners[last] = MG_NODE_OUTSIDE;
    mg_maze_lattice_carve(&lattice, first, 1, lattice.columns * lattice.rows, level->values[WINDING]);
    if (lattice.owners[last] == MG_NODE_OUTSIDE) {
        level->tiles[mg_cell_of_node(last)] = MG_TILE_FLOOR;
        open_any_wall(&lattice, last);
    }
    for (int32_t row = 0; row < lattice.rows && level->values[BRAID] > 0; row++)
        for (int32_t column = 0; column < lattice.columns; column++)
            open_dead_end(&lattice, mg_node_at(&lattice, column, row));
    return MG_OK;
}

static mg_status generate(mg_level *level)
{
    if (level->corridor_width == 1)
        return carve(level);
    mg_stretching stretch;
    MG_TRY(mg_stretch_begin(level, &stretch));
    MG_TRY(carve(&stretch.small));
    return mg_stretch_finish(&stretch, level);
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
    .wide_corridors = true,
    .generate = generate,
};
