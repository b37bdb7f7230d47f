#include "dungeon/grid/scan.h"

_Static_assert(MG_TILE_WALL == 0 && MG_TILE_FLOOR == 1,
               "floor has the lowest bit, and any other tile a higher");

/* The cells whose values have any of those bits. */
static uint64_t find_bits(const uint8_t *values, uint8_t bits)
{
    uint8_t without[MG_SCAN_CELLS];
    MG_VECTOR_LOOP
    for (int i = 0; i < MG_SCAN_CELLS; i++)
        without[i] = (uint8_t) - ((values[i] & bits) == 0);
    return ~mg_bits_of_flags(without);
}

/* The cells that are neither wall nor floor. */
static uint64_t find_other_tiles(const uint8_t *tiles)
{
    uint64_t any = 0;
    for (int i = 0; i < MG_SCAN_CELLS; i += MG_TILES_A_WORD)
        any |= mg_load_cells(tiles + i);
    return any & ~MG_LOW_BITS ? find_bits(tiles, (uint8_t)~MG_TILE_FLOOR) : 0;
}

/* Most of a level is wall and floor, whose traits need not be looked up. */
static uint64_t find_trait(const uint8_t *tiles, const uint8_t *traits, unsigned wanted)
{
    uint64_t others = find_other_tiles(tiles);
    uint64_t found = traits[MG_TILE_FLOOR] & wanted ? find_bits(tiles, MG_TILE_FLOOR) & ~others : 0;
    for (; others; others &= others - 1)
        found |= (uint64_t)((traits[tiles[mg_lowest_bit(others)]] & wanted) != 0) << mg_lowest_bit(others);
    return found;
}

uint64_t mg_scan(const mg_level *level, const uint8_t *grid, const uint8_t *traits, unsigned wanted,
                 mg_cell first)
{
    const uint8_t *values = grid + first;
    uint8_t last[MG_SCAN_CELLS];
    if (level->cell_count - first < MG_SCAN_CELLS) {
        memset(last, grid[0], sizeof last);
        values = memcpy(last, values, level->cell_count - first);
    }
    return traits ? find_trait(values, traits, wanted) : find_bits(values, (uint8_t)wanted);
}
