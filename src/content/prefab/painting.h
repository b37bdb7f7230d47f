/* The tiles that a room was painted with in Tiled. They say how it looks, and nothing of what its cells mean.
 */
#pragma once

#include "content/prefab/drawing.h"

enum { MG_MAX_PAINTED_LAYERS = 32, MG_FULL_OPACITY = 100 };

/* In place of a layer: the tile of the entity that stands on the cell, and the end of a pile. */
enum { MG_ENTITY_TILE = UINT8_MAX - 1, MG_END_OF_PILE };

typedef struct mg_painted_tile {
    uint16_t tile; /* Of the pack's art or, until that has been read, of its sheets. */
    uint8_t transform;
    uint8_t layer; /* An index into mg_room_art.layers. */
} mg_painted_tile;

/* One layer of a drawing. A cell that has no tile has MG_END_OF_PILE as its layer. */
typedef struct mg_painted_plane {
    mg_painted_tile *cells;
    struct mg_painted_plane *next; /* Above it. */
} mg_painted_plane;

/* A cell's pile is its entity's tile, if it has one, and then its tiles from the bottom up. */
typedef struct mg_painting {
    int32_t width, height;
    const mg_symbol *symbols; /* With `cells` and `under`, what the prefab puts on each cell. */
    const uint8_t *cells, *under;
    const uint32_t *piles; /* By cell, where its pile begins in `tiles`. */
    mg_painted_tile *tiles;
    size_t tile_count;
    uint32_t layers; /* A bit for each that it has tiles in. */
} mg_painting;

/* The tiles that were cut from one image. */
typedef struct mg_sheet {
    int32_t first, count, tile_size;
    const uint8_t *pixels;
    struct mg_sheet *next;
} mg_sheet;

typedef struct {
    const char *name;
    int32_t opacity; /* In percent. */
} mg_painted_layer;

/* What the painted rooms of a pack share. Layers of one name and opacity are one. */
typedef struct mg_room_art {
    mg_painted_layer layers[MG_MAX_PAINTED_LAYERS];
    uint8_t order[MG_MAX_PAINTED_LAYERS]; /* Of the layers, from the bottom up. */
    int32_t layer_count;
    /* These last only while the pack is read. */
    mg_sheet *sheets;
    int32_t tile_count;
    int64_t pixel_count;
} mg_room_art;

/* Gives the prefab its painting, if the drawing has any tiles on it. False if memory runs out. */
bool mg_paint_prefab(const mg_drawing *drawing, const mg_pack *pack, mg_arena *arena, mg_prefab *prefab);

/* For sorting. Either may be NULL; otherwise they are of one size. */
int mg_compare_paintings(const mg_painting *a, const mg_painting *b);
