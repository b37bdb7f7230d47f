/* Draws a cell's sprites over each other, at any scale: in the tileset's palette, or with a pack's own art in
 * true colour. */
#pragma once

#include "render/scene.h"

typedef struct {
    mg_sprite layers[MG_LAYER_COUNT];
    uint16_t turn; /* As wide as the rest, so that there is no padding to compare. */
} mg_stack;

typedef struct mg_flattener mg_flattener;

/* NULL when memory runs out. */
mg_flattener *mg_flattener_new(const mg_art *art, int32_t scale, mg_arena *arena);

/* Writes a stamp of the shape that stamps.h gives. */
void mg_flatten(mg_flattener *flattener, const mg_stack *stack, mg_pile pile, uint8_t *stamp);

/* The index in the tileset's palette of nearly that colour. */
uint8_t mg_nearest_color(const mg_tileset *tileset, uint32_t color);
