/* What the tilesets of a Tiled map say that each tile means. */
#pragma once

#include "content/editors/paint.h"
#include "content/prefab/painting.h"
#include "content/tileset/tiled_tileset.h"

enum { MG_MAX_TILESETS = 256, MG_MAX_TILE_ID = (1 << 18) - 1 };

/* The high bits of a gid flip and turn the tile's picture, which does not change its meaning. */
enum { MG_GID_MASK = 0x0fffffff };

typedef struct {
    const char *class_name; /* Or NULL. */
    bool collides;
    mg_paint paint;    /* From the legend or, once the tile is used, from its class. */
    const mg_xml *xml; /* Its element, or its object. */
    json_t *json;
    const mg_sheet *sheet; /* In a collection of images, once it is used. */
} mg_tile_facts;

typedef struct mg_tile_table {
    mg_tile_facts *tiles; /* By id, up to the last of which anything is said. */
    int32_t count;
    const char *alignment; /* Of its tiles as objects, or NULL. */
    /* For its pictures. */
    const char *file;  /* That its paths begin from. */
    const char *image; /* NULL in a collection of images. */
    mg_tile_grid grid;
    const mg_sheet *sheet; /* Once it is used. */
} mg_tile_table;

/* A tile, as a gid names it. */
typedef struct {
    mg_tile_table *table; /* NULL if it is in no tileset. */
    mg_tile_facts *facts; /* NULL if nothing is said of it. */
    int32_t id;
    uint32_t gid;
} mg_tiled_tile_use;

typedef struct {
    struct {
        int32_t first_gid;
        mg_tile_table *table;
    } sets[MG_MAX_TILESETS];
    int32_t count;
} mg_tilesets;

/* Of a map or a template, which is in `file`. False after a fault. */
bool mg_tilesets_read(mg_import *import, const mg_element *owner, const char *file, mg_tilesets *tilesets);
mg_tiled_tile_use mg_tilesets_find(const mg_tilesets *tilesets, uint32_t gid);

/* It serves for values, but not for faults in JSON. */
static inline mg_element mg_tile_element(const mg_import *import, const mg_tile_facts *tile)
{
    return (mg_element){tile->xml, {.value = tile->json}, import->glossary.faults};
}

/* The path of the image of a tileset or a tile, or NULL. */
const char *mg_tiled_image(const mg_element *owner);

/* Tiled has called it both `type` and `class`. */
const char *mg_tiled_class(const mg_element *element);
/* The custom property of that name in any letter case, as text; "true" and "false" for a flag. Or NULL. */
const char *mg_tiled_property_text(const mg_element *element, const char *name);
/* Leaves the result alone if there is no such property, or it is not a number from 1 to `max`. */
void mg_tiled_property_count(const mg_element *element, const char *name, int32_t max, int32_t *value);
/* Whether it has that property, as that flag or as the 1 or 0 for it. */
bool mg_tiled_property_is(const mg_element *element, const char *name, bool value);
/* Whether a property such as `collides` or `solid` is set. */
bool mg_tiled_says_solid(const mg_element *element);
