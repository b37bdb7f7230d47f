/* Locks are taken in this order: pending_lock, then the cache's or a pool's. */
#include "engine/engine.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "engine/url_alias.h"

#include <pthread.h>
#include <stdlib.h>

enum { SLOW_QUEUE_SHARE = 8, SLOW_NICENESS = 10 };

/* In its queue, a job lets cheaper ones pass for up to this many times its own length. */
enum { YIELD_FACTOR = 100 };

struct mg_engine {
    mg_engine_options options;
    mg_cache *cache;
    mg_pool *lanes[MG_LANE_COUNT];
    mg_transit transit;
    _Atomic uint64_t queue_full, queue_expired, abandoned;

    pthread_mutex_t catalog_lock;
    mg_catalog *catalog;
    _Atomic uint64_t catalog_number; /* Counts catalogs. */

    pthread_mutex_t pending_lock;
    mg_table pending;
};

/* A job that is queued or running, and all who wait for it. */
typedef struct {
    mg_table_item item; /* Its key belongs to the job. */
    mg_task task;
    mg_engine *engine;
    mg_job *job;
    mg_time queued_at;
    STAILQ_HEAD(, mg_answer) waiters;
} pending_job;

static void hand_over(mg_engine *engine, mg_entry *reply, mg_answer *answer)
{
    if (mg_transit_add_reader(&engine->transit, reply))
        answer->reply = reply;
    else
        answer->status =
            mg_fail(answer->error, MG_BUSY, "too many replies are waiting to be read; try again");
}

static mg_status make_reply(const pending_job *self, mg_workspace *workspace, mg_entry **made,
                            mg_error *error)
{
    mg_cache *cache = self->engine->cache;
    mg_result result = {.body = workspace->output};
    mg_status status = mg_job_run(self->job, mg_cache_memo(cache), &workspace->arena, &result, error);
    workspace->output = result.body;
    MG_TRY(status);
    mg_entry *reply =
        result.body.failed ? NULL : mg_entry_make(self->item.key, result.body.bytes, result.body.size);
    if (!reply)
        return mg_no_memory(error);
    reply->media_type = result.media_type;
    reply->gzipped = result.gzipped;
    reply->digest = mg_hash(result.body.bytes, result.body.size, 0);
    mg_cache_keep(cache, reply);
    *made = reply;
    return MG_OK;
}

static bool is_wanted(const pending_job *self)
{
    for (const mg_answer *answer = STAILQ_FIRST(&self->waiters); answer;
         answer = STAILQ_NEXT(answer, in_line))
        if (!answer->has_left || !answer->has_left(answer))
            return true;
    return false;
}

/* Under one lock, so that no newcomer joins a pending job that has been given up. */
static bool drop_if_unwanted(pending_job *self)
{
    mg_engine *engine = self->engine;
    pthread_mutex_lock(&engine->pending_lock);
    bool dropped = !is_wanted(self);
    if (dropped)
        mg_table_remove(&engine->pending, &self->item);
    pthread_mutex_unlock(&engine->pending_lock);
    return dropped;
}

/* Afterwards the pending job is out of the table, so its list of waiters is final. */
static mg_status make_or_refuse(pending_job *self, mg_time waited, mg_workspace *workspace, mg_entry **reply,
                                mg_error *error)
{
    mg_engine *engine = self->engine;
    if (waited > engine->options.abandon_after && drop_if_unwanted(self)) {
        engine->abandoned++;
        return mg_fail(error, MG_BUSY,
                       "the client closed its side of the connection while it waited; try again");
    }
    mg_status status = MG_BUSY;
    if (waited <= engine->options.queue_timeout) {
        status = make_reply(self, workspace, reply, error);
    } else {
        engine->queue_expired++;
        mg_error_set(error, "the request waited too long for a thread; try again");
    }
    pthread_mutex_lock(&engine->pending_lock);
    mg_table_remove(&engine->pending, &self->item);
    pthread_mutex_unlock(&engine->pending_lock);
    return status;
}

