/* Where a generator may keep work for its neighbours. What it finds there never changes what it makes. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    void *context;
    /* A copy of what was kept under the key, in the arena; NULL if there is none. */
    void *(*find)(void *context, const void *key, size_t key_size, mg_arena *arena, size_t *size);
    /* Keeps a copy, or does nothing. */
    void (*keep)(void *context, const void *key, size_t key_size, const void *value, size_t size);
    bool is_small; /* It has room for a few numbers under each key, and none for planes or maps. */
} mg_memo;

/* `memo` may be NULL. */
static inline bool mg_memo_is_roomy(const mg_memo *memo)
{
    return memo && !memo->is_small;
}
