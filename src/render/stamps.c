#include "render/stamps.h"

#include "base/numbers.h"
#include "base/random.h"
#include "render/flatten.h"

#include <string.h>

enum { MAX_STAMPS = 8192, MAX_STAMP_BYTES = 2 << 20 };

typedef struct {
    mg_stack stack;
    uint16_t number; /* Counted from 1; 0 in a free slot. */
    uint8_t pile_transform;
    const mg_painted_tile *pile;
} slot;

struct mg_stamps {
    mg_flattener *flattener;
    int32_t width;
    size_t stamp_size, count, capacity;
    uint8_t *pixels;
    slot *slots;
    size_t slot_mask;
};

mg_stamps *mg_stamps_new(const mg_map *map, const mg_art *art, int32_t scale, mg_arena *arena,
                         mg_stamp_shape *shape)
{
    mg_stamps *stamps = MG_ZEROED(arena, mg_stamps, 1);
    if (!stamps)
        return NULL;
    shape->format = art->own ? MG_PIXEL_RGB : MG_PIXEL_INDEXED;
    shape->rows = art->own ? scale : MG_MIN(scale, MG_SPRITE_SIZE);
    shape->row_size = (size_t)scale * shape->format;
    stamps->flattener = mg_flattener_new(art, scale, arena);
    stamps->width = map->width;
    stamps->stamp_size = shape->row_size * shape->rows;
    /* A row may need a new stamp for every cell. */
    size_t spare = MG_MIN(MAX_STAMPS, MAX_STAMP_BYTES / stamps->stamp_size);
    stamps->capacity = map->width + MG_MIN(spare, (size_t)map->width * (map->height - 1));
    stamps->slot_mask = ((size_t)4 << mg_highest_bit(stamps->capacity)) - 1;
    stamps->slots = MG_ZEROED(arena, slot, stamps->slot_mask + 1);
    stamps->pixels = mg_arena_take(arena, 1, stamps->capacity * stamps->stamp_size + MG_ROW_SLACK);
    return stamps->flattener && stamps->slots && stamps->pixels ? stamps : NULL;
}

static const uint8_t *find(mg_stamps *stamps, const mg_stack *stack, mg_pile pile)
{
    uint64_t key = stack->turn ^ ((uintptr_t)pile.tiles * MG_TRANSFORM_COUNT + pile.transform);
    for (int layer = 0; layer < MG_LAYER_COUNT; layer++)
        key ^= (uint64_t)stack->layers[layer] << (4 + 11 * layer);
    for (size_t at = key * MG_GOLDEN_RATIO >> 40;; at++) {
        slot *place = &stamps->slots[at & stamps->slot_mask];
        if (!place->number) {
            *place = (slot){*stack, (uint16_t)++stamps->count, (uint8_t)pile.transform, pile.tiles};
            mg_flatten(stamps->flattener, stack, pile,
                       stamps->pixels + (place->number - 1) * stamps->stamp_size);
        }
        if (memcmp(&place->stack, stack, sizeof *stack) == 0 && place->pile == pile.tiles &&
            place->pile_transform == pile.transform)
            return stamps->pixels + (place->number - 1) * stamps->stamp_size;
    }
}

void mg_stamps_find(mg_stamps *stamps, const mg_sprite_row *row, const uint8_t **found)
{
    if (stamps->count + stamps->width > stamps->capacity) {
        stamps->count = 0;
        memset(stamps->slots, 0, (stamps->slot_mask + 1) * sizeof *stamps->slots);
    }
    for (int32_t x = 0; x < stamps->width; x++) {
        mg_stack stack = {.turn = row->turns[x]};
        for (int layer = 0; layer < MG_LAYER_COUNT; layer++)
            stack.layers[layer] = row->layers[layer][x];
        found[x] = find(stamps, &stack, row->piles ? row->piles[x] : (mg_pile){0});
    }
}
