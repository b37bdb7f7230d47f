/* Threads that take tasks from a bounded queue. Safe from any thread. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "base/status.h"

#include <stdint.h>
#include <sys/queue.h>

/* A worker's memory. It is kept from task to task to spare page faults, but not for long if it is large. */
typedef struct {
    mg_arena arena;
    mg_buffer output;
} mg_workspace;

typedef struct mg_task {
    TAILQ_ENTRY(mg_task) in_queue;
    int64_t due; /* The lowest runs first, and equals run in order. */
    /* The workspace comes empty. The pool is done with the task once it calls this. */
    void (*run)(void *context, mg_workspace *workspace);
    void *context;
} mg_task;

typedef struct {
    const char *name; /* Of its threads. */
    int threads;
    size_t queue_limit;
    int niceness; /* Added to that of the process. */
} mg_pool_options;

typedef struct mg_pool mg_pool;

MG_MUST_USE mg_status mg_pool_open(const mg_pool_options *options, mg_pool **pool, mg_error *error);
/* Runs what is queued first. */
void mg_pool_close(mg_pool *pool);

/* False, at once, if the queue is full. */
MG_MUST_USE bool mg_pool_submit(mg_pool *pool, mg_task *task);

typedef struct {
    uint64_t threads, running, queued, queue_limit;
} mg_pool_stats;

mg_pool_stats mg_pool_measure(mg_pool *pool);
