/* A priority queue of 64-bit words, least first: a binary heap. A search puts its priority in a word's high
 * bits and its node in the low ones, so that no two entries tie. A zeroed mg_heap is empty. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    uint64_t *items;
    size_t count, capacity;
} mg_heap;

/* False if memory runs out. */
static inline bool mg_heap_push(mg_heap *heap, mg_arena *arena, uint64_t item)
{
    if (heap->count == heap->capacity &&
        !(heap->items = mg_arena_grow(arena, heap->items, heap->count, &heap->capacity, sizeof item)))
        return false;
    size_t at = heap->count++;
    for (; at > 0 && heap->items[(at - 1) / 2] > item; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = item;
    return true;
}

/* The heap must not be empty. */
static inline uint64_t mg_heap_pop(mg_heap *heap)
{
    uint64_t *items = heap->items;
    uint64_t least = items[0];
    size_t count = --heap->count;
    uint64_t last = items[count];
    size_t at = 0;
    /* A missing right child reads as `last`, which is still in its old place. */
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += items[child + 1] < items[child];
        if (items[child] >= last)
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return least;
}
