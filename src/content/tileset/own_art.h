/* A pack's own art: tiles in full colour, and the names that they draw. */
#pragma once

#include "content/pack.h"
#include "content/tileset/sprite.h"

enum { MG_MIN_TILE_SIZE = 8, MG_MAX_TILE_SIZE = 128, MG_MAX_OWN_TILES = 32768, MG_MAX_OWN_NAMES = 4096 };

/* Tiles to pick from, by their numbers in the pack's image. */
typedef struct {
    const uint16_t *tiles;
    unsigned count;
} mg_choice;

/* A building, drawn across several tiles. */
typedef struct {
    int32_t columns, rows;
    const uint16_t *tiles; /* Row by row. */
} mg_own_block;

struct mg_rule_tile;

/* What a name is drawn with. Rules are tried first, then pieces, then `plain`. */
typedef struct {
    const char *name;
    mg_choice plain;         /* For a cell that stands alone, or lies under something else. May be empty. */
    const mg_choice *pieces; /* MG_BLOB_COUNT of them, MG_LINK_COUNT, or none. */
    unsigned piece_count;
    const struct mg_rule_tile *rules;
    const mg_own_block *blocks;
    size_t block_count;
    const char *const *joins; /* What else is of its kind. NULL leaves it to the legend. */
    size_t join_count;
    const char *on; /* What shows through it. NULL leaves it to the cells around. */
} mg_own_look;

typedef struct mg_own_art {
    int32_t tile_size, tile_count;
    const uint8_t *pixels;    /* Tile after tile; red, green, blue and alpha. */
    const bool *opaque;       /* By tile. */
    const mg_own_look *looks; /* In order of name. */
    size_t look_count;
    const struct mg_room_art *rooms; /* NULL unless the pack's rooms were painted with tiles. */
} mg_own_art;

/* NULL if the art does not name it, or if `art` is NULL. Letter case does not matter, and a space or a hyphen
 * is an underscore. */
const mg_own_look *mg_own_art_find(const mg_own_art *art, const char *name);
/* The index that the name's look has, or would have. */
size_t mg_own_art_place(const mg_own_art *art, const char *name);

/* Whether there are tiles to pick from, and nothing shows through any of them. */
bool mg_choice_covers(const mg_own_art *art, mg_choice choice);
