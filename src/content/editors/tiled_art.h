/* Keeps the pictures of a Tiled map's tiles. What cannot be kept is no fault, since the map means the same
 * without it: `mapgen check` warns, and those cells are drawn as any others are. */
#pragma once

#include "content/editors/tiled_map.h"

/* Each is false after a fault. */

/* Of the tile layer that is being read. */
bool mg_keep_layer_tile(mg_tiled_map *map, const mg_tiled_layer *layer, const mg_tiled_tile_use *use,
                        int32_t cell);
/* For the entity that was just placed on the cell. `use` may name no tile. */
bool mg_keep_entity_tile(mg_tiled_map *map, const mg_tiled_tile_use *use, int32_t cell);
