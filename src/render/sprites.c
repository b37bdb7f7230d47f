/* Draws a scene. Each different stack of sprites is flattened and scaled once, into a stamp for its cells. */
#include "render/sprites.h"

#include "base/numbers.h"
#include "base/random.h"
#include "render/forms.h"
#include "render/scene.h"

#include <stdatomic.h>
#include <string.h>

enum { MAX_STAMPS = 8192, MAX_STAMP_BYTES = 1 << 20 };

/* Red, green and blue lie this far apart in one integer, so that one addition sums all three. A mean is the
 * sum times WEIGHT / count, which fills the field exactly. */
enum { FIELD_BITS = 21, WEIGHT = 1 << (FIELD_BITS - 8) };

/* Mean colours are matched to the palette to this many bits a channel. */
enum { MATCH_BITS = 6, MATCH_MAX = (1 << MATCH_BITS) - 1 };

typedef struct {
    const mg_tileset *tileset;
    int32_t scale;
    uint64_t spread[256];             /* The palette, in fields. */
    uint8_t starts[MG_MAX_SCALE + 1]; /* The first pixel of a sprite under each pixel of a stamp. */
} press;

static uint8_t nearest_color(const mg_tileset *tileset, uint64_t mean)
{
    /* Filled in as colours are met. An entry depends on its index alone, so threads that race agree. */
    static _Atomic uint8_t known[MATCH_MAX + 1][MATCH_MAX + 1][MATCH_MAX + 1];
    uint32_t red = mean >> (3 * FIELD_BITS - MATCH_BITS) & MATCH_MAX;
    uint32_t green = mean >> (2 * FIELD_BITS - MATCH_BITS) & MATCH_MAX;
    uint32_t blue = mean >> (FIELD_BITS - MATCH_BITS) & MATCH_MAX;
    uint8_t index = atomic_load_explicit(&known[red][green][blue], memory_order_relaxed);
    if (index != MG_CLEAR)
        return index;
    uint32_t color = (red << 16 | green << 8 | blue) << (8 - MATCH_BITS) | 0x020202;
    int32_t best = INT32_MAX;
    for (int32_t i = MG_CLEAR + 1; i < tileset->color_count; i++)
        best = MG_MIN(best, mg_color_distance(color, tileset->palette[i]) << 8 | i);
    atomic_store_explicit(&known[red][green][blue], (uint8_t)best, memory_order_relaxed);
    return (uint8_t)best;
}

/* Each pixel is the mean of those under it, so that thin things fade instead of flickering. */
static void shrink(const press *p, const uint8_t *sprite, uint8_t *stamp)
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
            *stamp++ = nearest_color(p->tileset, sum * (WEIGHT / count));
        }
    }
}

static void stretch(const press *p, const uint8_t *sprite, uint8_t *stamp)
{
    for (int32_t y = 0; y < p->scale; y++) {
        const uint8_t *row = sprite + p->starts[y] * MG_SPRITE_SIZE;
        for (int32_t x = 0, scale = p->scale; x < scale; x++)
            *stamp++ = row[p->starts[x]];
    }
}

static void make_stamp(const press *p, const mg_stack *stack, uint8_t *stamp)
{
    uint8_t flat[MG_SPRITE_PIXELS] = {0};
    for (int layer = 0; layer < MG_LAYER_COUNT; layer++)
        if (stack->layers[layer])
            mg_overlay(flat, p->tileset->sprites[stack->layers[layer]], MG_SPRITE_PIXELS);
    if (p->scale < MG_SPRITE_SIZE)
        shrink(p, flat, stamp);
    else
        stretch(p, flat, stamp);
}

static void set_up(press *p)
{
    for (int32_t i = 0; i < p->tileset->color_count; i++) {
        uint64_t color = p->tileset->palette[i];
        p->spread[i] = color >> 16 << 2 * FIELD_BITS | (color >> 8 & 0xff) << FIELD_BITS | (color & 0xff);
    }
    for (int32_t i = 0; i <= p->scale; i++)
        p->starts[i] = (uint8_t)(i * MG_SPRITE_SIZE / p->scale);
}

mg_status mg_render_sprites(const mg_map *map, int32_t scale, mg_arena *arena, mg_image *image,
                            mg_error *error)
{
    const mg_tileset *tileset = NULL;
    MG_TRY(mg_tileset_get(&tileset, error));
    uint8_t *pixels = mg_tileset_canvas(tileset, map->width * scale, map->height * scale, arena, image);
    mg_arena_mark mark = mg_arena_here(arena);
    mg_sprite_scene scene;
    MG_TRY(mg_scene_compose(map, arena, &scene, error));

    /* A stamp's slot follows from its stack, and a newcomer takes the slot over. No stack is all zeros. */
    size_t stamp_size = (size_t)scale * scale;
    size_t slots = MG_MIN(MG_MIN(MAX_STAMPS, MAX_STAMP_BYTES / stamp_size), (size_t)map->width * map->height);
    uint64_t *keys = MG_ZEROED(arena, uint64_t, slots);
    uint8_t *stamps = mg_arena_take(arena, slots, stamp_size);
    if (!pixels || !keys || !stamps)
        return mg_no_memory(error);
    press p = {.tileset = tileset, .scale = scale};
    set_up(&p);

    const mg_stack *stack = scene.cells;
    size_t stride = (size_t)image->width;
    for (int32_t y = 0; y < map->height; y++, pixels += stride * scale) {
        for (size_t left = 0; left < stride; left += scale, stack++) {
            uint64_t key = 0;
            _Static_assert(sizeof *stack == sizeof key, "a stack is its own key");
            memcpy(&key, stack, sizeof key);
            size_t slot = (key * MG_GOLDEN_RATIO >> 32) * slots >> 32;
            uint8_t *stamp = stamps + slot * stamp_size;
            if (keys[slot] != key) {
                keys[slot] = key;
                make_stamp(&p, stack, stamp);
            }
            for (int32_t row = 0; row < scale; row++)
                memcpy(pixels + row * stride + left, stamp + row * scale, (size_t)scale);
        }
    }
    mg_arena_rewind(arena, mark);
    return MG_OK;
}