static void run_pending(void *context, mg_workspace *workspace)
{
    pending_job *self = context;
    mg_engine *engine = self->engine;
    mg_time began = mg_now();
    mg_entry *reply = NULL;
    mg_error error;
    mg_status status = make_or_refuse(self, began - self->queued_at, workspace, &reply, &error);
    mg_time worked = mg_now() - began;
    mg_job_close(self->job);

    for (mg_answer *answer = STAILQ_FIRST(&self->waiters), *next; answer; answer = next) {
        next = STAILQ_NEXT(answer, in_line);
        answer->waited = began - self->queued_at;
        answer->worked = worked;
        answer->status = status;
        if (status == MG_OK)
            hand_over(engine, reply, answer);
        else
            *answer->error = error;
        answer->ready(answer);
    }
    mg_entry_release(reply);
    free(self);
}

/* With pending_lock held. On success the pending job owns the job. */
static mg_status enqueue(mg_engine *engine, mg_job *job, mg_key key, mg_answer *answer)
{
    pending_job *self = malloc(sizeof *self);
    if (!self)
        return mg_no_memory(answer->error);
    *self = (pending_job){.item.key = key,
                          .task = {.run = run_pending, .context = self},
                          .engine = engine,
                          .job = job,
                          .queued_at = mg_now()};
    STAILQ_INIT(&self->waiters);
    STAILQ_INSERT_TAIL(&self->waiters, answer, in_line);
    uint64_t cost = mg_job_describe(job)->cost;
    self->task.due = self->queued_at + (mg_time)cost * YIELD_FACTOR * MG_MICROSECOND;
    mg_lane lane = cost >= MG_SLOW_COST ? MG_LANE_SLOW : MG_LANE_QUICK;
    if (!mg_pool_submit(engine->lanes[lane], &self->task)) {
        free(self);
        engine->queue_full++;
        return mg_fail(answer->error, MG_BUSY, "the queue is full; try again");
    }
    mg_table_add(&engine->pending, &self->item);
    return MG_OK;
}

static mg_status open_job(mg_engine *engine, const mg_request *request, mg_job **job, mg_error *error)
{
    pthread_mutex_lock(&engine->catalog_lock);
    mg_catalog *catalog = mg_catalog_hold(engine->catalog);
    pthread_mutex_unlock(&engine->catalog_lock);
    mg_status status = mg_job_open(catalog, request, job, error);
    mg_catalog_release(catalog);
    return status;
}

static void answer_from_cache(mg_engine *engine, mg_entry *reply, mg_answer *answer)
{
    answer->outcome = MG_CACHE_HIT;
    hand_over(engine, reply, answer);
    mg_entry_release(reply);
}

/* Takes over the job. True if the answer is filled in now. */
static bool answer_miss(mg_engine *engine, mg_job *job, mg_key key, mg_answer *answer)
{
    pthread_mutex_lock(&engine->pending_lock);
    pending_job *other = (pending_job *)mg_table_find(&engine->pending, key);
    mg_entry *finished = other ? NULL : mg_cache_find(engine->cache, key); /* Since the first look. */
    bool queued = false;
    if (other) {
        answer->outcome = MG_CACHE_SHARED;
        STAILQ_INSERT_TAIL(&other->waiters, answer, in_line);
    } else if (!finished) {
        answer->outcome = MG_CACHE_MISS;
        answer->status = enqueue(engine, job, key, answer);
        queued = answer->status == MG_OK;
    }
    pthread_mutex_unlock(&engine->pending_lock);

    if (finished)
        answer_from_cache(engine, finished, answer);
    if (!queued)
        mg_job_close(job);
    return !queued && !other;
}

static void note_facts(const mg_job_facts *facts, mg_answer *answer)
{
    answer->pinned = facts->pinned;
    answer->negotiated = facts->negotiated;
}

