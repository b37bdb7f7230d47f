#include "engine/table.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_WIDTH = 1 << 24 };

bool mg_table_open(mg_table *table, size_t expected_items)
{
    table->width = 1;
    while (table->width < expected_items && table->width < MAX_WIDTH)
        table->width *= 2;
    table->buckets = calloc(table->width, sizeof(mg_table_item *));
    return table->buckets != NULL;
}

void mg_table_close(mg_table *table)
{
    free(table->buckets);
}

static mg_table_item **bucket(const mg_table *table, mg_key key)
{
    return &table->buckets[key.hash & (table->width - 1)];
}

mg_table_item *mg_table_find(const mg_table *table, mg_key key)
{
    for (mg_table_item *item = *bucket(table, key); item; item = item->next)
        if (item->key.hash == key.hash && item->key.size == key.size &&
            memcmp(item->key.bytes, key.bytes, key.size) == 0)
            return item;
    return NULL;
}

void mg_table_add(mg_table *table, mg_table_item *item)
{
    mg_table_item **head = bucket(table, item->key);
    item->next = *head;
    *head = item;
}

void mg_table_remove(mg_table *table, const mg_table_item *item)
{
    mg_table_item **link = bucket(table, item->key);
    while (*link != item)
        link = &(*link)->next;
    *link = item->next;
}
