/* Bytes under a key: a reply, or a generator's work. Immutable once shared, and counted by reference, so the
 * cache can drop one that is still being sent. */
#pragma once

#include "base/buffer.h"
#include "engine/budget.h"
#include "engine/table.h"

#include <stdatomic.h>
#include <sys/queue.h>

/* Something that a user of an entry builds from it once, and that is freed with it. */
typedef struct mg_attachment {
    void (*free)(struct mg_attachment *attachment);
} mg_attachment;

typedef struct mg_entry {
    mg_table_item item;
    TAILQ_ENTRY(mg_entry) by_use; /* The cache's. */
    atomic_int references;

    /* Of a reply only. */
    atomic_int readers; /* Requests that it is being sent to. */
    _Atomic(mg_attachment *) attachment;
    const char *media_type;
    uint64_t digest;
    bool gzipped;

    mg_budget *budget; /* Or NULL. It is charged for as long as the entry lasts. */
    mg_budget_zone zone;
    size_t size;
    char *bytes;
    mg_buffer adopted; /* Holds the bytes of a large reply. */
    char tail[];
} mg_entry;

/* An entry's charge allows for an attachment, and for the page that it may keep resident among freed ones. */
enum { MG_ENTRY_SLACK = 6 << 10 };
size_t mg_entry_charge(mg_key key, size_t size);

/* Copies the key and the bytes. It starts with one reference; NULL if the budget or memory runs out. */
mg_entry *mg_entry_make(mg_budget *budget, mg_budget_zone zone, mg_key key, const void *bytes, size_t size);
/* Empties the buffer instead of copying it. The caller hands over the charge, in the general zone. */
mg_entry *mg_entry_adopt(mg_budget *budget, mg_key key, mg_buffer *buffer);
mg_entry *mg_entry_hold(mg_entry *entry);
void mg_entry_release(mg_entry *entry);

/* Its size in the cache, with an allowance for a reply's attachment. */
size_t mg_entry_weight(const mg_entry *entry);
