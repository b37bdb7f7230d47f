/* The sprites style. */
#pragma once

#include "render/art.h"
#include "render/image.h"

MG_MUST_USE mg_status mg_render_sprites(const mg_map *map, const mg_art *art, int32_t scale, mg_arena *arena,
                                        mg_image *image, mg_error *error);
