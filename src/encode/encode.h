/* The formats in which a map is sent. */
#pragma once

#include "base/buffer.h"
#include "render/render.h"

/* What a format needs to know besides the map. */
typedef struct {
    const char *seed; /* As the user wrote it: any valid UTF-8. */
    const char *version;
    unsigned include; /* The MG_WANT_ bits of the extra arrays to write. */
    mg_style style;
    int32_t scale;
    mg_art art;            /* For a format that uses it, and for the sprites style. */
    const mg_rules *rules; /* Those that filled the map's rule_sprite, */
    uint64_t rules_seed;   /* and their seed. */
} mg_encoding;

typedef struct {
    const char *name; /* Also its suffix. */
    const char *media_type;
    bool compressible; /* Worth sending with gzip. */
    bool dungeons_only;
    bool holds_layers;   /* It takes `include`. */
    bool draws;          /* It takes `style` and `scale`, and needs mg_style_wants too. */
    bool uses_art;       /* It shows sprites, whatever the style. */
    unsigned wants;      /* The MG_WANT_ bits that it needs. */
    int32_t ns_per_cell; /* Roughly, for the queue; 0 if it is little beside making the map. */
    /* Appends to `out`. */
    mg_status (*write)(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                       mg_error *error);
} mg_format;

/* Ends with NULL. The first, JSON, is the default. */
extern const mg_format *const mg_formats[];

MG_MUST_USE mg_status mg_write_png(const mg_image *image, mg_arena *arena, mg_buffer *out, mg_error *error);
/* The tileset as a PNG, which Tiled maps expect to find beside them under this name. */
#define MG_TILESET_FILE "tileset.png"
MG_MUST_USE mg_status mg_write_tileset(const mg_art *art, mg_arena *arena, mg_buffer *out, mg_error *error);
MG_MUST_USE mg_status mg_write_gzip(const void *bytes, size_t size, mg_buffer *out, mg_error *error);
/* A JSON array of places, each with its `kind`. */
void mg_write_places(const mg_place *places, size_t count, mg_buffer *out);
