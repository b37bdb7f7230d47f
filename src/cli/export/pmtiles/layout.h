/* PMTiles version 3: one file of tiles that a browser reads with range requests.
 *
 *   header | root directory | (padding to 16 KB) | tiles | metadata | leaf directories
 *
 * A tile's id is its place along a Hilbert curve, after all the tiles of lower zooms. A directory lists runs
 * of ids that share the same bytes, or else points at the leaf directory where they are listed. */
#pragma once

#include "cli/export/plan.h"

/* Where the header has each field. A section is an offset and a length, of eight bytes each. */
enum {
    MG_PM_ROOT = 8,
    MG_PM_METADATA = 24,
    MG_PM_LEAVES = 40,
    MG_PM_TILES = 56,
    MG_PM_TILE_COUNT = 72,
    MG_PM_ENTRY_COUNT = 80,
    MG_PM_CONTENT_COUNT = 88,
    MG_PM_CLUSTERED = 96,
    MG_PM_DIRECTORY_COMPRESSION,
    MG_PM_TILE_COMPRESSION,
    MG_PM_TILE_TYPE,
    MG_PM_MIN_ZOOM,
    MG_PM_MAX_ZOOM,
    MG_PM_BOUNDS,
    MG_PM_CENTER_ZOOM = 118,
    MG_PM_CENTER,
    MG_PM_HEADER_SIZE = 127,
};

#define MG_PM_MAGIC "PMTiles\3"
enum { MG_PM_PLAIN = 1, MG_PM_GZIP = 2 };
enum { MG_PM_MVT = 1, MG_PM_PNG = 2 };

typedef struct {
    uint64_t id, offset, length;
    uint64_t run; /* 0 for a leaf directory. */
} mg_pm_entry;

/* The first id of a zoom. */
static inline uint64_t mg_pm_first_id(int zoom)
{
    return ((UINT64_C(1) << 2 * zoom) - 1) / 3;
}

uint64_t mg_pm_id(mg_item tile);
mg_item mg_pm_tile(uint64_t id);
