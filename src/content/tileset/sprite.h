/* Sprites, and the two ways to number the pieces of something that joins its neighbours. */
#pragma once

#include "base/compiler.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    MG_SPRITE_SIZE = 16,
    MG_SPRITE_PIXELS = MG_SPRITE_SIZE * MG_SPRITE_SIZE,
    MG_CLEAR = 0,       /* The palette index that is see-through. */
    MG_BLOB_COUNT = 47, /* A blob has a piece for each autotile mask. */
    MG_LINK_COUNT = 16, /* A path has a piece for each way to link north, east, south and west. */
    MG_ALL_NEIGHBOURS = 255,
};

/* A tile of art, counted from 1. 0 is nothing. */
typedef uint16_t mg_sprite;

/* The mask of each piece of a blob, rising. */
extern const uint8_t mg_blob_masks[MG_BLOB_COUNT];
/* The piece for any eight neighbours, whether or not their corners count. */
extern const uint8_t mg_blob_index[MG_ALL_NEIGHBOURS + 1];

/* The neighbours that a path's piece links to: bit i of its index is edge i, clockwise from north. */
static inline unsigned mg_link_mask(unsigned index)
{
    return (index & 1) | (index & 2) << 1 | (index & 4) << 2 | (index & 8) << 3;
}

static inline unsigned mg_link_index(unsigned mask)
{
    return (mask & 1) | (mask >> 1 & 2) | (mask >> 2 & 4) | (mask >> 3 & 8);
}

/* One of `count`, by the low 16 of some random bits. */
static inline unsigned mg_pick(uint64_t bits, unsigned count)
{
    return (unsigned)(bits & UINT16_MAX) * count >> 16;
}

/* Draws `count` palette indices over others, leaving those where it is clear. */
static inline void mg_overlay(uint8_t *restrict below, const uint8_t *restrict above, int count)
{
    MG_SHORT_VECTOR_LOOP
    for (int i = 0; i < count; i++) {
        uint8_t under = below[i], over = above[i];
        below[i] = over == MG_CLEAR ? under : over;
    }
}
