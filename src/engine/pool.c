#include "engine/pool.h"

#include "engine/clock.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { KEPT_BYTES = 64 << 20, MODEST_BYTES = 8 << 20, LULL_SECONDS = 2 };

struct mg_pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    TAILQ_HEAD(task_list, mg_task) queue;
    size_t queued, running;
    bool closing;

    mg_pool_options options;
    int started;
    pthread_t threads[];
};

static void empty_workspace(mg_workspace *workspace, size_t keep)
{
    mg_arena_reset(&workspace->arena, keep);
    workspace->output.size = 0;
    if (workspace->output.failed || workspace->output.capacity > keep / 4)
        mg_buffer_free(&workspace->output);
}

/* A trickle of small tasks leaves no lull, so what a huge one took is also given back once in a while. */
static void tidy_workspace(mg_workspace *workspace, mg_time *last_modest)
{
    mg_time now = mg_now();
    bool modest = workspace->arena.held + workspace->output.capacity <= MODEST_BYTES;
    bool overdue = !modest && now - *last_modest > LULL_SECONDS * MG_SECOND;
    empty_workspace(workspace, overdue ? 0 : KEPT_BYTES);
    if (modest || overdue)
        *last_modest = now;
}

/* With the lock held. False if the lull passed with nothing to do. */
static bool wait_for_work(mg_pool *pool, bool holds_memory)
{
    if (!holds_memory)
        return pthread_cond_wait(&pool->changed, &pool->lock) == 0;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += LULL_SECONDS;
    return pthread_cond_timedwait(&pool->changed, &pool->lock, &until) != ETIMEDOUT;
}

static void *work(void *argument)
{
    mg_pool *pool = argument;
    pthread_setname_np(pthread_self(), pool->options.name);
    /* On Linux each thread has a priority of its own. */
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + pool->options.niceness);

    mg_workspace workspace = {0};
    mg_time last_modest = mg_now();
    pthread_mutex_lock(&pool->lock);
    while (pool->queued || !pool->closing) {
        mg_task *task = TAILQ_FIRST(&pool->queue);
        if (task) {
            TAILQ_REMOVE(&pool->queue, task, in_queue);
            pool->queued--;
            pool->running++;
            pthread_mutex_unlock(&pool->lock);
            task->run(task->context, &workspace);
            tidy_workspace(&workspace, &last_modest);
            pthread_mutex_lock(&pool->lock);
            pool->running--;
        } else if (!wait_for_work(pool, workspace.arena.held || workspace.output.capacity)) {
            pthread_mutex_unlock(&pool->lock);
            empty_workspace(&workspace, 0);
            pthread_mutex_lock(&pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    empty_workspace(&workspace, 0);
    return NULL;
}

mg_status mg_pool_open(const mg_pool_options *options, mg_pool **opened, mg_error *error)
{
    mg_pool *pool = malloc(sizeof *pool + (size_t)options->threads * sizeof(pthread_t));
    if (!pool)
        return mg_no_memory(error);
    *pool = (mg_pool){
        .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER, .options = *options};
    TAILQ_INIT(&pool->queue);
    for (; pool->started < options->threads; pool->started++) {
        int fault = pthread_create(&pool->threads[pool->started], NULL, work, pool);
        if (fault) {
            mg_pool_close(pool);
            return mg_fail(error, MG_SYSTEM, "cannot start %d threads: %s", options->threads,
                           strerror(fault));
        }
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
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->started; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->changed);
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

mg_pool_stats mg_pool_measure(mg_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    mg_pool_stats stats = {(uint64_t)pool->options.threads, pool->running, pool->queued,
                           pool->options.queue_limit};
    pthread_mutex_unlock(&pool->lock);
    return stats;
}
