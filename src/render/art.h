/* The art that a map is drawn with: a tileset, and perhaps a pack's own tiles, which come first. */
#pragma once

#include "content/tileset/own_art.h"
#include "content/tileset/tileset.h"

/* The sprites of `own` are numbered after those of `tileset`. */
typedef struct {
    const mg_tileset *tileset;
    const mg_own_art *own; /* May be NULL. */
} mg_art;

_Static_assert(MG_MAX_SPRITES + MG_MAX_OWN_TILES <= UINT16_MAX, "every sprite has a number");

/* The bits of mg_map.rule_transform. */
enum { MG_TURN_QUARTERS = 3, MG_TURN_MIRROR_X = 4, MG_TURN_MIRROR_Y = 8 };

static inline int32_t mg_art_tile_size(const mg_art *art)
{
    return art->own ? art->own->tile_size : MG_SPRITE_SIZE;
}

/* Counting sprite 0. */
static inline int32_t mg_art_sprite_count(const mg_art *art)
{
    return art->tileset->sprite_count + (art->own ? art->own->tile_count : 0);
}

static inline bool mg_sprite_is_own(const mg_art *art, mg_sprite sprite)
{
    return sprite >= art->tileset->sprite_count;
}

static inline mg_sprite mg_own_sprite(const mg_art *art, int32_t tile)
{
    return (mg_sprite)(art->tileset->sprite_count + tile);
}

static inline int32_t mg_own_tile(const mg_art *art, mg_sprite sprite)
{
    return sprite - art->tileset->sprite_count;
}

/* 0 if there is nothing to choose from. */
static inline mg_sprite mg_own_variant(const mg_art *art, mg_choice choice, uint64_t bits)
{
    return choice.count ? mg_own_sprite(art, choice.tiles[mg_pick(bits, choice.count)]) : 0;
}

/* Draws a sprite `size` pixels a side, as red, green, blue and alpha. Each pixel of a smaller one is the mean
 * of those under it; in a larger one they are repeated. */
void mg_sprite_draw(const mg_art *art, mg_sprite sprite, int32_t size, uint8_t *pixels);
