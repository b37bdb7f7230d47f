/* Turns a map into a picture. */
#pragma once

#include "base/arena.h"
#include "base/status.h"
#include "render/art.h"
#include "render/image.h"

#include <mapgen/map.h>

typedef enum { MG_STYLE_FLAT, MG_STYLE_RELIEF, MG_STYLE_SPRITES } mg_style;

enum { MG_MAX_SCALE = MG_MAX_TILE_SIZE, MG_MAX_PIXELS = 8192 * 8192 };

/* The MG_WANT_ bits that a map needs for the style. */
unsigned mg_style_wants(mg_style style);

/* Refuses a picture of `width` by `height` cells that would have more than MG_MAX_PIXELS. */
MG_MUST_USE mg_status mg_render_check(int32_t width, int32_t height, int32_t scale, mg_error *error);

/* `scale` is pixels a cell. Only sprites need `art`. The image lives in the arena, and reads the map. */
MG_MUST_USE mg_status mg_render(const mg_map *map, const mg_art *art, mg_style style, int32_t scale,
                                mg_arena *arena, mg_image *image, mg_error *error);
