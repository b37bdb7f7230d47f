#include "dungeon/grid/lattice.h"

#include "dungeon/grid/dice.h"

#include <string.h>

/* An order of preference among the directions, as a table: for each set of free ways, the first of a, b, c
 * and d that is in it. */
#define PICK(ways, a, b, c, d) ((ways) >> (a)&1 ? (a) : (ways) >> (b)&1 ? (b) : (ways) >> (c)&1 ? (c) : (d))
#define PICK_4(ways, ...)                                                                  \
    PICK(ways, __VA_ARGS__), PICK((ways) + 1, __VA_ARGS__), PICK((ways) + 2, __VA_ARGS__), \
        PICK((ways) + 3, __VA_ARGS__)
#define ORDER(...) \
    PICK_4(0, __VA_ARGS__), PICK_4(4, __VA_ARGS__), PICK_4(8, __VA_ARGS__), PICK_4(12, __VA_ARGS__)
#define ORDERS(a, b, c, d)                                                                         \
    ORDER(a, b, c, d), ORDER(a, b, d, c), ORDER(a, c, b, d), ORDER(a, c, d, b), ORDER(a, d, b, c), \
        ORDER(a, d, c, b)
enum {
    SETS_OF_WAYS = 1 << MG_DIRECTIONS,
    ORDERS_PER_FIRST = 6,
    CHOICES = MG_DIRECTIONS * ORDERS_PER_FIRST * SETS_OF_WAYS
};
static const uint8_t directions[CHOICES] = {ORDERS(0, 1, 2, 3), ORDERS(1, 0, 2, 3), ORDERS(2, 0, 1, 3),
                                            ORDERS(3, 0, 1, 2)};

static void list_steps(int16_t stride, int16_t *restrict steps)
{
    for (int i = 0; i < CHOICES; i++) {
        const int16_t length = directions[i] % 2 ? 1 : stride;
        steps[i] = (int16_t)(directions[i] == MG_UP || directions[i] == MG_LEFT ? -length : length);
    }
}

mg_status mg_maze_lattice_begin(mg_level *level, mg_maze_lattice *lattice)
{
    const int32_t columns = (level->width - 1) / 2;
    const int32_t rows = (level->height - 1) / 2;
    *lattice = (mg_maze_lattice){.level = level, .columns = columns, .rows = rows};
    lattice->owners = MG_TAKE(level->arena, int32_t, level->stride * (rows + 2));
    lattice->forks = MG_TAKE(level->arena, int32_t, columns * rows);
    lattice->steps = MG_TAKE(level->arena, int16_t, CHOICES);
    if (!lattice->owners || !lattice->forks || !lattice->steps)
        return mg_no_memory(level->error);
    list_steps((int16_t)level->stride, lattice->steps);
    for (int32_t row = -1; row <= rows; row++) {
        int32_t *owners = lattice->owners + mg_node_at(lattice, 0, row);
        memset(owners, row < 0 || row == rows ? MG_NODE_OUTSIDE : MG_NODE_FREE, columns * sizeof *owners);
        owners[-1] = owners[columns] = MG_NODE_OUTSIDE;
    }
    return MG_OK;
}

static size_t is_free(int32_t owner)
{
    return (uint32_t)owner >> 31;
}

/* A bit for each direction in which the next node is free. */
static size_t free_ways(const int32_t *here, ptrdiff_t stride)
{
    return is_free(here[-stride]) + 2 * is_free(here[1]) +
           4 * (is_free(here[stride]) + 2 * is_free(here[-1]));
}

/* Where in the tables the order begins that the stream's next draw would choose after a step that way. */
static size_t foresee_order(mg_rng rng, size_t direction, int32_t winding)
{
    mg_dice dice = mg_dice_from(&rng);
    unsigned turn = (unsigned)mg_dice_below(&dice, MG_DIRECTIONS);
    turn *= mg_dice_below(&dice, 100) < winding;
    return ((direction ^ turn) * ORDERS_PER_FIRST + mg_dice_below(&dice, ORDERS_PER_FIRST)) * SETS_OF_WAYS;
}

/* Each step waits for the one before, and dead ends cannot be predicted. So all that a step needs is got
 * ready before the test for one. */
void mg_maze_lattice_carve(mg_maze_lattice *lattice, int32_t first, int32_t owner, int32_t limit,
                           int32_t winding)
{
    /* Copies, which stores to the tiles cannot be thought to change. */
    const ptrdiff_t stride = lattice->level->stride;
    const int16_t *steps = lattice->steps;
    uint8_t *tiles = lattice->level->tiles;
    int32_t *owners = lattice->owners;
    int32_t *fork = lattice->forks;
    mg_move *move = lattice->moves ? lattice->moves + lattice->move_count : NULL;
    mg_rng rng = lattice->level->rng;

    const size_t heading = (size_t)mg_rng_below(&rng, MG_DIRECTIONS);
    size_t order = foresee_order(rng, heading, winding);
    size_t ways = free_ways(owners + first, stride);
    owners[first] = owner;
    tiles[mg_cell_of_node(first)] = MG_TILE_FLOOR;
    for (ptrdiff_t node = first; limit > 1; limit--) {
        while (!ways && fork > lattice->forks) {
            node = *--fork;
            ways = free_ways(owners + node, stride);
        }
        if (!ways)
            break;
        const ptrdiff_t next = node + steps[order + ways];
        const uint8_t direction = directions[order + ways];
        *fork = (int32_t)node;
        fork += (ways & (ways - 1)) != 0;
        ways = free_ways(owners + next, stride);
        mg_rng_next(&rng);
        order = foresee_order(rng, direction, winding);
        owners[next] = owner;
        tiles[node + next] = tiles[next + next] = MG_TILE_FLOOR;
        if (move)
            *move++ = (mg_move){(int32_t)next, direction};
        node = next;
    }
    lattice->level->rng = rng;
    lattice->move_count = move ? (int32_t)(move - lattice->moves) : 0;
}
