#include "world/raster/position_table.h"

static void link_entry(const mg_position_table *table, mg_position_entry *entry)
{
    mg_position_entry **bucket = mg_bucket_of(table, entry->key);
    entry->next = *bucket;
    *bucket = entry;
}

static bool widen(mg_arena *arena, mg_position_table *table)
{
    enum { FIRST_SIDE = 16 };
    mg_position_table wider = {.side = MG_MAX(2 * table->side, FIRST_SIDE), .count = table->count};
    if (!(wider.buckets = MG_ZEROED(arena, mg_position_entry *, wider.side * wider.side)))
        return false;
    for (int64_t i = 0; i < table->side * table->side; i++) {
        for (mg_position_entry *entry = table->buckets[i], *next = NULL; entry; entry = next) {
            next = entry->next;
            link_entry(&wider, entry);
        }
    }
    *table = wider;
    return true;
}

void *mg_add_entry(mg_arena *arena, mg_position_table *table, mg_position key, size_t size)
{
    if (table->count == table->side * table->side && !widen(arena, table))
        return NULL;
    mg_position_entry *entry = mg_arena_zeroed(arena, 1, size);
    if (!entry)
        return NULL;
    entry->key = key;
    link_entry(table, entry);
    table->count++;
    return entry;
}
