/* Answers requests from the cache or on worker threads, and makes identical pending ones only once. It
 * never blocks its caller on a map. Safe from any thread. */
#pragma once

#include "engine/lanes.h"
#include "engine/transit.h"

typedef struct mg_engine mg_engine;

typedef struct {
    mg_lanes_options lanes;
    size_t memory_bytes; /* For the whole process. The two below are limits on parts of it. */
    size_t cache_bytes, transit_bytes;
    mg_time abandon_after; /* A job that has waited longer is dropped if all who asked for it have left. */
} mg_engine_options;

typedef enum {
    MG_CACHE_HIT,
    MG_CACHE_MISS,
    MG_CACHE_SHARED, /* Another request was already waiting for the same reply. */
    MG_CACHE_OUTCOME_COUNT
} mg_cache_outcome;

typedef struct mg_answer {
    /* The caller's: how to tell it, on any thread, that a late answer is filled in. With `spare_thread`,
     * nothing waits for that thread and it has full priority, so it may be kept for a moment and may ask the
     * engine more. */
    void (*ready)(struct mg_answer *answer, bool spare_thread);
    /* The caller's, or NULL: whether it no longer wants the answer. Asked on a worker's thread, before
     * `ready`. */
    bool (*has_left)(const struct mg_answer *answer);
    STAILQ_ENTRY(mg_answer) in_line; /* The engine's until then. */

    mg_status status;
    mg_entry *reply;         /* With MG_OK. Give it back with mg_engine_finish. */
    bool pinned, negotiated; /* As in mg_job_facts. */
    mg_cache_outcome outcome;
    mg_time waited, worked;
    mg_error *error; /* The caller's. */
} mg_answer;

/* Holds the catalog. */
MG_MUST_USE mg_status mg_engine_open(const mg_engine_options *options, mg_catalog *catalog,
                                     mg_engine **engine, mg_error *error);
/* Finishes the jobs that it has first. */
void mg_engine_close(mg_engine *engine);

/* Makes a catalog to follow the one in use. */
typedef mg_status mg_catalog_loader(void *context, const mg_catalog *old, mg_catalog **fresh,
                                    mg_error *error);

/* Calls `load` within the budget, perhaps more than once. Later requests are read against what it gives. For
 * one thread at a time. */
MG_MUST_USE mg_status mg_engine_reload(mg_engine *engine, mg_catalog_loader *load, void *context,
                                       mg_error *error);

/* True if the answer is filled in now. If not, `ready` follows, and the request's body must last till then.
 */
MG_MUST_USE bool mg_engine_ask(mg_engine *engine, const mg_request *request, mg_answer *answer);
void mg_engine_finish(mg_engine *engine, mg_answer *answer);

mg_transit *mg_engine_transit(mg_engine *engine);

/* Rises whenever something lacks memory that a slow reader may be holding. */
uint64_t mg_engine_shortages(mg_engine *engine);

/* False for a moment after it has refused ordinary work: anything but a slow job or a large body or reply. */
bool mg_engine_is_ready(mg_engine *engine);

typedef struct {
    mg_cache_stats cache;
    mg_budget_stats budget;
    mg_lanes_stats lanes;
    uint64_t abandoned;
} mg_engine_stats;

mg_engine_stats mg_engine_measure(mg_engine *engine);
