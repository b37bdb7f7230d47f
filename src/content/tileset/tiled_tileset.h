/* What matters of a Tiled tileset, whether it was saved as XML (.tsx) or as JSON (.tsj). */
#pragma once

#include "content/json/node.h"
#include "content/xml/xml.h"

enum { MG_WANG_PLACES = 8, MG_MAX_WANG_COLORS = 255, MG_MAX_WANG_SETS = 256, MG_NO_COLOR_KEY = -1 };

/* In thousandths, as a tile's probability is. */
enum { MG_USUAL_WEIGHT = 1000 };

enum { MG_MAX_TILE_GAP = 1024 }; /* Of a margin or a spacing, in pixels. */

/* Where the tiles lie in an image. */
typedef struct {
    int32_t width, height; /* Of a tile. */
    int32_t margin, spacing;
    int32_t color_key; /* The 0xRRGGBB that stands for clear. */
} mg_tile_grid;

typedef struct {
    int32_t id, weight;
    const char *name;  /* Its class; NULL or empty if it has none. */
    const char *image; /* In a collection of images; otherwise NULL. */
} mg_tiled_tile;

/* Colours count from 1, and go clockwise from north. */
typedef struct {
    int32_t id;
    uint8_t colors[MG_WANG_PLACES];
} mg_wang_tile;

typedef struct {
    const char *name;
    int32_t icon; /* The tile that stands for the set, or -1. */
    const char *color_names[MG_MAX_WANG_COLORS];
    mg_wang_tile *tiles;
    size_t color_count, tile_count;
} mg_tiled_wang_set;

typedef struct {
    const char *image; /* NULL for a collection of images. */
    mg_tile_grid grid;
    mg_tiled_tile *tiles;
    mg_tiled_wang_set *wang_sets;
    size_t tile_count, wang_count;
} mg_tiled_tileset;

/* Each is false after a fault. The result is in the arena, and points into what it was read from. */
bool mg_tsx_read(const mg_xml *root, mg_arena *arena, mg_tiled_tileset *tileset, mg_faults *faults);
bool mg_tsj_read(const mg_node *root, mg_arena *arena, mg_tiled_tileset *tileset);

/* Before version 1.5, Tiled gave a tile a terrain at each corner, counted from 0. This is where the corners
 * go in a wang tile. */
static inline int mg_corner_place(size_t corner)
{
    return (const int[]){7, 1, 5, 3}[corner];
}
