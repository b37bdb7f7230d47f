/* Threads that take tasks from a bounded queue. Safe from any thread. */
#pragma once

#include "base/status.h"
#include "engine/clock.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <sys/queue.h>

/* The thread that runs a task. */
typedef struct mg_worker mg_worker;

typedef struct mg_task {
    TAILQ_ENTRY(mg_task) in_queue;
    int64_t due; /* The lowest runs first, and equals run in order. */
    /* The pool is done with the task once it calls this. */
    void (*run)(void *context, mg_worker *worker);
    void *context;
} mg_task;

/* The pool sets this to ask the task to stop. */
const atomic_bool *mg_worker_interrupt(const mg_worker *worker);

/* What the task does after this cannot make it overrun. True if the thread is spare: it has the priority of
 * the process, and no other task waits for it. */
bool mg_worker_stop_timing(mg_worker *worker);

typedef struct {
    const char *name; /* Of its threads. */
    int threads;
    size_t queue_limit;
    int niceness;       /* Added to that of the process. */
    mg_time time_limit; /* The processor time after which a task has overrun, or 0. */
} mg_pool_options;

enum { MG_LOWEST_NICENESS = 10 };

typedef struct mg_pool mg_pool;

MG_MUST_USE mg_status mg_pool_open(const mg_pool_options *options, mg_pool **pool, mg_error *error);
/* Runs what is queued first. */
void mg_pool_close(mg_pool *pool);

/* False, at once, if the queue is full. */
MG_MUST_USE bool mg_pool_submit(mg_pool *pool, mg_task *task);

/* To be called every few milliseconds. A task that has overrun keeps its thread, at the lowest priority, and
 * a new thread takes its place in the pool. If many have, it is also interrupted. */
void mg_pool_demote_overruns(mg_pool *pool);

typedef struct {
    uint64_t threads, running, queued, queue_limit;
    uint64_t demoted, overruns; /* Now, and ever. */
} mg_pool_stats;

mg_pool_stats mg_pool_measure(mg_pool *pool);