bool mg_engine_ask(mg_engine *engine, const mg_request *request, mg_answer *answer)
{
    answer->reply = NULL;
    answer->status = MG_OK;
    /* The number is read before the catalog, so an alias may be newer than its number, but never older. */
    mg_alias alias;
    mg_alias_of(&alias, engine->cache, request, engine->catalog_number);
    mg_job_facts remembered;
    mg_entry *reply = mg_alias_follow(&alias, engine->cache, &remembered);
    if (reply) {
        note_facts(&remembered, answer);
        answer_from_cache(engine, reply, answer);
        return true;
    }

    mg_job *job = NULL;
    answer->status = open_job(engine, request, &job, answer->error);
    if (answer->status != MG_OK)
        return true;
    const mg_job_facts *facts = mg_job_describe(job);
    note_facts(facts, answer);
    mg_key key = mg_cache_key(engine->cache, MG_KEY_REPLY, facts->key, facts->key_size);
    reply = mg_cache_find(engine->cache, key);
    if (!reply)
        return answer_miss(engine, job, key, answer);
    mg_alias_keep(&alias, engine->cache, facts);
    mg_job_close(job);
    answer_from_cache(engine, reply, answer);
    return true;
}

void mg_engine_finish(mg_engine *engine, mg_answer *answer)
{
    if (answer->reply)
        mg_transit_drop_reader(&engine->transit, answer->reply);
    answer->reply = NULL;
}

void mg_engine_use(mg_engine *engine, mg_catalog *catalog)
{
    pthread_mutex_lock(&engine->catalog_lock);
    mg_catalog *old = engine->catalog;
    engine->catalog = mg_catalog_hold(catalog);
    engine->catalog_number++;
    pthread_mutex_unlock(&engine->catalog_lock);
    mg_catalog_release(old);
}

static mg_status open_parts(mg_engine *engine, mg_error *error)
{
    const mg_engine_options *options = &engine->options;
    engine->cache = mg_cache_open(options->cache_bytes);
    if (!engine->cache || !mg_table_open(&engine->pending, options->queue_limit))
        return mg_no_memory(error);
    mg_pool_options quick = {"mapgen-quick", options->threads, options->queue_limit, 0};
    mg_pool_options slow = {"mapgen-slow", options->threads,
                            MG_MAX(options->queue_limit / SLOW_QUEUE_SHARE, 1), SLOW_NICENESS};
    MG_TRY(mg_pool_open(&quick, &engine->lanes[MG_LANE_QUICK], error));
    return mg_pool_open(&slow, &engine->lanes[MG_LANE_SLOW], error);
}

mg_status mg_engine_open(const mg_engine_options *options, mg_catalog *catalog, mg_engine **opened,
                         mg_error *error)
{
    mg_engine *engine = malloc(sizeof *engine);
    if (!engine)
        return mg_no_memory(error);
    *engine = (mg_engine){
        .options = *options,
        .transit.budget = (int64_t)options->transit_bytes,
        .catalog_lock = PTHREAD_MUTEX_INITIALIZER,
        .catalog = mg_catalog_hold(catalog),
        .pending_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    mg_status status = open_parts(engine, error);
    if (status == MG_OK)
        *opened = engine;
    else
        mg_engine_close(engine);
    return status;
}

void mg_engine_close(mg_engine *engine)
{
    if (!engine)
        return;
    for (mg_lane lane = 0; lane < MG_LANE_COUNT; lane++)
        mg_pool_close(engine->lanes[lane]);
    mg_table_close(&engine->pending);
    mg_cache_close(engine->cache);
    mg_catalog_release(engine->catalog);
    pthread_mutex_destroy(&engine->pending_lock);
    pthread_mutex_destroy(&engine->catalog_lock);
    free(engine);
}

mg_transit *mg_engine_transit(mg_engine *engine)
{
    return &engine->transit;
}

mg_engine_stats mg_engine_measure(mg_engine *engine)
{
    mg_engine_stats stats = {.cache = mg_cache_measure(engine->cache),
                             .queue_full = engine->queue_full,
                             .queue_expired = engine->queue_expired,
                             .abandoned = engine->abandoned};
    for (mg_lane lane = 0; lane < MG_LANE_COUNT; lane++)
        stats.lanes[lane] = mg_pool_measure(engine->lanes[lane]);
    return stats;
}
