/* Turns a map into a paletted picture. */
#pragma once

#include "base/arena.h"
#include "base/status.h"
#include "map/terrain.h"

#include <mapgen/map.h>

typedef enum { MG_STYLE_FLAT, MG_STYLE_RELIEF, MG_STYLE_SPRITES } mg_style;

typedef struct {
    int32_t width, height;
    const uint8_t *pixels; /* Row-major indices into the palette. */
    uint32_t palette[256]; /* 0xRRGGBB. */
    int32_t color_count;
    int32_t transparent; /* The index that is see-through, or -1. */
} mg_image;

/* The MG_WANT_ bits that a map needs for the style. */
unsigned mg_style_wants(mg_style style);

enum { MG_MAX_SCALE = 64, MG_MAX_PIXELS = 8192 * 8192 };

/* Refuses a picture of `width` by `height` cells that would have more than MG_MAX_PIXELS. */
MG_MUST_USE mg_status mg_render_check(int32_t width, int32_t height, int32_t scale, mg_error *error);

/* The colour that relief gives each terrain on level ground, in a map with that `shift`. */
MG_MUST_USE mg_status mg_relief_colors(int32_t shift, mg_arena *arena, uint32_t colors[MG_TERRAIN_COUNT],
                                       mg_error *error);

/* `scale` is pixels a cell. The image lives in the arena, and may point into the map. */
MG_MUST_USE mg_status mg_render(const mg_map *map, mg_style style, int32_t scale, mg_arena *arena,
                                mg_image *image, mg_error *error);
