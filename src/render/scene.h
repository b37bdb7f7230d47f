/* Which sprites show a map. Pictures and Tiled maps are both made from this, so they cannot differ. */
#pragma once

#include "content/prefab/painting.h"
#include "map/wants.h"
#include "render/art.h"

enum { MG_SCENE_WANTS = MG_WANT_BORDERED | MG_WANT_LISTS };

/* From the bottom up. Solid sprites stand only in MG_LAYER_FEATURES. */
typedef enum {
    MG_LAYER_GROUND,
    MG_LAYER_BLEND,
    MG_LAYER_FEATURES,
    MG_LAYER_DETAILS,
    MG_LAYER_ENTITIES,
    MG_LAYER_COUNT
} mg_sprite_layer;

/* What a painted room shows on a cell. */
typedef struct {
    const mg_painted_tile *tiles; /* Or NULL. An entity's tile is among them only if the entity is there. */
    unsigned transform;           /* The room's. It does not turn an entity. */
} mg_pile;

/* A row of cells. A cell's sprites together cover every pixel of it. */
typedef struct {
    mg_sprite *layers[MG_LAYER_COUNT];
    uint8_t *turns; /* How rules turned the sprite in mg_turned_layer, as MG_TURN_ bits. */
    /* The tiles that rooms were painted with lie over MG_LAYER_FEATURES. NULL if the map has no such room. */
    const mg_pile *piles;
} mg_sprite_row;

typedef struct mg_stage mg_sprite_scene;

/* The scene lives in the arena, and reads the map. */
MG_MUST_USE mg_status mg_sprite_scene_begin(const mg_map *map, const mg_art *art, mg_arena *arena,
                                            mg_sprite_scene **scene, mg_error *error);
/* Any row, which is good until the next is asked for. */
const mg_sprite_row *mg_sprite_scene_row(mg_sprite_scene *scene, int32_t y);

static inline mg_sprite_layer mg_turned_layer(mg_sprite feature)
{
    return feature ? MG_LAYER_FEATURES : MG_LAYER_GROUND;
}

/* The tile that an entity of the map was painted with, or NULL. It takes the place of its sprite. */
const mg_painted_tile *mg_entity_tile(const mg_sprite_scene *scene, const mg_entity *entity);
mg_sprite mg_entity_sprite(const mg_art *art, const mg_entity *entity);
