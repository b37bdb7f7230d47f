/* Composes sprites from a drawing, in each of the forms that a set may have. */
#pragma once

#include "render/tileset.h"

enum { MG_DRAWING_SIZE = 10 * MG_SPRITE_SIZE };

/* Palette indices. */
typedef struct {
    int32_t width, height;
    uint8_t pixels[MG_DRAWING_SIZE][MG_DRAWING_SIZE];
} mg_artwork;

/* Where in an outline's strips a pixel comes from. */
typedef struct {
    int8_t depth; /* Pixels in from the edge; negative outside it. */
    uint8_t column;
} mg_strip_point;

/* The same for every outline, so it is worked out once. */
typedef struct {
    mg_strip_point blobs[MG_BLOB_COUNT][MG_SPRITE_PIXELS];
} mg_outlines;

/* Also fills the tileset's blob_masks and blob_index. */
void mg_trace_outlines(mg_tileset *tileset, mg_outlines *outlines);

/* How many sprites the drawing makes; 0 if its size does not suit the form. */
int32_t mg_form_count(mg_form form, const mg_artwork *drawing);

/* Adds them to the tileset, which has room. `fill` is a sprite that shows deeper in than a strip reaches. */
void mg_form_compose(mg_form form, const mg_artwork *drawing, mg_sprite fill, const mg_outlines *outlines,
                     mg_tileset *tileset);

/* Draws `count` pixels over others, leaving those where it is clear. */
static inline void mg_overlay(uint8_t *restrict below, const uint8_t *restrict above, int count)
{
    for (int i = 0; i < count; i++)
        below[i] = above[i] == MG_CLEAR ? below[i] : above[i];
}
