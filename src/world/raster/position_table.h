/* A hash table for things that are found by a position, such as blocks or samples. Near ones never collide,
 * since the buckets are a square that wraps round. */
#pragma once

#include "base/arena.h"
#include "world/terrain/origin.h"

/* What is kept in a table begins with one of these. */
typedef struct mg_position_entry {
    mg_position key;
    struct mg_position_entry *next;
} mg_position_entry;

/* A zeroed one is empty. */
typedef struct {
    mg_position_entry **buckets;
    int64_t side;
    int64_t count;
} mg_position_table;

static inline mg_position_entry **mg_bucket_of(const mg_position_table *table, mg_position key)
{
    return &table->buckets[(key.y & (table->side - 1)) * table->side + (key.x & (table->side - 1))];
}

/* NULL if there is none. */
static inline void *mg_find_entry(const mg_position_table *table, mg_position key)
{
    mg_position_entry *entry = table->buckets ? *mg_bucket_of(table, key) : NULL;
    while (entry && (entry->key.x != key.x || entry->key.y != key.y))
        entry = entry->next;
    return entry;
}

/* Adds zeroed memory that begins with an entry. NULL if memory runs out. */
void *mg_add_entry(mg_arena *arena, mg_position_table *table, mg_position key, size_t size);
