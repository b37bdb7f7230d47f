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

/* A sample passes if it is from `low` to `high` on the plane. */
typedef struct {
    mg_plane plane;
    int16_t low, high;
} mg_plane_test;

/* Clears the mask where the test fails. False if nothing is left. */
bool mg_mask_range(mg_work work, const mg_plane_test *test, const mg_mask *mask);

/* Paints where the mask is set and a last test passes, which spares that a pass of its own. It may be NULL.
 */
void mg_paint_mask(mg_work work, const mg_canvas *canvas, const mg_mask *mask, const mg_plane_test *last,
                   uint8_t terrain);
