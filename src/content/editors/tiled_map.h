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
} mg_tiled_map;

/* What a layer is, with what it has from the groups that hold it. */
typedef struct {
    const char *name;
    int32_t listed;  /* What the legend says of its name or class, or MG_NO_MEANING. */
    int32_t guessed; /* What its name or its properties suggest, or MG_NO_MEANING. */
    int64_t offset_x, offset_y;
    int depth;
} mg_tiled_layer;

/* False after a fault. */
bool mg_tiled_place_objects(mg_tiled_map *map, const mg_element *group, const mg_tiled_layer *layer);
