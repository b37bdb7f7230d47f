#include "dungeon/lattice.h"

#include <string.h>

mg_status mg_lattice_begin(mg_level *level, mg_lattice *lattice)
{
    const int32_t columns = (level->width - 1) / 2;
    const int32_t rows = (level->height - 1) / 2;
    *lattice =
        (mg_lattice){level, columns, rows, MG_TAKE(level->arena, int32_t, level->stride * (rows + 2)), NULL};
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

/* For each set of ways, its directions repeated to fill twelve two-bit slots, so that all are equally likely.
 */
enum { SLOTS = 12 };
#define ONE(a) ((a)*0x555555U)
#define TWO(a, b) (((a) | (b) << 2) * 0x111111U)
#define THREE(a, b, c) (((a) | (b) << 2 | (c) << 4) * 0x041041U)
static const uint32_t choices[1 << MG_DIRECTIONS] = {
    0,      ONE(0),    ONE(1),    TWO(0, 1),      ONE(2),    TWO(0, 2),      TWO(1, 2),      THREE(0, 1, 2),
    ONE(3), TWO(0, 3), TWO(1, 3), THREE(0, 1, 3), TWO(2, 3), THREE(0, 2, 3), THREE(1, 2, 3), 0xE4E4E4,
};

void mg_lattice_carve(const mg_lattice *lattice, int32_t node, int32_t owner, int32_t limit, int32_t winding)
{
    /* Copies, which stores to the tiles cannot be thought to change. */
    const int32_t stride = lattice->level->stride;
    const int32_t steps[MG_DIRECTIONS] = {-stride, 1, stride, -1};
    uint8_t *tiles = lattice->level->tiles;
    int32_t *owners = lattice->owners;
    int32_t *forks = lattice->forks;
    mg_rng rng = lattice->level->rng;

    int32_t depth = 0;
    unsigned direction = MG_DIRECTIONS;
    owners[node] = owner;
    tiles[mg_cell_of_node(node)] = MG_TILE_FLOOR;
    while (limit > 1) {
        unsigned ways = 0;
        for (int way = 0; way < MG_DIRECTIONS; way++)
            ways |= (unsigned)(owners[node + steps[way]] == MG_NODE_FREE) << way;
        if (!ways) {
            if (depth == 0)
                break;
            node = forks[--depth];
            continue;
        }
        forks[depth] = node;
        depth += (ways & (ways - 1)) != 0;
        unsigned any = choices[ways] >> 2 * mg_rng_below(&rng, SLOTS) & 3;
        bool straight_on = (mg_rng_below(&rng, 100) >= winding) & (ways >> direction);
        direction = straight_on ? direction : any;
        node += steps[direction];
        owners[node] = owner;
        tiles[mg_cell_of_node(node) - steps[direction]] = MG_TILE_FLOOR;
        tiles[mg_cell_of_node(node)] = MG_TILE_FLOOR;
        limit--;
    }
    lattice->level->rng = rng;
}
