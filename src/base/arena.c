#include "base/arena.h"

#include "base/meter.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64, HEADER_SIZE = ALIGNMENT, BLOCK_SIZE = 1 << 20 };

/* An arena that grows past this first frees the spare blocks that were too small. */
enum { THRIFTY_SIZE = 64 << 20 };

/* Under AddressSanitizer each take is an allocation of its own, so that overruns show. */
#ifdef MG_ARENA_CHECKED
static const bool checked = true;
#else
static const bool checked = false;
#endif

struct mg_arena_block {
    mg_arena_block *next;
    size_t capacity;
};

void mg_arena_free_spares(mg_arena *arena, size_t keep)
{
    while (arena->spare && arena->held > keep) {
        mg_arena_block *block = arena->spare;
        arena->spare = block->next;
        arena->held -= HEADER_SIZE + block->capacity;
        mg_meter_give(HEADER_SIZE + block->capacity);
        free(block);
    }
}

/* A large plane's size varies a little from job to job. Rounded up, its block will suit the next one too. */
static size_t capacity_for(const mg_arena *arena, size_t bytes)
{
    enum { LEAST_ROUNDED = 4 * BLOCK_SIZE };
    if (checked)
        return bytes;
    if (bytes >= LEAST_ROUNDED && arena->held + bytes <= THRIFTY_SIZE)
        return (bytes + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_SIZE;
    return bytes > BLOCK_SIZE ? bytes : BLOCK_SIZE;
}

static mg_arena_block *find_block(mg_arena *arena, size_t bytes)
{
    mg_arena_block **best = NULL;
    for (mg_arena_block **link = &arena->spare; *link; link = &(*link)->next)
        if ((*link)->capacity >= bytes && (!best || (*link)->capacity < (*best)->capacity))
            best = link;
    if (best) {
        mg_arena_block *block = *best;
        *best = block->next;
        return block;
    }
    size_t capacity = capacity_for(arena, bytes);
    if (arena->held + capacity > THRIFTY_SIZE)
        mg_arena_free_spares(arena, 0);
    void *memory = NULL;
    if (!mg_meter_take(HEADER_SIZE + capacity) ||
        posix_memalign(&memory, ALIGNMENT, HEADER_SIZE + capacity) != 0)
        return NULL;
    mg_arena_block *block = memory;
    block->capacity = capacity;
    arena->held += HEADER_SIZE + capacity;
    return block;
}

void *mg_arena_take(mg_arena *arena, size_t count, size_t size)
{
    size_t bytes = 0;
    if (MG_MUL_OVERFLOWS(count, size, &bytes) || bytes > SIZE_MAX / 2 || !mg_meter_take(0))
        return NULL;
    if (!checked)
        bytes = (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (checked || !arena->current || bytes > arena->current->capacity - arena->used) {
        mg_arena_block *block = find_block(arena, bytes);
        if (!block)
            return NULL;
        block->next = arena->current;
        arena->current = block;
        arena->used = 0;
    }
    void *taken = (unsigned char *)arena->current + HEADER_SIZE + arena->used;
    arena->used += bytes;
    return taken;
}

void *mg_arena_zeroed(mg_arena *arena, size_t count, size_t size)
{
    void *taken = mg_arena_take(arena, count, size);
    return taken ? memset(taken, 0, count * size) : NULL;
}

char *mg_arena_text(mg_arena *arena, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = MG_TAKE(arena, char, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void *mg_arena_grow(mg_arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    size_t larger = count < 8 ? 16 : 2 * count;
    void *copy = mg_arena_take(arena, larger, size);
    if (!copy)
        return NULL;
    *capacity = larger;
    return count ? memcpy(copy, items, count * size) : copy;
}

mg_arena_mark mg_arena_here(const mg_arena *arena)
{
    return (mg_arena_mark){arena->current, arena->used};
}

void mg_arena_rewind(mg_arena *arena, mg_arena_mark mark)
{
    while (arena->current != mark.block) {
        mg_arena_block *block = arena->current;
        arena->current = block->next;
        block->next = arena->spare;
        arena->spare = block;
    }
    arena->used = mark.used;
    if (checked)
        mg_arena_free_spares(arena, 0);
}

void mg_arena_reset(mg_arena *arena, size_t keep)
{
    mg_arena_rewind(arena, (mg_arena_mark){0});
    mg_arena_free_spares(arena, keep);
}
