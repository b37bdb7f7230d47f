#include "world/query/routing/lookup.h"

#include "base/random.h"

typedef struct mg_lookup_slot {
    uint64_t key;
    void *value;
} slot;

static slot *slot_for(const mg_lookup *table, uint64_t key)
{
    size_t at = (size_t)mg_mix(key) & (table->capacity - 1);
    while (table->slots[at].value && table->slots[at].key != key)
        at = (at + 1) & (table->capacity - 1);
    return &table->slots[at];
}

void *mg_lookup_find(const mg_lookup *table, uint64_t key)
{
    return table->capacity ? slot_for(table, key)->value : NULL;
}

static bool enlarge(mg_lookup *table, mg_arena *arena)
{
    enum { FIRST_CAPACITY = 1024, GROWTH = 4 };
    size_t capacity = table->capacity ? GROWTH * table->capacity : FIRST_CAPACITY;
    mg_lookup larger = {MG_ZEROED(arena, slot, capacity), table->count, capacity};
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].value)
            *slot_for(&larger, table->slots[i].key) = table->slots[i];
    *table = larger;
    return true;
}

void **mg_lookup_at(mg_lookup *table, mg_arena *arena, uint64_t key)
{
    if (2 * table->count >= table->capacity && !enlarge(table, arena))
        return NULL;
    slot *found = slot_for(table, key);
    table->count += !found->value;
    found->key = key;
    return &found->value;
}
