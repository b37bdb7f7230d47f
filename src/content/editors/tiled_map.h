/* A Tiled map while it is being read. */
#pragma once

#include "content/editors/tiled_tiles.h"

typedef struct {
    mg_import *import;
    mg_tilesets tilesets;
    mg_point cell_size; /* In the pixels that objects are placed by. */
    bool is_infinite, is_isometric;
    mg_point first, end; /* The cell at the drawing's north-west corner, and that beyond its south-east. */
    const mg_drawing *drawing;
    bool is_from_mapgen;
    /* For the pictures of its tiles. */
    mg_painted_plane **next_plane;
    int32_t layers_below; /* How many of the pack's layers lie below the next that it has. */
    struct {
        bool is_open;
        uint8_t layer;
        mg_painted_tile *cells;
    } kept; /* Of the tile layer that is being read. */
} mg_tiled_map;

/* What a layer is, with what it has from the groups that hold it. */
typedef struct {
    const char *name;
    int32_t listed;  /* What the legend says of its name or class, or MG_NO_MEANING. */
    int32_t guessed; /* What its name or its properties suggest, or MG_NO_MEANING. */
    int64_t offset_x, offset_y;
    int32_t opacity; /* In percent; 0 if it is hidden. */
    bool is_scenery; /* Its tiles mean nothing. */
    int depth;
} mg_tiled_layer;

/* False after a fault. */
bool mg_tiled_place_objects(mg_tiled_map *map, const mg_element *group, const mg_tiled_layer *layer);
