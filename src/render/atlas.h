/* Sprites side by side in one picture, for Tiled: first the pack's own, with the numbers that they have in
 * its image, and then the tileset's at the same size. Its sides are powers of two, which engines leave
 * unscaled. */
#pragma once

#include "render/art.h"
#include "render/image.h"

typedef struct {
    mg_art art;
    int32_t tile_size, width, height, columns, rows;
    int32_t count;
    mg_sprite *sprites; /* By place. */
    uint16_t *gids;     /* By sprite: its place plus 1, or 0 if it is left out. */
} mg_atlas;

/* Of the tileset's sets, it holds those that `wanted` marks by their index; with NULL, all. */
MG_MUST_USE mg_status mg_atlas_lay_out(const mg_art *art, const bool *wanted, mg_arena *arena,
                                       mg_atlas *atlas, mg_error *error);
MG_MUST_USE mg_status mg_atlas_image(const mg_atlas *atlas, mg_arena *arena, mg_image *image,
                                     mg_error *error);
