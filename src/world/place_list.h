#pragma once

#include "world/world.h"

/* False if memory runs out. */
static inline bool mg_add_place(mg_arena *arena, mg_places *places, const mg_place *place)
{
    places->items = mg_arena_grow(arena, places->items, places->count, &places->capacity, sizeof *place);
    if (places->items)
        places->items[places->count++] = *place;
    return places->items;
}
