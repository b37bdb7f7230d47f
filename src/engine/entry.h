/* Bytes under a key: a reply, or a generator's work. Immutable once shared, and counted by reference, so the
 * cache can drop one that is still being sent. */
#pragma once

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

    size_t size;
    char bytes[];
} mg_entry;

/* Copies the key and the bytes. It starts with one reference; NULL if memory runs out. */
mg_entry *mg_entry_make(mg_key key, const void *bytes, size_t size);
mg_entry *mg_entry_hold(mg_entry *entry);
void mg_entry_release(mg_entry *entry);

/* The memory that it costs, with an allowance for a reply's attachment. */
size_t mg_entry_weight(const mg_entry *entry);
