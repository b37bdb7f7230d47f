/* What the tilesets of a Tiled map say that each tile means. */
#pragma once

#include "content/editors/paint.h"

enum { MG_MAX_TILESETS = 256, MG_MAX_TILE_ID = (1 << 18) - 1 };

/* The high bits of a gid flip and turn the tile's picture, which does not change its meaning. */
enum { MG_GID_MASK = 0x0fffffff };

typedef struct {
    const char *class_name; /* Or NULL. */
    bool collides;
    mg_paint paint; /* From the legend or, once the tile is used, from its class. */
} mg_tile_facts;

typedef struct mg_tile_table {
    mg_tile_facts *tiles; /* By id, up to the last of which anything is said. */
    int32_t count;
    const char *alignment; /* Of its tiles as objects, or NULL. */
} mg_tile_table;

typedef struct {
    struct {
        int32_t first_gid;
        const mg_tile_table *table;
    } sets[MG_MAX_TILESETS];
    int32_t count;
} mg_tilesets;

/* Of a map or a template. False after a fault. */
bool mg_tilesets_read(mg_import *import, const mg_element *map, mg_tilesets *tilesets);
/* The table of the tileset that holds a gid, or NULL; and the tile's facts, or NULL if nothing is said. */
const mg_tile_table *mg_tilesets_find(const mg_tilesets *tilesets, uint32_t gid, mg_tile_facts **facts);

/* Tiled has called it both `type` and `class`. */
const char *mg_tiled_class(const mg_element *element);
/* The custom property of that name in any letter case, as text; "true" and "false" for a flag. Or NULL. */
const char *mg_tiled_property_text(const mg_element *element, const char *name);
/* Leaves the result alone if there is no such property, or it is not a number from 1 to `max`. */
void mg_tiled_property_count(const mg_element *element, const char *name, int32_t max, int32_t *value);
/* Whether a property such as `collides` or `solid` is set. */
bool mg_tiled_says_solid(const mg_element *element);
