/* A hash table of fixed width whose items carry their own links. The caller locks it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const void *bytes;
    size_t size;
    uint64_t hash;
} mg_key;

/* The first member of whatever is stored. */
typedef struct mg_table_item {
    struct mg_table_item *next;
    mg_key key;
} mg_table_item;

typedef struct {
    mg_table_item **buckets;
    size_t width; /* A power of two. */
} mg_table;

/* False if memory runs out. */
bool mg_table_open(mg_table *table, size_t expected_items);
void mg_table_close(mg_table *table);

/* Compares whole keys. NULL if there is none. */
mg_table_item *mg_table_find(const mg_table *table, mg_key key);
void mg_table_add(mg_table *table, mg_table_item *item);
void mg_table_remove(mg_table *table, const mg_table_item *item);
