#include "render/flatten.h"

#include "base/numbers.h"
#include "render/image.h"

#include <stdatomic.h>
#include <string.h>

/* Red, green and blue lie this far apart in one integer, so that one addition sums all three. A mean is the
 * sum times WEIGHT / count, which fills the field exactly. */
enum { FIELD_BITS = 21, WEIGHT = 1 << (FIELD_BITS - 8) };

enum { MATCH_BITS = MG_MATCH_BITS, MATCH_MAX = (1 << MATCH_BITS) - 1 };
enum { RGB = MG_PIXEL_RGB, RGBA = MG_PIXEL_RGBA, ALPHA = 3, MAX_SCALED = 4096, MAX_SCALED_BYTES = 1 << 20 };

struct mg_flattener {
    mg_art art;
    int32_t scale;
    /* In the palette. */
    uint64_t spread[256];                 /* The palette, in fields. */
    uint8_t starts[MG_MAX_TILE_SIZE + 1]; /* The first pixel of a sprite under each pixel of a stamp. */
    /* In true colour: sprites at this scale. A sprite's place follows from its number, and it takes that
     * over. */
    uint8_t *scaled;
    mg_sprite *scaled_sprites;
    size_t scaled_count;
};

MG_INLINE uint8_t nearest_color(const mg_tileset *tileset, uint32_t red, uint32_t green, uint32_t blue)
{
    _Atomic uint8_t *known =
        &tileset->learnt->nearest_color[(red << MATCH_BITS | green) << MATCH_BITS | blue];
    uint8_t index = atomic_load_explicit(known, memory_order_relaxed);
    if (index != MG_CLEAR)
        return index;
    uint32_t color = (red << 16 | green << 8 | blue) << (8 - MATCH_BITS) | 0x020202;
    int32_t best = INT32_MAX;
    for (int32_t i = MG_CLEAR + 1; i < tileset->color_count; i++)
        best = MG_MIN(best, mg_color_distance(color, tileset->palette[i]) << 8 | i);
    atomic_store_explicit(known, (uint8_t)best, memory_order_relaxed);
    return (uint8_t)best;
}

uint8_t mg_nearest_color(const mg_tileset *tileset, uint32_t color)
{
    return nearest_color(tileset, color >> (24 - MATCH_BITS), color >> (16 - MATCH_BITS) & MATCH_MAX,
                         color >> (8 - MATCH_BITS) & MATCH_MAX);
}

/* Each pixel is the mean of those under it, so that thin things fade instead of flickering. */
static void shrink(const mg_flattener *p, const uint8_t *sprite, uint8_t *stamp)
{
    for (int32_t y = 0; y < p->scale; y++) {
        uint64_t columns[MG_SPRITE_SIZE] = {0};
        for (int row = p->starts[y]; row < p->starts[y + 1]; row++)
            for (int column = 0; column < MG_SPRITE_SIZE; column++)
                columns[column] += p->spread[sprite[row * MG_SPRITE_SIZE + column]];
        for (int32_t x = 0; x < p->scale; x++) {
            uint64_t sum = 0;
            for (int column = p->starts[x]; column < p->starts[x + 1]; column++)
                sum += columns[column];
            unsigned count = (p->starts[y + 1] - p->starts[y]) * (p->starts[x + 1] - p->starts[x]);
            uint64_t mean = sum * (WEIGHT / count) >> (FIELD_BITS - MATCH_BITS);
            *stamp++ = nearest_color(p->art.tileset, mean >> 2 * FIELD_BITS & MATCH_MAX,
                                     mean >> FIELD_BITS & MATCH_MAX, mean & MATCH_MAX);
        }
    }
}

static void stretch(const mg_flattener *p, const uint8_t *sprite, uint8_t *stamp)
{
    for (int32_t y = 0; y < MG_SPRITE_SIZE; y++) {
        const uint8_t *row = sprite + y * MG_SPRITE_SIZE;
        for (int32_t x = 0, scale = p->scale; x < scale; x++)
            *stamp++ = row[p->starts[x]];
    }
}

static void flatten_in_palette(const mg_flattener *p, const mg_stack *stack, uint8_t *stamp)
{
    uint8_t flat[MG_SPRITE_PIXELS] = {0};
    for (int layer = 0; layer < MG_LAYER_COUNT; layer++)
        if (stack->layers[layer])
            mg_overlay(flat, p->art.tileset->sprites[stack->layers[layer]], MG_SPRITE_PIXELS);
    if (p->scale < MG_SPRITE_SIZE)
        shrink(p, flat, stamp);
    else if (p->scale > MG_SPRITE_SIZE)
        stretch(p, flat, stamp);
    else
        memcpy(stamp, flat, sizeof flat);
}

