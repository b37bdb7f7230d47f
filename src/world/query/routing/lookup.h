/* A hash table from 64-bit keys to pointers, with open addressing. A zeroed mg_lookup is empty. */
#pragma once

#include "base/arena.h"

typedef struct {
    struct mg_lookup_slot *slots;
    size_t count, capacity;
} mg_lookup;

/* NULL if there is nothing under the key. */
void *mg_lookup_find(const mg_lookup *table, uint64_t key);

/* Where the key's value is kept, until the next call. It is NULL at first, and the caller must then set it.
 * Returns NULL if memory runs out. */
void **mg_lookup_at(mg_lookup *table, mg_arena *arena, uint64_t key);
