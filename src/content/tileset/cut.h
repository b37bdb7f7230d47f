/* Cutting an image into square tiles. */
#pragma once

#include "content/image/png_read.h"
#include "content/tileset/tiled_tileset.h"

int64_t mg_count_tiles(const mg_bitmap *image, const mg_tile_grid *grid);
/* Writes them one after another, as mg_own_art holds them. */
void mg_cut_image(const mg_bitmap *image, const mg_tile_grid *grid, uint8_t *pixels);
