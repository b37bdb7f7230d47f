/* Lightly shaded land inside an inked coast, to lie under the lines and names of a styled map. */
#pragma once

#include "base/arena.h"
#include "base/status.h"
#include "map/wants.h"
#include "render/image.h"

#include <mapgen/map.h>

/* The first has a tint for each realm, if the map has `province`. */
typedef enum { MG_INKS_POLITICAL, MG_INKS_PARCHMENT, MG_INKS_DARK } mg_inks;

enum { MG_INKED_WANTS = MG_WANT_SHADE | MG_WANT_BORDERED };

/* `scale` is pixels a cell. The image reads the map as its rows are drawn. */
MG_MUST_USE mg_status mg_draw_inked(const mg_map *map, mg_inks inks, int32_t scale, mg_arena *arena,
                                    mg_image *image, mg_error *error);
