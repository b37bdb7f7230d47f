/* A stamp is a cell's sprites, flattened and scaled. Each different one is made once, and kept while there is
 * room. */
#pragma once

#include "render/image.h"
#include "render/scene.h"

typedef struct mg_stamps mg_stamps;

/* The pixels of a stamp that is `scale` a side. Where rows would repeat, each is held once. */
typedef struct {
    mg_pixel_format format;
    int32_t rows;
    size_t row_size;
} mg_stamp_shape;

/* NULL when memory runs out. */
mg_stamps *mg_stamps_new(const mg_map *map, const mg_art *art, int32_t scale, mg_arena *arena,
                         mg_stamp_shape *shape);

/* Finds a stamp for each cell of the row. They are good until the next call, and MG_ROW_SLACK bytes may be
 * read past the end of each. */
void mg_stamps_find(mg_stamps *stamps, const mg_sprite_row *row, const uint8_t **found);
