/* A pack's own art while it is being read: its tiles are cut first, and then given names. */
#pragma once

#include "content/section.h"
#include "content/tileset/own_art.h"
#include "content/tileset/tiled_tileset.h"

typedef struct {
    const mg_section *section;
    const mg_node *source; /* Where pack.json names the file. */
    const char *file;      /* The image or Tiled tileset, as messages name it. */
    mg_own_art *art;
    mg_own_look *looks; /* The art's, with room for MG_MAX_OWN_NAMES. */
} mg_art_draft;

/* Those that return a bool are false after a fault. */

/* The look of that name, which is added if it is new. It is good until the next call. NULL after a fault. */
mg_own_look *mg_draft_look(mg_art_draft *draft, const char *name);

/* Gives the art so many clear tiles, in place of any that it had, for the caller to fill. NULL after a fault.
 */
uint8_t *mg_draft_pixels(const mg_art_draft *draft, int32_t size, int64_t count);
/* Once they are filled. */
bool mg_find_opaque_tiles(const mg_art_draft *draft);

/* Adds the tiles that the pack's rooms were painted with, after any that it has. */
bool mg_add_room_tiles(mg_art_draft *draft);

/* Gives the art its tiles, from one image or from a Tiled collection of them. */
bool mg_cut_tiles(mg_art_draft *draft, const mg_asset *image, const mg_tile_grid *grid);
bool mg_cut_tiled_tiles(mg_art_draft *draft, const mg_tiled_tileset *tileset);

/* Names them, by classes and wang sets, or by `tiles` in pack.json. */
bool mg_name_tiled_tiles(mg_art_draft *draft, const mg_tiled_tileset *tileset);
bool mg_name_listed_tiles(mg_art_draft *draft, const mg_node *tiles);
