/* A map as Tiled sees it, which tmj.c and tmx.c spell in JSON and in XML. */
#pragma once

#include "encode/encode.h"
#include "encode/tiled_objects.h"
#include "map/tile.h"
#include "render/atlas.h"
#include "render/scene.h"

#define MG_TILED_VERSION "1.8"
#define MG_TILESET_NAME "mapgen"

/* The layers of a scene below its entities, which are objects. */
enum { MG_TILE_LAYERS = MG_LAYER_ENTITIES, MG_MAP_PROPERTIES = 4 };

extern const char *const mg_tile_layer_names[MG_TILE_LAYERS];

typedef struct {
    const char *name;
    uint32_t color;
    unsigned count;               /* MG_BLOB_COUNT or MG_LINK_COUNT. */
    int32_t tiles[MG_BLOB_COUNT]; /* Their ids. */
} mg_wang_set;

typedef struct {
    const mg_map *map;
    mg_atlas atlas;
    mg_tiled_property properties[MG_MAP_PROPERTIES];
    size_t property_count;
    /* Each layer's gids, with commas between them and a line to each row. A level has no details. */
    mg_buffer layers[MG_TILE_LAYERS];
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

typedef void mg_tiled_writer(mg_tiled *tiled, mg_tiled_output *output);
mg_tiled_writer mg_write_tmj, mg_write_tmx;

/* The `write` of a format, given its writer. */
MG_MUST_USE mg_status mg_write_tiled(mg_tiled_writer *writer, const mg_map *map, const mg_encoding *encoding,
                                     mg_arena *arena, mg_buffer *out, mg_error *error);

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
