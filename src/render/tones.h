/* The colours of shaded maps. Each cover, such as grass or wood, has a ramp from shadow to light, the sea one
 * of depths, and everything else a plain colour. A tone is a terrain's id times MG_RAMP_SIZE, plus a step
 * along its ramp. A picture is paletted if it uses few enough tones, and has the same colours if not. */
#pragma once

#include "base/arena.h"
#include "base/numbers.h"
#include "base/status.h"
#include "render/image.h"

#include <mapgen/map.h>

enum { MG_RAMP_SIZE = 32, MG_SHADES = 21, MG_DEPTH_STEPS = 1024, MG_EXTRA_TONES = 256 };
enum { MG_MAX_TONES = (UINT8_MAX + 1) * MG_RAMP_SIZE + MG_EXTRA_TONES };

typedef struct {
    uint8_t shades[UINT8_MAX + 1];  /* By terrain: MG_SHADES for a cover, or else 0. */
    uint8_t depths[MG_DEPTH_STEPS]; /* The sea's step, by metres. */
    int sea;                        /* Its id, or -1. */
    uint16_t first_extra;           /* The tones from here on are a palette of the caller's. */
    uint8_t used[MG_MAX_TONES];
    uint32_t colors[MG_MAX_TONES]; /* Or, in a paletted picture, their indices. */
} mg_tones;

/* NULL when memory runs out. */
mg_tones *mg_tones_new(const mg_map *map, mg_arena *arena);

/* Fills in an image that has only its size, from a tone for each pixel. `extras` may be NULL. */
MG_MUST_USE mg_status mg_tones_paint(const mg_map *map, const uint32_t *extras, mg_tones *tones,
                                     const uint16_t *drawn, mg_arena *arena, mg_image *image,
                                     mg_error *error);

/* The colour of a terrain on level ground, in a map with that `shift`. */
uint32_t mg_relief_color(const mg_legend_entry *terrain, int32_t shift);

static inline uint16_t mg_tone(const mg_tones *tones, uint8_t terrain, unsigned shade, int32_t elevation)
{
    unsigned step = terrain == tones->sea ? tones->depths[MG_CLAMP(-elevation, 0, MG_DEPTH_STEPS - 1)]
                                          : shade * tones->shades[terrain] >> 8;
    return (uint16_t)(terrain * MG_RAMP_SIZE + step);
}
