/* A tileset of 16 px paletted sprites in named sets, and the looks that say which sets draw the world. */
#pragma once

#include "content/tileset/forms.h"

#include <mapgen/map.h>

enum {
    MG_MAX_SPRITES = 16384,
    MG_MAX_SPRITE_SETS = 1024,
    MG_MAX_GROUNDS = 64,
    MG_MAX_LOOKS = 128,
    MG_MAX_FAMILIES = 6, /* For one kind of building. */
    MG_SET_NAME_SIZE = 32,
    MG_BORROWED_GROUND = UINT8_MAX, /* Whatever the cells around have. */
    MG_MATCH_BITS = 6,              /* Colours are matched to the palette to this many bits a channel. */
};

/* A run of sprites that show one thing. */
typedef struct {
    char name[MG_SET_NAME_SIZE];
    mg_form form;
    mg_sprite first, count;
    uint32_t color; /* The middle shade of its first ramp. */
    bool solid;     /* It stands on cells that cannot be walked, and on no others. */
    bool opaque;
    uint8_t columns, rows; /* In a family, the size of each design; otherwise 0. */
    bool widens, deepens;  /* Its middle column, or row, may be repeated or left out. */
    bool turns;            /* Its designs are for facing north or south, and east or west. */
} mg_sprite_set;

/* The sets called NAME_1x1, NAME_3x2 and so on: one thing at several sizes. */
typedef struct {
    const mg_sprite_set *const *sets;
    size_t count;
} mg_family;

/* Where two grounds meet, the later lies over the earlier. */
typedef struct {
    const mg_sprite_set *fill, *edge;
    uint32_t color;  /* The commonest in its fill. */
    uint8_t patches; /* The ground that breaks up wide stretches of it; itself if there is none. */
    bool kept;       /* It is not lent to the roads and shores beside it. */
    bool stands_in;  /* It may draw a terrain that has no look. */
} mg_ground_look;

/* The members are the keys of a `terrain` line in docs/built-in-art.md. Groups are bits. */
typedef struct {
    char name[MG_SET_NAME_SIZE];
    uint8_t ground, otherwise, density;
    const mg_sprite_set *set, *open, *under;
    mg_family peaks, family;
    uint32_t in, joins, prefers, under_joins;
} mg_terrain_look;

/* And these of a `building` line. */
typedef struct {
    char name[MG_SET_NAME_SIZE];
    mg_family families[MG_MAX_FAMILIES];
    size_t family_count;
    mg_family aside, otherwise;
    const mg_sprite_set *door, *sign;
    bool over;
} mg_building_look;

/* What renderers work out from a tileset as they need it. Threads that race write the same values. */
typedef struct {
    _Atomic uint8_t nearest_color[1 << 3 * MG_MATCH_BITS]; /* MG_CLEAR until it is known. */
    const void *_Atomic picture;                           /* The whole sheet as a PNG, for the encoders. */
} mg_learnt;

typedef struct {
    uint8_t sprites[MG_MAX_SPRITES][MG_SPRITE_PIXELS];
    uint32_t palette[256];
    int32_t sprite_count; /* Counting sprite 0. */
    int32_t color_count, set_count, ground_count, terrain_count, building_count;
    mg_sprite_set sets[MG_MAX_SPRITE_SETS];
    const mg_sprite_set *by_name[MG_MAX_SPRITE_SETS];
    mg_ground_look grounds[MG_MAX_GROUNDS];
    mg_terrain_look terrains[MG_MAX_LOOKS];   /* In order of name, */
    mg_building_look buildings[MG_MAX_LOOKS]; /* and so are these. */
    mg_learnt *learnt, learnt_storage;        /* The pointer lets it be written through a const tileset. */
} mg_tileset;

/* The set named `prefix` and then `name`, or NULL. */
const mg_sprite_set *mg_tileset_find(const mg_tileset *tileset, const char *prefix, const char *name);
/* Of the sets whose names begin so, the nearest in colour. NULL if there is none. */
const mg_sprite_set *mg_tileset_nearest(const mg_tileset *tileset, const char *prefix, uint32_t color);
/* It is empty if there is no such set. */
mg_family mg_tileset_family(const mg_tileset *tileset, const char *name);
/* NULL if the name has no look. One called NAME@OTHER comes first where the legend has a terrain OTHER. */
const mg_terrain_look *mg_tileset_terrain(const mg_tileset *tileset, const char *name,
                                          const mg_legend *legend);
const mg_building_look *mg_tileset_building(const mg_tileset *tileset, const char *name,
                                            const mg_legend *legend);

/* The first place in `by_name` whose name is not before `name`. */
int32_t mg_tileset_place(const mg_tileset *tileset, const char *name);

/* From an outline, quarters or path set, the sprite for a cell with these neighbours of its kind. */
static inline mg_sprite mg_sprite_joined(const mg_sprite_set *set, unsigned mask)
{
    return (mg_sprite)(set->first + (set->form == MG_FORM_PATH ? mg_link_index(mask) : mg_blob_index[mask]));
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
