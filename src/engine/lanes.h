/* Runs jobs. Each lane has a queue and threads of its own, at a lower priority than the lane before, so a
 * cheap job never waits for a costly one. A job's estimate only chooses where it begins: one that proves
 * longer, or larger, is moved out of the way. Safe from any thread. */
#pragma once

#include "engine/cache.h"
#include "engine/pool.h"
#include "engine/workspace.h"
#include "service/job.h"

typedef enum { MG_LANE_QUICK, MG_LANE_MEDIUM, MG_LANE_SLOW, MG_LANE_COUNT } mg_lane;

const char *mg_lane_name(mg_lane lane);

typedef struct mg_lanes mg_lanes;

typedef struct {
    int threads;           /* In each lane. */
    size_t queue_limit;    /* Of the quick lane; the others have an eighth as many. */
    mg_time queue_timeout; /* A job that has waited longer for a thread, or for memory, is refused. */
    bool demote_overruns;
} mg_lanes_options;

typedef struct mg_run {
    /* The caller's. Both calls come on a worker's thread. */
    const mg_job *job;
    mg_key key;
    /* Asked before the work begins. True gives the job up. */
    bool (*give_up)(struct mg_run *run, mg_time waited);
    /* With MG_OK, the callee releases the reply. The lanes are then done with the run. For `spare_thread`,
     * see mg_worker_stop_timing. */
    void (*done)(struct mg_run *run, mg_status status, mg_entry *reply, const mg_error *error,
                 bool spare_thread);

    mg_task task;
    mg_lanes *lanes;
    mg_lane lane;
    uint64_t cost;
    size_t memory; /* What an earlier attempt showed that it needs, at least. */
    mg_time submitted_at, queued_at, began_at;
} mg_run;

/* Replies are kept in the cache, and charged to its budget. */
MG_MUST_USE mg_status mg_lanes_open(const mg_lanes_options *options, mg_budget *budget, mg_cache *cache,
                                    mg_lanes **lanes, mg_error *error);
/* Finishes the jobs that it has first. */
void mg_lanes_close(mg_lanes *lanes);

/* MG_BUSY if the queue is full. Otherwise `done` follows. */
MG_MUST_USE mg_status mg_lanes_submit(mg_lanes *lanes, mg_run *run, mg_error *error);

/* Does other work on the caller's thread, within the budget as a slow job is. It may be begun more than once.
 */
MG_MUST_USE mg_status mg_lanes_meter(mg_lanes *lanes, mg_status (*work)(void *context, mg_error *error),
                                     void *context, mg_error *error);

/* The memory of idle workspaces; and freeing those of at least `least` bytes, which says how much that was.
 */
size_t mg_lanes_spare_bytes(mg_lanes *lanes);
size_t mg_lanes_drop_spares(mg_lanes *lanes, size_t least);

/* Rises for as long as a job waits for memory. */
uint64_t mg_lanes_shortages(mg_lanes *lanes);

typedef struct {
    mg_pool_stats pools[MG_LANE_COUNT];
    uint64_t queue_full, queue_expired, memory_expired, too_large;
    uint64_t restarts, waiting_for_memory;
    mg_time refused_ordinary_at; /* When a job outside the slow lane last was, or 0. */
} mg_lanes_stats;

mg_lanes_stats mg_lanes_measure(mg_lanes *lanes);
