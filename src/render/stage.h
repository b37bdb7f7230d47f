/* What the code that chooses sprites for the world and for dungeons has to work with. */
#pragma once

#include "render/scene.h"

#include <assert.h>

enum { MG_NEIGHBOURS = 8 };

typedef struct {
    const mg_map *map;
    const mg_tileset *tileset;
    const uint8_t *tiles; /* At the map's first cell, with MG_BORDER more on every side. */
    ptrdiff_t stride;
    ptrdiff_t steps[MG_NEIGHBOURS]; /* Clockwise from north, like the bits of a mask. */
} mg_stage;

/* False when memory runs out. */
bool mg_stage_world(const mg_stage *stage, mg_arena *arena, mg_stack *cells);
void mg_stage_dungeon(const mg_stage *stage, mg_stack *cells);

/* For the sets that the code names. */
static inline const mg_sprite_set *mg_stage_set(const mg_stage *stage, const char *prefix, const char *name)
{
    const mg_sprite_set *set = mg_tileset_find(stage->tileset, prefix, name);
    assert(set);
    return set;
}
