/* Refuses one request for arena memory, when `takes_left` runs out. For one file of a program that is linked
 * with the options in ARENA_REFUSALS, which send the requests through the wrappers here. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

static long takes_left;

static bool is_refused(void)
{
    return takes_left-- == 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
void *__real_mg_arena_take(mg_arena *arena, size_t count, size_t size);
void *__real_mg_arena_zeroed(mg_arena *arena, size_t count, size_t size);
void *__real_mg_arena_grow(mg_arena *arena, void *items, size_t count, size_t *capacity, size_t size);

void *__wrap_mg_arena_take(mg_arena *arena, size_t count, size_t size)
{
    return is_refused() ? NULL : __real_mg_arena_take(arena, count, size);
}

void *__wrap_mg_arena_zeroed(mg_arena *arena, size_t count, size_t size)
{
    return is_refused() ? NULL : __real_mg_arena_zeroed(arena, count, size);
}

void *__wrap_mg_arena_grow(mg_arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    return count >= *capacity && is_refused() ? NULL
                                              : __real_mg_arena_grow(arena, items, count, capacity, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */
