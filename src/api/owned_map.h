/* A map copied out of its arena, so that a game can keep thousands and pay only for their cells. */
#pragma once

#include <mapgen/map.h>

/* One allocation, for mg_map_free; or NULL. */
mg_map *mg_map_copy(const mg_map *map, const char *version);
