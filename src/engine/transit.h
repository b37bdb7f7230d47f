/* A budget for what clients keep in memory by being slow: bodies on their way in, and replies on their way
 * out. The last quarter of it is kept for small replies. Safe from any thread. */
#pragma once

#include "engine/entry.h"

typedef struct {
    int64_t budget;
    _Atomic int64_t bytes;
    _Atomic uint64_t refusals;
} mg_transit;

/* For a body that grows by `extra` bytes to `total`. What is alone in transit always fits. */
bool mg_transit_take(mg_transit *transit, size_t extra, size_t total);
void mg_transit_give(mg_transit *transit, size_t bytes);

/* The same for a reply, which counts once however many read it. A reader holds a reference. */
bool mg_transit_add_reader(mg_transit *transit, mg_entry *reply);
void mg_transit_drop_reader(mg_transit *transit, mg_entry *reply);
