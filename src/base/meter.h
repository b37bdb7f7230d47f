/* Counts the memory that a thread takes through arenas, buffers and jansson, so that the daemon can hold a
 * job to its share. A job that is refused sees a failed allocation. With no meter, everything is allowed. */
#pragma once

#include "base/compiler.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct mg_meter {
    size_t used, allowed;
    /* Freed, but perhaps still resident. It counts against `allowed` until `raise` clears it. */
    size_t stale;
    /* Clears `stale`, and raises `allowed` to at least `total`, perhaps after a wait, or returns false. */
    bool (*raise)(struct mg_meter *meter, size_t total);
    const atomic_bool *interrupt; /* Or NULL. Another thread sets it to make the job stop. */
    bool refused;                 /* After one refusal, all is refused. */
} mg_meter;

/* For this thread from now on; NULL for none. Returns the one that it had. */
mg_meter *mg_meter_use(mg_meter *meter);
bool mg_meter_is_on(void);

/* Before an allocation. With 0 bytes it only asks whether the job may go on. */
MG_MUST_USE bool mg_meter_take(size_t bytes);
void mg_meter_give(size_t bytes);
