#include "engine/entry.h"

#include <stdlib.h>
#include <string.h>

enum { MALLOC_OVERHEAD = 16, ATTACHMENT_ALLOWANCE = 2048 };

mg_entry *mg_entry_make(mg_key key, const void *bytes, size_t size)
{
    mg_entry *entry = malloc(sizeof *entry + size + key.size);
    if (!entry)
        return NULL;
    *entry = (mg_entry){.item.key = key, .references = 1, .size = size};
    if (size)
        memcpy(entry->bytes, bytes, size);
    entry->item.key.bytes = memcpy(entry->bytes + size, key.bytes, key.size);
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
    free(entry);
}

size_t mg_entry_weight(const mg_entry *entry)
{
    return MALLOC_OVERHEAD + sizeof *entry + entry->size + entry->item.key.size +
           (entry->media_type ? ATTACHMENT_ALLOWANCE : 0);
}
