#include "dungeon/grid/scan.h"

enum { GROUP = MG_TILES_A_WORD };

/* The low bit of each byte, as eight bits. Multiplying moves that of byte i to bit 56 + i. */
static uint64_t gather(uint64_t bytes)
{
    return (bytes & MG_LOW_BITS) * 0x0102040810204080 >> (MG_SCAN_CELLS - GROUP);
}

static uint64_t find_bit(const uint8_t *values, int bit)
{
    uint64_t found = 0;
    for (int i = 0; i < MG_SCAN_CELLS; i += GROUP)
        found |= gather(mg_load_cells(values + i) >> bit) << i;
    return found;
}

/* The cells that are neither wall nor floor. */
static uint64_t find_other_tiles(const uint8_t *tiles)
{
    _Static_assert(MG_TILE_WALL == 0 && MG_TILE_FLOOR == 1, "any other tile has a higher bit");
    uint64_t any = 0;
    for (int i = 0; i < MG_SCAN_CELLS; i += GROUP)
        any |= mg_load_cells(tiles + i);
    if (!(any & ~MG_LOW_BITS))
        return 0;
    uint8_t others[MG_SCAN_CELLS];
    for (int i = 0; i < MG_SCAN_CELLS; i++)
        others[i] = tiles[i] > MG_TILE_FLOOR;
    return find_bit(others, 0);
}

/* Most of a level is wall and floor, whose traits need not be looked up. */
static uint64_t find_trait(const uint8_t *tiles, const uint8_t *traits, unsigned wanted)
{
    uint64_t others = find_other_tiles(tiles);
    uint64_t found = traits[MG_TILE_FLOOR] & wanted ? find_bit(tiles, 0) & ~others : 0;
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
    return traits ? find_trait(values, traits, wanted) : find_bit(values, mg_lowest_bit(wanted));
}
