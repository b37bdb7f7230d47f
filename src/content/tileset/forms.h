/* Composes sprites from a drawing, in each of the forms that a set may have. */
#pragma once

#include "content/tileset/sprite.h"

enum { MG_DRAWING_SIZE = 15 * MG_SPRITE_SIZE };

typedef enum {
    MG_FORM_TILES,    /* As drawn. */
    MG_FORM_OUTLINE,  /* A blob for each of the 47 masks, with a strip wrapped round its edge. */
    MG_FORM_QUARTERS, /* The same 47, cut from five tiles. */
    MG_FORM_PATH,     /* An outline for each of the 16 ways to link north, east, south and west. */
    MG_FORM_CLUSTER,  /* Each tile 16 times, with a piece on any of its corners: NE 1, SE 2, SW 4, NW 8. */
} mg_form;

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

void mg_trace_outlines(mg_outlines *outlines);

/* How many sprites the drawing makes; 0 if its size does not suit the form. */
int32_t mg_form_count(mg_form form, const mg_artwork *drawing);

/* Draws them on clear sprites. `fill` is a sprite that shows deeper in than a strip reaches. */
void mg_form_compose(mg_form form, const mg_artwork *drawing, const uint8_t *fill,
                     const mg_outlines *outlines, uint8_t (*sprites)[MG_SPRITE_PIXELS]);
