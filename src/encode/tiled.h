/* A map as Tiled sees it, which tmj.c and tmx.c spell in JSON and in XML. */
#pragma once

#include "encode/encode.h"
#include "encode/tiled_objects.h"
#include "map/tile.h"
#include "render/atlas.h"

#define MG_TILED_VERSION "1.8"
#define MG_TILESET_NAME "mapgen"

/* The layers of a scene below its entities, which are objects; and those that rooms were painted in. */
enum { MG_MAX_TILE_LAYERS = MG_LAYER_ENTITIES + MG_MAX_PAINTED_LAYERS, MG_MAP_PROPERTIES = 4 };

typedef struct {
    mg_layer_heading heading;
    bool is_painted;
    int source;     /* An mg_sprite_layer or, if it is painted, an index into the pack's layers. */
    mg_buffer text; /* Its gids, with commas between them and a line to each row. */
} mg_tile_layer;

typedef struct {
    const char *name;
    uint32_t color;
    unsigned count;               /* MG_BLOB_COUNT or MG_LINK_COUNT. */
    int32_t tiles[MG_BLOB_COUNT]; /* Their ids. */
} mg_wang_set;

typedef struct {
    const mg_map *map;
    mg_sprite_scene *scene;
    mg_atlas atlas;
    mg_tiled_property properties[MG_MAP_PROPERTIES];
    size_t property_count;
    mg_tile_layer layers[MG_MAX_TILE_LAYERS];
    int layer_count;
    /* Only the sets that the map draws on get collision and wang sets, which keeps it small. */
    bool *solid; /* By tile id. */
    mg_wang_set *wang_sets;
    size_t wang_count;
    /* In a level, by tile id: the pack's own kind of cell that it shows, which is its class. Or NULL. */
    const mg_legend_entry **classes;
    /* The ids that are solid or have a class, rising: Tiled rearranges a tileset whose ids do not. */
    int32_t *listed_tiles;
    size_t listed_count;
} mg_tiled;

/* With `with_image`, the atlas may leave out what the map does not use. Whatever it returns, the caller then
 * frees `tiled`. */
MG_MUST_USE mg_status mg_tiled_prepare(const mg_map *map, const mg_encoding *encoding, bool with_image,
                                       mg_arena *arena, mg_tiled *tiled, mg_error *error);
void mg_tiled_free(mg_tiled *tiled);

/* Text on its way to a buffer. Layers, which are most of it, may be taken elsewhere without a copy. */
typedef struct mg_tiled_output {
    mg_buffer *text;
    /* Deals with what `text` holds so far, and then with `layer`, which may be NULL. */
    void (*flush)(struct mg_tiled_output *output, mg_buffer *layer);
} mg_tiled_output;

/* How JSON or XML spells each part. Layers and objects are numbered from 1. */
typedef struct {
    void (*open_map)(const mg_tiled *tiled, mg_buffer *out);
    void (*open_tile_layer)(const mg_map *map, int id, const mg_layer_heading *heading, mg_buffer *out);
    void (*open_object_layer)(int id, const mg_layer_heading *heading, mg_buffer *out);
    void (*write_object)(int64_t id, const mg_tiled_object *object, mg_buffer *out);
    void (*close_map)(int next_layer_id, int64_t next_object_id, mg_buffer *out);
    const char *after_tile_layer, *between_objects, *after_object_layer;
} mg_tiled_syntax;

extern const mg_tiled_syntax mg_tmj_syntax, mg_tmx_syntax;

void mg_tiled_write(const mg_tiled_syntax *syntax, mg_tiled *tiled, mg_tiled_output *output);

/* From 0 to 1. */
void mg_write_opacity(int32_t percent, mg_buffer *out);

static inline const mg_legend_entry *mg_tile_class(const mg_tiled *tiled, int32_t id)
{
    return tiled->classes ? tiled->classes[id] : NULL;
}

/* The properties of a tile that has a class but no collision. Returns how many: none if it is walkable. */
static inline size_t mg_class_properties(const mg_legend_entry *cell, mg_tiled_property *property)
{
    *property = (mg_tiled_property){"walkable", MG_TILED_BOOL, "false", 0};
    return !(cell->movement & MG_GROUND_LAYER);
}

static inline const char *mg_wang_type(const mg_wang_set *set)
{
    return set->count == MG_LINK_COUNT ? "edge" : "mixed";
}

/* Eight numbers with commas between them. The set's piece 0 joins nothing, so Tiled has no id for it. */
void mg_write_wang_id(const mg_wang_set *set, unsigned piece, mg_buffer *out);
