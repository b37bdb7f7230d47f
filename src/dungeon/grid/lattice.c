#include "dungeon/grid/lattice.h"

#include "dungeon/grid/dice.h"

#include <string.h>

mg_status mg_maze_lattice_begin(mg_level *level, mg_maze_lattice *lattice)
{
    const int32_t columns = (level->width - 1) / 2;
    const int32_t rows = (level->height - 1) / 2;
    *lattice = (mg_maze_lattice){.level = level, .columns = columns, .rows = rows};
    lattice->owners = MG_TAKE(level->arena, int32_t, level->stride * (rows + 2));
    lattice->forks = MG_TAKE(level->arena, int32_t, columns * rows);
    if (!lattice->owners || !lattice->forks)
        return mg_no_memory(level->error);
    for (int32_t row = -1; row <= rows; row++) {
        int32_t *owners = lattice->owners + mg_node_at(lattice, 0, row);
        memset(owners, row < 0 || row == rows ? MG_NODE_OUTSIDE : MG_NODE_FREE, columns * sizeof *owners);
        owners[-1] = owners[columns] = MG_NODE_OUTSIDE;
    }
    return MG_OK;
}

/* An order of preference among the directions, as a table: two bits for each set of free ways hold the first
 * of a, b, c and d that is in it. */
#define PICK(ways, a, b, c, d) \
    (((ways) >> (a)&1 ? (a) : (ways) >> (b)&1 ? (b) : (ways) >> (c)&1 ? (c) : (d) + 0U) << 2 * (ways))
#define PICK_4(ways, ...)                                                                      \
    (PICK(ways, __VA_ARGS__) | PICK((ways) + 1, __VA_ARGS__) | PICK((ways) + 2, __VA_ARGS__) | \
     PICK((ways) + 3, __VA_ARGS__))
#define ORDER(...) \
    (PICK_4(0, __VA_ARGS__) | PICK_4(4, __VA_ARGS__) | PICK_4(8, __VA_ARGS__) | PICK_4(12, __VA_ARGS__))
#define ORDERS(a, b, c, d)                                                                             \
    {                                                                                                  \
        ORDER(a, b, c, d), ORDER(a, b, d, c), ORDER(a, c, b, d), ORDER(a, c, d, b), ORDER(a, d, b, c), \
            ORDER(a, d, c, b)                                                                          \
    }
enum { ORDERS_PER_FIRST = 6 };
static const uint32_t orders[MG_DIRECTIONS][ORDERS_PER_FIRST] = {ORDERS(0, 1, 2, 3), ORDERS(1, 0, 2, 3),
                                                                 ORDERS(2, 0, 1, 3), ORDERS(3, 0, 1, 2)};

static unsigned is_free(int32_t owner)
{
    return (uint32_t)owner >> 31;
}

void mg_maze_lattice_carve(mg_maze_lattice *lattice, int32_t node, int32_t owner, int32_t limit,
                           int32_t winding)
{
    /* Copies, which stores to the tiles cannot be thought to change. */
    const int32_t stride = lattice->level->stride;
    const int32_t steps[MG_DIRECTIONS] = {-stride, 1, stride, -1};
    uint8_t *tiles = lattice->level->tiles;
    int32_t *owners = lattice->owners;
    int32_t *forks = lattice->forks;
    mg_move *moves = lattice->moves;
    int32_t move_count = lattice->move_count;
    mg_rng rng = lattice->level->rng;

    int32_t depth = 0;
    unsigned direction = (unsigned)mg_rng_below(&rng, MG_DIRECTIONS);
    owners[node] = owner;
    tiles[mg_cell_of_node(node)] = MG_TILE_FLOOR;
    while (limit > 1) {
        const int32_t *here = owners + node;
        unsigned ways = is_free(here[-stride]) << MG_UP | is_free(here[1]) << MG_RIGHT |
                        is_free(here[stride]) << MG_DOWN | is_free(here[-1]) << MG_LEFT;
        if (!ways) {
            if (depth == 0)
                break;
            node = forks[--depth];
            continue;
        }
        forks[depth] = node;
        depth += (ways & (ways - 1)) != 0;
        mg_dice dice = mg_dice_from(&rng);
        unsigned turn = (unsigned)mg_dice_below(&dice, MG_DIRECTIONS);
        turn *= mg_dice_below(&dice, 100) < winding;
        direction = orders[direction ^ turn][mg_dice_below(&dice, ORDERS_PER_FIRST)] >> 2 * ways & 3;
        node += steps[direction];
        owners[node] = owner;
        tiles[mg_cell_of_node(node) - steps[direction]] = MG_TILE_FLOOR;
        tiles[mg_cell_of_node(node)] = MG_TILE_FLOOR;
        if (moves)
            moves[move_count++] = (mg_move){node, (int)direction};
        limit--;
    }
    lattice->level->rng = rng;
    lattice->move_count = move_count;
}
