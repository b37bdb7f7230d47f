/* The Hilbert curve visits the quadrants north-west, south-west, south-east, north-east. Within the two
 * northern ones it runs mirrored in a diagonal. */
#include "cli/export/pmtiles/layout.h"

static void mirror(mg_item *at, int64_t side, bool east, bool south)
{
    int64_t x = at->x;
    if (south)
        return;
    at->x = east ? side - 1 - at->y : at->y;
    at->y = east ? side - 1 - x : x;
}

uint64_t mg_pm_id(mg_item tile)
{
    uint64_t along = 0;
    for (int64_t side = (INT64_C(1) << tile.zoom) / 2; side > 0; side /= 2) {
        bool east = tile.x >= side;
        bool south = tile.y >= side;
        along = 4 * along + (east ? 3 - south : south);
        tile.x %= side;
        tile.y %= side;
        mirror(&tile, side, east, south);
    }
    return mg_pm_first_id(tile.zoom) + along;
}

mg_item mg_pm_tile(uint64_t id)
{
    mg_item tile = {0};
    while (id >= mg_pm_first_id(tile.zoom + 1))
        tile.zoom++;
    uint64_t along = id - mg_pm_first_id(tile.zoom);
    for (int64_t side = 1; side < INT64_C(1) << tile.zoom; side *= 2, along /= 4) {
        bool east = along % 4 >= 2;
        bool south = along % 4 == 1 || along % 4 == 2;
        mirror(&tile, side, east, south);
        tile.x += east * side;
        tile.y += south * side;
    }
    return tile;
}
