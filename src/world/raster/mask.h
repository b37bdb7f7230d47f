/* Masks, with which several tests of a sample are put together before it is painted. */
#pragma once

#include "content/world/habitat.h"
#include "world/raster/canvas.h"

/* A byte for each sample of a rectangle: 255 where it passes, and otherwise 0. */
typedef struct {
    uint8_t *bytes; /* NULL if memory ran out. */
    mg_rect rect;
    int32_t stride;
} mg_mask;

mg_mask mg_mask_new(mg_arena *arena, mg_rect rect);

/* Sets the mask where the terrain is in the set, which is not empty, and clears it elsewhere. False if it is
 * nowhere. */
bool mg_mask_terrains(mg_work work, const mg_canvas *canvas, const mg_terrain_set *set, const mg_mask *mask);

/* Clears the mask where the plane is outside a range. False if nothing is left. */
bool mg_mask_range(mg_work work, const mg_plane *plane, int16_t low, int16_t high, const mg_mask *mask);

void mg_paint_mask(mg_work work, const mg_canvas *canvas, const mg_mask *mask, uint8_t terrain);
