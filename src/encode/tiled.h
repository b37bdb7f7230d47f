/* A map as Tiled sees it, which tmj.c and tmx.c spell in JSON and in XML. */
#pragma once

#include "encode/encode.h"
#include "render/scene.h"

#define MG_TILED_VERSION "1.8"
#define MG_TILESET_NAME "mapgen"

/* The layers of a scene below its entities, which are objects. */
enum { MG_TILE_LAYERS = MG_LAYER_ENTITIES, MG_OBJECT_LAYERS = 2, MG_TILED_PROPERTIES = 4 };

extern const char *const mg_tile_layer_names[MG_TILE_LAYERS];

/* A list of these ends at the first with no name. */
typedef struct {
    const char *name;
    const char *text; /* NULL makes it an integer. */
    int32_t number;
} mg_tiled_property;

/* In pixels. With no width it is a point; with a sprite, y is its foot. */
typedef struct {
    const char *name, *type;
    int32_t x, y, width, height;
    mg_sprite sprite;
    mg_tiled_property properties[3];
} mg_tiled_object;

typedef struct {
    const char *name;
    bool visible;
    mg_tiled_object *objects;
    size_t count;
} mg_object_layer;

typedef struct {
    const mg_map *map;
    mg_sprite_scene scene;
    mg_tiled_property properties[MG_TILED_PROPERTIES + 1];
    mg_object_layer object_layers[MG_OBJECT_LAYERS];
    /* The sets that the map draws on. Only these get properties and wang sets, which keeps it small. */
    const mg_sprite_set *sets[MG_MAX_SPRITE_SETS];
    size_t set_count;
    int16_t *row; /* Room for a row of sprites. */
} mg_tiled;

MG_MUST_USE mg_status mg_tiled_prepare(const mg_map *map, const mg_encoding *encoding, mg_arena *arena,
                                       mg_tiled *tiled, mg_error *error);

/* The layer's gids, with commas between them and a line to each row. */
void mg_tiled_write_layer(const mg_tiled *tiled, mg_sprite_layer layer, mg_buffer *out);

/* "mixed" or "edge"; NULL if the set is not a wang set. */
const char *mg_wang_type(const mg_sprite_set *set);
/* Eight numbers with commas between them. The set's sprite 0 joins nothing, so Tiled has no id for it. */
void mg_write_wang_id(const mg_tileset *tileset, const mg_sprite_set *set, unsigned index, mg_buffer *out);

void mg_write_tmj(const mg_tiled *tiled, mg_buffer *out);
void mg_write_tmx(const mg_tiled *tiled, mg_buffer *out);
