#include "engine/pool.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Demoted threads for each thread of the pool, at most. Past that, an overrun is only interrupted. */
enum { MOST_DEMOTED = 8, UNSEEN = -1 };

struct mg_worker {
    LIST_ENTRY(mg_worker) in_pool;
    mg_pool *pool;
    pid_t id;
    clockid_t clock;
    bool timed, demoted;
    mg_time seen_at; /* Its processor time when its task was first looked at. */
    atomic_bool interrupt;
};

struct mg_pool {
    pthread_mutex_t lock;
    pthread_cond_t changed, emptied;
    TAILQ_HEAD(task_list, mg_task) queue;
    LIST_HEAD(, mg_worker) workers;
    size_t queued, running, alive, demoted, overruns;
    bool closing;

    mg_pool_options options;
    int process_niceness;
};

/* On Linux each thread has a priority of its own. It can only be lowered, so a demoted thread ends. */
static void set_niceness(const mg_pool *pool, const mg_worker *thread, int niceness)
{
    setpriority(PRIO_PROCESS, (id_t)thread->id, pool->process_niceness + niceness);
}

const atomic_bool *mg_worker_interrupt(const mg_worker *worker)
{
    return &worker->interrupt;
}

bool mg_worker_stop_timing(mg_worker *worker)
{
    mg_pool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    worker->timed = false;
    bool is_spare = !worker->demoted && pool->options.niceness == 0 && pool->queued == 0;
    pthread_mutex_unlock(&pool->lock);
    return is_spare;
}

/* With the lock held, which it lets go meanwhile. */
static void run_next(mg_pool *pool, mg_worker *self)
{
    mg_task *task = TAILQ_FIRST(&pool->queue);
    TAILQ_REMOVE(&pool->queue, task, in_queue);
    pool->queued--;
    pool->running++;
    self->timed = true;
    self->seen_at = UNSEEN;
    atomic_store_explicit(&self->interrupt, false, memory_order_relaxed);
    pthread_mutex_unlock(&pool->lock);
    task->run(task->context, self);
    pthread_mutex_lock(&pool->lock);
    self->timed = false;
    pool->running -= !self->demoted;
}

static void *work(void *argument)
{
    mg_pool *pool = argument;
    mg_worker self = {.pool = pool, .id = gettid()};
    pthread_setname_np(pthread_self(), pool->options.name);
    pthread_getcpuclockid(pthread_self(), &self.clock);
    set_niceness(pool, &self, pool->options.niceness);

    pthread_mutex_lock(&pool->lock);
    LIST_INSERT_HEAD(&pool->workers, &self, in_pool);
    while (!self.demoted && (pool->queued || !pool->closing)) {
        if (pool->queued)
            run_next(pool, &self);
        else
            pthread_cond_wait(&pool->changed, &pool->lock);
    }
    LIST_REMOVE(&self, in_pool);
    pool->demoted -= self.demoted;
    if (--pool->alive == 0)
        pthread_cond_signal(&pool->emptied);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* With the lock held. Returns 0, or an errno. */
static int add_thread(mg_pool *pool)
{
    pthread_t thread;
    int fault = pthread_create(&thread, NULL, work, pool);
    if (fault)
        return fault;
    pthread_detach(thread);
    pool->alive++;
    return 0;
}

mg_status mg_pool_open(const mg_pool_options *options, mg_pool **opened, mg_error *error)
{
    mg_pool *pool = malloc(sizeof *pool);
    if (!pool)
        return mg_no_memory(error);
    *pool = (mg_pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                      .changed = PTHREAD_COND_INITIALIZER,
                      .emptied = PTHREAD_COND_INITIALIZER,
                      .options = *options,
                      .process_niceness = getpriority(PRIO_PROCESS, 0)};
    TAILQ_INIT(&pool->queue);
    int fault = 0;
    pthread_mutex_lock(&pool->lock);
    for (int i = 0; i < options->threads && !fault; i++)
        fault = add_thread(pool);
    pthread_mutex_unlock(&pool->lock);
    if (fault) {
        mg_pool_close(pool);
        return mg_fail(error, MG_SYSTEM, "cannot start %d threads: %s", options->threads, strerror(fault));
    }
    *opened = pool;
    return MG_OK;
}

void mg_pool_close(mg_pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->changed);
    while (pool->alive)
        pthread_cond_wait(&pool->emptied, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_destroy(&pool->changed);
    pthread_cond_destroy(&pool->emptied);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

static void enqueue(mg_pool *pool, mg_task *task)
{
    mg_task *before = TAILQ_LAST(&pool->queue, task_list);
    while (before && before->due > task->due)
        before = TAILQ_PREV(before, task_list, in_queue);
    if (before)
        TAILQ_INSERT_AFTER(&pool->queue, before, task, in_queue);
    else
        TAILQ_INSERT_HEAD(&pool->queue, task, in_queue);
    pool->queued++;
}

bool mg_pool_submit(mg_pool *pool, mg_task *task)
{
    pthread_mutex_lock(&pool->lock);
    bool fits = pool->queued + pool->running < pool->options.queue_limit + (size_t)pool->options.threads;
    if (fits)
        enqueue(pool, task);
    pthread_mutex_unlock(&pool->lock);
    if (fits)
        pthread_cond_signal(&pool->changed);
    return fits;
}

/* Timing from the first look, not from the start, spares every task a system call. */
static bool has_overrun(const mg_pool *pool, mg_worker *thread)
{
    struct timespec used;
    if (!thread->timed || thread->demoted || clock_gettime(thread->clock, &used) != 0)
        return false;
    mg_time now = used.tv_sec * MG_SECOND + used.tv_nsec;
    if (thread->seen_at == UNSEEN)
        thread->seen_at = now;
    return now - thread->seen_at > pool->options.time_limit;
}

static void demote(mg_pool *pool, mg_worker *thread)
{
    size_t threads = (size_t)pool->options.threads;
    thread->demoted = pool->demoted < MOST_DEMOTED * threads && add_thread(pool) == 0;
    if (!thread->demoted || pool->demoted >= threads)
        thread->interrupt = true;
    if (!thread->demoted)
        return;
    set_niceness(pool, thread, MG_LOWEST_NICENESS);
    pool->running--;
    pool->demoted++;
    pool->overruns++;
}

void mg_pool_demote_overruns(mg_pool *pool)
{
    if (!pool->options.time_limit)
        return;
    pthread_mutex_lock(&pool->lock);
    for (mg_worker *thread = LIST_FIRST(&pool->workers); thread; thread = LIST_NEXT(thread, in_pool))
        if (has_overrun(pool, thread))
            demote(pool, thread);
    pthread_mutex_unlock(&pool->lock);
}

mg_pool_stats mg_pool_measure(mg_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    mg_pool_stats stats = {(uint64_t)pool->options.threads, pool->running, pool->queued,
                           pool->options.queue_limit,       pool->demoted, pool->overruns};
    pthread_mutex_unlock(&pool->lock);
    return stats;
}
