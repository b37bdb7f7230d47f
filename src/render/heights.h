/* A world's heights as pictures, for programs to read. Each reads the map as its rows are drawn. */
#pragma once

#include "base/arena.h"
#include "base/status.h"
#include "map/wants.h"
#include "render/image.h"

#include <mapgen/map.h>

enum { MG_HEIGHT_WANTS = MG_WANT_ELEVATION | MG_WANT_EIGHTHS };

/* Metres are red * 256 + green + blue / 256 - 32768. Above a scale of 1, heights are blended between the
 * middles of cells, so the map must have a `margin` of one cell, which is not drawn. */
MG_MUST_USE mg_status mg_draw_terrarium(const mg_map *map, int32_t scale, int32_t margin, mg_arena *arena,
                                        mg_image *image, mg_error *error);

/* 16-bit grey, in which metres are the value / 8 - 4096. */
MG_MUST_USE mg_status mg_draw_heightmap(const mg_map *map, mg_arena *arena, mg_image *image, mg_error *error);
