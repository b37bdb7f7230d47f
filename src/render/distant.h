/* The world from too far off for sprites to read: at a few pixels a cell, trees would be a dark moire. The
 * land is relief, with a grain of crowns in its woods. Waters and ways take only their shapes from their
 * sprites, and what is built takes its colours too. */
#pragma once

#include "render/image.h"
#include "render/scene.h"

enum { MG_DISTANT_SCALE = 4, MG_DISTANT_WANTS = MG_SCENE_WANTS | MG_WANT_ROUGH_ELEVATION | MG_WANT_SHADE };

/* `scale` is 2 or MG_DISTANT_SCALE, and the art has none of a pack's own. */
MG_MUST_USE mg_status mg_render_distant(const mg_map *map, const mg_art *art, int32_t scale, mg_arena *arena,
                                        mg_image *image, mg_error *error);
