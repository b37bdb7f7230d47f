/* Which sprites show a map. Pictures and Tiled maps are both made from this, so they cannot differ. */
#pragma once

#include "map/wants.h"
#include "render/tileset.h"

enum { MG_SCENE_WANTS = MG_WANT_BORDERED | MG_WANT_DETAIL | MG_WANT_LISTS };

/* From the bottom up. Solid sprites stand only in MG_LAYER_FEATURES. */
typedef enum {
    MG_LAYER_GROUND,
    MG_LAYER_BLEND,
    MG_LAYER_FEATURES,
    MG_LAYER_ENTITIES,
    MG_LAYER_COUNT
} mg_sprite_layer;

/* A cell's sprites, which together cover every pixel of it. */
typedef struct {
    mg_sprite layers[MG_LAYER_COUNT];
} mg_stack;

typedef struct {
    const mg_tileset *tileset;
    mg_stack *cells; /* Row-major, in the arena. */
} mg_sprite_scene;

MG_MUST_USE mg_status mg_scene_compose(const mg_map *map, mg_arena *arena, mg_sprite_scene *scene,
                                       mg_error *error);

mg_sprite mg_entity_sprite(const mg_tileset *tileset, const mg_entity *entity);
