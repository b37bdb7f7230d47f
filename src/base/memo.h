/* Where a generator may keep work for its neighbours. What it finds there never changes what it makes. */
#pragma once

#include "base/arena.h"

typedef struct {
    void *context;
    /* A copy of what was kept under the key, in the arena; NULL if there is none. */
    void *(*find)(void *context, const void *key, size_t key_size, mg_arena *arena, size_t *size);
    /* Keeps a copy, or does nothing. */
    void (*keep)(void *context, const void *key, size_t key_size, const void *value, size_t size);
} mg_memo;
