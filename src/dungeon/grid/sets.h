/* Disjoint sets of small integers, as an array in which a set's leader points to itself. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* Each of 0 to count - 1 on its own. NULL without memory. */
static inline int32_t *mg_sets_new(mg_arena *arena, int32_t count)
{
    int32_t *sets = MG_TAKE(arena, int32_t, count);
    for (int32_t i = 0; sets && i < count; i++)
        sets[i] = i;
    return sets;
}

/* The least member of the set. */
static inline int32_t mg_sets_find(int32_t *sets, int32_t member)
{
    while (sets[member] != member) {
        sets[member] = sets[sets[member]];
        member = sets[member];
    }
    return member;
}

/* False if they were together already. */
static inline bool mg_sets_join(int32_t *sets, int32_t a, int32_t b)
{
    a = mg_sets_find(sets, a);
    b = mg_sets_find(sets, b);
    sets[a > b ? a : b] = a > b ? b : a;
    return a != b;
}
