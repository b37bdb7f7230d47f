/* The shaded style, at one pixel a cell. The map needs MG_WANT_ROUGH_ELEVATION and MG_WANT_SHADE. */
#pragma once

#include "render/tones.h"

MG_MUST_USE mg_status mg_render_relief(const mg_map *map, mg_arena *arena, mg_image *image, mg_error *error);
