#include "engine/entry.h"

#include "base/meter.h"

#include <stdlib.h>
#include <string.h>

enum { MALLOC_OVERHEAD = 16, ATTACHMENT_ALLOWANCE = 2048 };

size_t mg_entry_charge(mg_key key, size_t size)
{
    return sizeof(mg_entry) + key.size + size + MG_ENTRY_SLACK;
}

/* With room for `size` bytes after the key. */
static mg_entry *allocate(mg_key key, size_t size)
{
    mg_entry *entry = malloc(sizeof *entry + key.size + size);
    if (!entry)
        return NULL;
    *entry = (mg_entry){.item.key = key, .references = 1, .size = size, .bytes = entry->tail + key.size};
    entry->item.key.bytes = memcpy(entry->tail, key.bytes, key.size);
    return entry;
}

mg_entry *mg_entry_make(mg_budget *budget, mg_budget_zone zone, mg_key key, const void *bytes, size_t size)
{
    if (budget && !mg_budget_take(budget, zone, mg_entry_charge(key, size)))
        return NULL;
    mg_entry *entry = allocate(key, size);
    if (!entry) {
        if (budget)
            mg_budget_give(budget, zone, mg_entry_charge(key, size));
        return NULL;
    }
    entry->budget = budget;
    entry->zone = zone;
    if (size)
        memcpy(entry->bytes, bytes, size);
    return entry;
}

mg_entry *mg_entry_adopt(mg_budget *budget, mg_key key, mg_buffer *buffer)
{
    mg_buffer_fit(buffer);
    mg_entry *entry = buffer->failed ? NULL : allocate(key, 0);
    if (!entry)
        return NULL;
    entry->budget = budget;
    entry->zone = MG_ZONE_GENERAL;
    entry->size = buffer->size;
    entry->bytes = buffer->bytes;
    entry->adopted = *buffer;
    *buffer = (mg_buffer){0};
    return entry;
}

mg_entry *mg_entry_hold(mg_entry *entry)
{
    atomic_fetch_add_explicit(&entry->references, 1, memory_order_relaxed);
    return entry;
}

void mg_entry_release(mg_entry *entry)
{
    if (!entry || atomic_fetch_sub_explicit(&entry->references, 1, memory_order_acq_rel) > 1)
        return;
    mg_attachment *attachment = entry->attachment;
    if (attachment)
        attachment->free(attachment);
    mg_budget *budget = entry->budget;
    mg_budget_zone zone = entry->zone;
    size_t charge = mg_entry_charge(entry->item.key, entry->size);
    /* A job may be making room on this thread, and the buffer is no part of its share. */
    mg_meter *meter = mg_meter_use(NULL);
    mg_buffer_free(&entry->adopted);
    mg_meter_use(meter);
    free(entry);
    if (budget)
        mg_budget_give(budget, zone, charge);
}

size_t mg_entry_weight(const mg_entry *entry)
{
    return MALLOC_OVERHEAD + sizeof *entry + entry->size + entry->item.key.size +
           (entry->media_type ? ATTACHMENT_ALLOWANCE : 0);
}
