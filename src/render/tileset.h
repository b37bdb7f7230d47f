/* The 16 px tileset, composed from the text sheets in assets/tileset the first time that it is needed. */
#pragma once

#include "base/asset.h"
#include "render/render.h"

enum {
    MG_SPRITE_SIZE = 16,
    MG_SPRITE_PIXELS = MG_SPRITE_SIZE * MG_SPRITE_SIZE,
    MG_TILESET_COLUMNS = 32,
    MG_MAX_SPRITES = 4096,
    MG_MAX_SPRITE_SETS = 256,
    MG_BLOB_COUNT = 47,
    MG_LINK_COUNT = 16,
    MG_ALL_NEIGHBOURS = 255,
    MG_CLEAR = 0, /* The palette index that is see-through. */
};

/* A tile of the tileset, counted from 1 as Tiled's gid is. 0 is nothing. */
typedef uint16_t mg_sprite;

typedef enum {
    MG_FORM_TILES,    /* As drawn. */
    MG_FORM_OUTLINE,  /* A blob for each of the 47 masks, with a strip wrapped round its edge. */
    MG_FORM_QUARTERS, /* The same 47, cut from five tiles. */
    MG_FORM_PATH,     /* An outline for each of the 16 ways to link north, east, south and west. */
    MG_FORM_CLUSTER,  /* Each tile 16 times, with a piece on any of its corners: NE 1, SE 2, SW 4, NW 8. */
} mg_form;

/* A run of sprites that show one thing. */
typedef struct {
    char name[32];
    mg_form form;
    mg_sprite first, count;
    uint32_t color; /* The middle shade of its first ramp. */
    bool solid;     /* It stands on cells that cannot be walked, and on no others. */
    bool opaque;
} mg_sprite_set;

typedef struct {
    uint8_t sprites[MG_MAX_SPRITES][MG_SPRITE_PIXELS];
    uint32_t palette[256];
    int32_t sprite_count; /* Counting sprite 0. */
    int32_t color_count, set_count;
    mg_sprite_set sets[MG_MAX_SPRITE_SETS];
    const mg_sprite_set *by_name[MG_MAX_SPRITE_SETS];
    uint8_t blob_masks[MG_BLOB_COUNT]; /* Rising. */
    uint8_t blob_index[256];           /* For any eight neighbours, whether or not their corners count. */
} mg_tileset;

/* The built-in tileset. It fails only if an edit has broken a sheet. */
MG_MUST_USE mg_status mg_tileset_get(const mg_tileset **tileset, mg_error *error);

/* Fills a zeroed tileset. A refusal names the file and line. */
MG_MUST_USE mg_status mg_tileset_read(const mg_asset *sheets, mg_tileset *tileset, mg_error *error);

/* The set named `prefix` and then `name`, or NULL. */
const mg_sprite_set *mg_tileset_find(const mg_tileset *tileset, const char *prefix, const char *name);

/* Every sprite, MG_TILESET_COLUMNS to a row. */
int32_t mg_tileset_rows(const mg_tileset *tileset);
MG_MUST_USE mg_status mg_tileset_image(mg_arena *arena, mg_image *image, mg_error *error);

/* An image in the tileset's colours whose pixels are yet to be drawn; NULL when memory runs out. */
uint8_t *mg_tileset_canvas(const mg_tileset *tileset, int32_t width, int32_t height, mg_arena *arena,
                           mg_image *image);

/* The neighbours that a path's sprite links to: bit i of its index is edge i, clockwise from north. */
static inline unsigned mg_link_mask(unsigned index)
{
    return (index & 1) | (index & 2) << 1 | (index & 4) << 2 | (index & 8) << 3;
}

static inline unsigned mg_link_index(unsigned mask)
{
    return (mask & 1) | (mask >> 1 & 2) | (mask >> 2 & 4) | (mask >> 3 & 8);
}

/* From an outline, quarters or path set, the sprite for a cell with these neighbours of its kind. */
static inline mg_sprite mg_sprite_joined(const mg_tileset *tileset, const mg_sprite_set *set, unsigned mask)
{
    return (mg_sprite)(set->first +
                       (set->form == MG_FORM_PATH ? mg_link_index(mask) : tileset->blob_index[mask]));
}

/* One of `count`, by the low 16 of some random bits. */
static inline unsigned mg_pick(uint64_t bits, unsigned count)
{
    return (unsigned)(bits & UINT16_MAX) * count >> 16;
}

static inline mg_sprite mg_sprite_variant(const mg_sprite_set *set, uint64_t bits)
{
    return (mg_sprite)(set->first + mg_pick(bits, set->count));
}

/* Squared, and weighted roughly as the eye weighs the three. */
static inline int32_t mg_color_distance(uint32_t a, uint32_t b)
{
    int32_t red = (int32_t)(a >> 16) - (int32_t)(b >> 16);
    int32_t green = (int32_t)(a >> 8 & 0xff) - (int32_t)(b >> 8 & 0xff);
    int32_t blue = (int32_t)(a & 0xff) - (int32_t)(b & 0xff);
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}