static const uint8_t *scaled_sprite(mg_flattener *p, mg_sprite sprite)
{
    size_t place = sprite % p->scaled_count;
    uint8_t *pixels = p->scaled + place * p->scale * p->scale * RGBA;
    if (p->scaled_sprites[place] != sprite) {
        p->scaled_sprites[place] = sprite;
        mg_sprite_draw(&p->art, sprite, p->scale, pixels);
    }
    return pixels;
}

/* Where a pixel of a turned sprite was before. */
static int32_t unturned(int32_t x, int32_t y, int32_t size, unsigned turn)
{
    for (unsigned quarter = 0; quarter < (turn & MG_TURN_QUARTERS); quarter++) {
        int32_t before_x = y;
        y = size - 1 - x;
        x = before_x;
    }
    return (turn & MG_TURN_MIRROR_Y ? size - 1 - y : y) * size + (turn & MG_TURN_MIRROR_X ? size - 1 - x : x);
}

static void blend_over(const uint8_t *sprite, int32_t size, unsigned turn, unsigned opacity,
                       uint8_t *restrict below)
{
    for (int32_t y = 0; y < size; y++) {
        for (int32_t x = 0; x < size; x++, below += RGB) {
            const uint8_t *above = sprite + (turn ? unturned(x, y, size, turn) : y * size + x) * RGBA;
            unsigned alpha =
                opacity == MG_FULL_OPACITY ? above[ALPHA] : above[ALPHA] * opacity / MG_FULL_OPACITY;
            if (alpha == UINT8_MAX)
                memcpy(below, above, RGB);
            else
                for (int channel = 0; alpha && channel < RGB; channel++)
                    below[channel] = (uint8_t)((above[channel] * alpha +
                                                below[channel] * (UINT8_MAX - alpha) + UINT8_MAX / 2) /
                                               UINT8_MAX);
        }
    }
}

static void blend_tile(mg_flattener *p, const mg_painted_tile *tile, unsigned transform, uint8_t *stamp)
{
    unsigned opacity = tile->layer == MG_ENTITY_TILE
                           ? MG_FULL_OPACITY
                           : (unsigned)p->art.own->rooms->layers[tile->layer].opacity;
    blend_over(scaled_sprite(p, mg_own_sprite(&p->art, tile->tile)), p->scale,
               mg_transform_then(tile->transform, transform), opacity, stamp);
}

static void blend_pile(mg_flattener *p, mg_pile pile, uint8_t *stamp)
{
    const bool has_entity = pile.tiles->layer == MG_ENTITY_TILE;
    for (const mg_painted_tile *tile = pile.tiles + has_entity; tile->layer != MG_END_OF_PILE; tile++)
        blend_tile(p, tile, pile.transform, stamp);
    if (has_entity)
        blend_tile(p, pile.tiles, 0, stamp);
}

void mg_flatten(mg_flattener *flattener, const mg_stack *stack, mg_pile pile, uint8_t *stamp)
{
    if (!flattener->art.own) {
        flatten_in_palette(flattener, stack, stamp);
        return;
    }
    int32_t size = flattener->scale;
    memset(stamp, 0, (size_t)size * size * RGB);
    mg_sprite_layer turned = mg_turned_layer(stack->layers[MG_LAYER_FEATURES]);
    for (mg_sprite_layer layer = 0; layer < MG_LAYER_COUNT; layer++) {
        if (stack->layers[layer])
            blend_over(scaled_sprite(flattener, stack->layers[layer]), size,
                       layer == turned ? stack->turn : 0, MG_FULL_OPACITY, stamp);
        if (layer == MG_LAYER_FEATURES && pile.tiles)
            blend_pile(flattener, pile, stamp);
    }
}

mg_flattener *mg_flattener_new(const mg_art *art, int32_t scale, mg_arena *arena)
{
    mg_flattener *p = MG_TAKE(arena, mg_flattener, 1);
    if (!p)
        return NULL;
    *p = (mg_flattener){.art = *art, .scale = scale};
    if (art->own) {
        size_t size = (size_t)scale * scale * RGBA;
        p->scaled_count = MG_MIN(MAX_SCALED, MAX_SCALED_BYTES / size);
        p->scaled = mg_arena_take(arena, p->scaled_count, size);
        p->scaled_sprites = MG_ZEROED(arena, mg_sprite, p->scaled_count);
        return p->scaled && p->scaled_sprites ? p : NULL;
    }
    for (int32_t i = 0; i < art->tileset->color_count; i++) {
        uint64_t color = art->tileset->palette[i];
        p->spread[i] = color >> 16 << 2 * FIELD_BITS | (color >> 8 & 0xff) << FIELD_BITS | (color & 0xff);
    }
    for (int32_t i = 0; i <= scale; i++)
        p->starts[i] = (uint8_t)(i * MG_SPRITE_SIZE / scale);
    return p;
}
