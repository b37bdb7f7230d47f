/* Memory for one job, freed all at once. A zeroed mg_arena is ready for use. */
#pragma once

#include "base/compiler.h"

#include <stddef.h>

typedef struct mg_arena_block mg_arena_block;

typedef struct {
    mg_arena_block *current; /* Heads the list of blocks in use. */
    mg_arena_block *spare;   /* Blocks given back, kept to spare the next job its page faults. */
    size_t used;             /* Bytes taken from `current`. */
    size_t held;             /* Bytes in all blocks. */
} mg_arena;

typedef struct {
    mg_arena_block *block;
    size_t used;
} mg_arena_mark;

/* Aligned to 64 bytes and not cleared. NULL when memory runs out, and only then: a count of 0 is fine. */
void *mg_arena_take(mg_arena *arena, size_t count, size_t size) MG_ALLOCATES(64);
void *mg_arena_zeroed(mg_arena *arena, size_t count, size_t size) MG_ALLOCATES(64);

#define MG_TAKE(arena, type, count) ((type *)mg_arena_take(arena, (size_t)(count), sizeof(type)))
#define MG_ZEROED(arena, type, count) ((type *)mg_arena_zeroed(arena, (size_t)(count), sizeof(type)))

/* A copy of the string, or NULL. */
char *mg_arena_text(mg_arena *arena, const char *text);

/* For a list that grows: returns `items` if it has room for one more than `count`, else a larger copy. */
void *mg_arena_grow(mg_arena *arena, void *items, size_t count, size_t *capacity, size_t size);

/* Rewinding gives back everything taken since the mark. */
mg_arena_mark mg_arena_here(const mg_arena *arena);
void mg_arena_rewind(mg_arena *arena, mg_arena_mark mark);

/* Frees blocks that were given back, until it holds no more than `keep` bytes. */
void mg_arena_free_spares(mg_arena *arena, size_t keep);

/* Gives back everything, and frees all but `keep` bytes of it. With 0 it is the destructor. */
void mg_arena_reset(mg_arena *arena, size_t keep);
