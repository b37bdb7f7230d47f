/* The shaded style, at one pixel a cell. The map needs MG_WANT_ROUGH_ELEVATION and MG_WANT_SHADE. */
#pragma once

#include "base/arena.h"
#include "base/status.h"
#include "render/image.h"

#include <mapgen/map.h>

MG_MUST_USE mg_status mg_render_relief(const mg_map *map, mg_arena *arena, mg_image *image, mg_error *error);

/* The colour that relief gives a terrain on level ground, in a map with that `shift`. */
uint32_t mg_relief_color(const mg_legend_entry *terrain, int32_t shift);
