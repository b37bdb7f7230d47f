/* The geometry of the web-map tiles. */
#pragma once

#include <stdint.h>

enum {
    MG_TILE_SIZE = 256, /* Pixels a side. */
    MG_CELL_ZOOM = 14,  /* Where a pixel is a cell. */
    MG_MAX_ZOOM = 18,
    MG_PYRAMID_REACH =
        MG_TILE_SIZE << (MG_CELL_ZOOM - 1), /* Cells from the middle, cell (0, 0), to an edge. */
};

/* Cells along the side of a tile. */
static inline int64_t mg_tile_span(int zoom)
{
    return (int64_t)2 * MG_PYRAMID_REACH >> zoom;
}
