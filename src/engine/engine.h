/* Answers requests from the cache or on worker threads, and makes identical pending ones only once. It
 * never blocks its caller on a map. Safe from any thread. */
#pragma once

#include "engine/cache.h"
#include "engine/clock.h"
#include "engine/pool.h"
#include "engine/transit.h"
#include "service/job.h"

typedef struct mg_engine mg_engine;

typedef struct {
    int threads;           /* In each lane. */
    size_t queue_limit;    /* Of the quick lane; the slow lane has an eighth as many. */
    mg_time queue_timeout; /* A job that has waited longer for a thread is refused. */
    size_t cache_bytes, transit_bytes;
    mg_time abandon_after; /* A job that has waited longer is dropped if all who asked for it have left. */
} mg_engine_options;

/* Costly jobs have a queue and threads of their own, at a lower priority, so cheap ones never wait for them.
 */
typedef enum { MG_LANE_QUICK, MG_LANE_SLOW, MG_LANE_COUNT } mg_lane;

typedef enum {
    MG_CACHE_HIT,
    MG_CACHE_MISS,
    MG_CACHE_SHARED, /* Another request was already waiting for the same reply. */
    MG_CACHE_OUTCOME_COUNT
} mg_cache_outcome;

typedef struct mg_answer {
    /* The caller's: how to tell it, on a worker's thread, that a late answer is filled in. */
    void (*ready)(struct mg_answer *answer);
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

/* Later requests are read against this catalog, which it holds. */
void mg_engine_use(mg_engine *engine, mg_catalog *catalog);

/* True if the answer is filled in now. If not, `ready` follows, and the request's body must last till then.
 */
MG_MUST_USE bool mg_engine_ask(mg_engine *engine, const mg_request *request, mg_answer *answer);
void mg_engine_finish(mg_engine *engine, mg_answer *answer);

mg_transit *mg_engine_transit(mg_engine *engine);

typedef struct {
    mg_cache_stats cache;
    mg_pool_stats lanes[MG_LANE_COUNT];
    uint64_t queue_full, queue_expired, abandoned;
} mg_engine_stats;

mg_engine_stats mg_engine_measure(mg_engine *engine);
