/* Maps of random patches, in which every tile meets every other. */
#pragma once

#include "base/arena.h"

#include <mapgen/map.h>

/* A window of an endless patchwork, with every optional layer and a few places. */
mg_map sample_world(int64_t x, int64_t y, int32_t width, int32_t height, mg_arena *arena);

/* Its legend has the standard tiles and then these, as a pack would add them. */
enum {
    SAMPLE_RED_BLOCK = 8,
    SAMPLE_BLUE_FLOOR,
    SAMPLE_LAVA,
    SAMPLE_HATCH,
    SAMPLE_PILLAR,
    SAMPLE_SHALLOWS,
    SAMPLE_GATE
};
mg_map sample_dungeon(const char *algo, uint64_t seed, int32_t width, int32_t height, mg_arena *arena);
