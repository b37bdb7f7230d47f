#include "dungeon/grid/scan.h"

#include <endian.h>
#include <string.h>

enum { GROUP = 8, BYTE_BITS = 8 };

static uint64_t load_group(const uint8_t *values, const uint8_t *traits)
{
    uint64_t bytes = 0;
    if (!traits) {
        memcpy(&bytes, values, sizeof bytes);
        return le64toh(bytes);
    }
    for (int i = 0; i < GROUP; i++)
        bytes |= (uint64_t)traits[values[i]] << BYTE_BITS * i;
    return bytes;
}

static bool is_wall_or_floor(const uint8_t *tiles)
{
    _Static_assert(MG_TILE_WALL == 0 && MG_TILE_FLOOR == 1, "any other tile has a higher bit");
    uint8_t any = 0;
    for (int i = 0; i < MG_SCAN_CELLS; i++)
        any |= tiles[i];
    return any <= MG_TILE_FLOOR;
}

uint64_t mg_scan(const mg_level *level, const uint8_t *grid, const uint8_t *traits, unsigned wanted,
                 mg_cell first)
{
    const uint64_t low_bits = 0x0101010101010101;
    const uint64_t gather = 0x0102040810204080; /* Multiplying moves the low bit of byte i to bit 56 + i. */
    const uint8_t *values = grid + first;
    uint8_t last[MG_SCAN_CELLS];
    if (level->cell_count - first < MG_SCAN_CELLS) {
        memset(last, grid[0], sizeof last);
        values = memcpy(last, values, level->cell_count - first);
    }
    /* Where only wall and floor lie, which is most of a level, the tiles need not be looked up. */
    if (traits && !(traits[MG_TILE_WALL] & wanted) && is_wall_or_floor(values)) {
        if (!(traits[MG_TILE_FLOOR] & wanted))
            return 0;
        traits = NULL;
        wanted = MG_TILE_FLOOR;
    }
    uint64_t found = 0;
    for (int i = 0; i < MG_SCAN_CELLS; i += GROUP) {
        uint64_t bits = load_group(values + i, traits) >> mg_lowest_bit(wanted) & low_bits;
        found |= bits * gather >> (MG_SCAN_CELLS - GROUP) << i;
    }
    return found;
}
