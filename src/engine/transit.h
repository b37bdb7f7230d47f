/* What clients keep in memory: connections, bodies on their way in, and replies on their way out. Bodies and
 * replies have a limit of their own, whose last quarter is kept for small replies. Safe from any thread. */
#pragma once

#include "engine/clock.h"
#include "engine/entry.h"

/* libmicrohttpd's pool, our own record of the connection, and a job that it may have queued. */
enum { MG_CONNECTION_BYTES = 32 << 10 };

typedef struct {
    mg_budget *budget;
    int64_t limit;
    _Atomic int64_t small_bytes, large_bytes;
    _Atomic uint64_t refusals;
    _Atomic mg_time refused_small_at; /* When a connection or a small reply last had no room, or 0. */
} mg_transit;

bool mg_transit_add_connection(mg_transit *transit);
void mg_transit_drop_connection(mg_transit *transit);

/* For a body that grows from `held` bytes to `total`. What is alone in transit is never over the limit. */
bool mg_transit_take(mg_transit *transit, size_t held, size_t total);
void mg_transit_give(mg_transit *transit, size_t held);

/* The same for a reply, which counts once however many read it. A reader holds a reference. */
bool mg_transit_add_reader(mg_transit *transit, mg_entry *reply);
void mg_transit_drop_reader(mg_transit *transit, mg_entry *reply);

/* Counts a refusal that was made elsewhere. Returns false. */
bool mg_transit_refuse(mg_transit *transit, bool is_small);
