/* Locks are taken in this order: pending_lock, then the cache's or a pool's. */
#include "engine/engine.h"

#include "base/numbers.h"
#include "engine/url_alias.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    STACK_BYTES = 96 << 10, /* What a thread touches of its stack. */
    CACHE_BYTES_PER_TABLE_BYTE = 128,
    LEAST_GENERAL_ZONE = 8 * MG_MEGABYTE,
};

#define UNREADY_TIME (2 * MG_SECOND)

struct mg_engine {
    mg_engine_options options;
    mg_budget *budget;
    mg_cache *cache;
    mg_lanes *lanes;
    mg_transit transit;
    _Atomic uint64_t abandoned;

    pthread_mutex_t catalog_lock;
    mg_catalog *catalog;
    _Atomic uint64_t catalog_number; /* Counts catalogs. */

    pthread_mutex_t pending_lock;
    mg_table pending;
};

/* A job that is queued or running, and all who wait for it. */
typedef struct {
    mg_table_item item; /* Its key belongs to the job. */
    mg_run run;
    mg_engine *engine;
    mg_job *job;
    bool in_table;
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

static pending_job *pending_of(mg_run *run)
{
    return (pending_job *)((char *)run - offsetof(pending_job, run));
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
static bool give_up_if_unwanted(mg_run *run, mg_time waited)
{
    pending_job *self = pending_of(run);
    mg_engine *engine = self->engine;
    if (waited <= engine->options.abandon_after)
        return false;
    pthread_mutex_lock(&engine->pending_lock);
    self->in_table = is_wanted(self);
    if (!self->in_table)
        mg_table_remove(&engine->pending, &self->item);
    pthread_mutex_unlock(&engine->pending_lock);
    engine->abandoned += !self->in_table;
    return !self->in_table;
}

/* Once it is out of the table, its list of waiters is final. */
static void withdraw(pending_job *self)
{
    pthread_mutex_lock(&self->engine->pending_lock);
    if (self->in_table)
        mg_table_remove(&self->engine->pending, &self->item);
    self->in_table = false;
    pthread_mutex_unlock(&self->engine->pending_lock);
}

/* Frees the pending job. */
static void answer_waiters(mg_run *run, mg_status status, mg_entry *reply, const mg_error *error,
                           bool spare_thread)
{
    pending_job *self = pending_of(run);
    mg_time worked = mg_now() - run->began_at;
    withdraw(self);
    mg_job_close(self->job);

    for (mg_answer *answer = STAILQ_FIRST(&self->waiters), *next; answer; answer = next) {
        next = STAILQ_NEXT(answer, in_line);
        answer->waited = run->began_at - run->submitted_at;
        answer->worked = worked;
        answer->status = status;
        if (status == MG_OK)
            hand_over(self->engine, reply, answer);
        else
            *answer->error = *error;
        answer->ready(answer, spare_thread && !next);
    }
    mg_entry_release(reply);
    free(self);
}

/* With pending_lock held. The pending job owns the job; NULL if memory runs out. */
static pending_job *add_pending(mg_engine *engine, mg_job *job, mg_key key, mg_answer *answer)
{
    pending_job *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self =
        (pending_job){.item.key = key,
                      .run = {.job = job, .key = key, .give_up = give_up_if_unwanted, .done = answer_waiters},
                      .engine = engine,
                      .job = job,
                      .in_table = true};
    STAILQ_INIT(&self->waiters);
    STAILQ_INSERT_TAIL(&self->waiters, answer, in_line);
    mg_table_add(&engine->pending, &self->item);
    return self;
}

/* Without pending_lock, which the worker that this wakes may want at once. If the job is refused, so is
 * anyone who has joined it meanwhile. */
static bool submit(pending_job *self, mg_answer *answer)
{
    mg_error error;
    mg_status status = mg_lanes_submit(self->engine->lanes, &self->run, &error);
    if (status == MG_OK)
        return true;
    withdraw(self);
    STAILQ_REMOVE_HEAD(&self->waiters, in_line);
    answer->status = status;
    *answer->error = error;
    answer_waiters(&self->run, status, NULL, &error, false);
    return false;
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
    answer->outcome = other ? MG_CACHE_SHARED : MG_CACHE_MISS;
    if (other)
        STAILQ_INSERT_TAIL(&other->waiters, answer, in_line);
    pending_job *added = other || finished ? NULL : add_pending(engine, job, key, answer);
    pthread_mutex_unlock(&engine->pending_lock);

    if (added)
        return !submit(added, answer);
    mg_job_close(job);
    if (finished)
        answer_from_cache(engine, finished, answer);
    else if (!other)
        answer->status = mg_no_memory(answer->error);
    return !other;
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

/* Tells the budget of what is neither a job's nor a client's. */
static mg_status set_aside(mg_engine *engine, const mg_catalog *catalog, mg_error *error)
{
    const mg_engine_options *options = &engine->options;
    size_t bytes = mg_catalog_size(catalog) + options->cache_bytes / CACHE_BYTES_PER_TABLE_BYTE +
                   (size_t)options->lanes.threads * MG_LANE_COUNT * STACK_BYTES;
    mg_budget_set_aside(engine->budget, bytes);
    if (mg_budget_largest(engine->budget) >= LEAST_GENERAL_ZONE)
        return MG_OK;
    return mg_fail(error, MG_NO_MEMORY,
                   "%d MB of memory is too little when the packs and threads take %d MB; raise --memory-mb",
                   (int)(options->memory_bytes / MG_MEGABYTE), (int)(bytes / MG_MEGABYTE) + 1);
}

typedef struct {
    mg_engine *engine;
    mg_catalog_loader *load;
    void *context;
} reloading;

static void give_back_catalog(void *budget, size_t bytes)
{
    mg_budget_give(budget, MG_ZONE_GENERAL, bytes);
}

static mg_status load_and_use(void *context, mg_error *error)
{
    const reloading *self = context;
    mg_engine *engine = self->engine;
    mg_catalog *old = engine->catalog;
    mg_catalog *fresh = NULL;
    MG_TRY(self->load(self->context, old, &fresh, error));
    if (set_aside(engine, fresh, error) != MG_OK) {
        mg_error unused;
        set_aside(engine, old, &unused);
        mg_catalog_release(fresh);
        return MG_NO_MEMORY;
    }
    mg_budget_charge(engine->budget, MG_ZONE_GENERAL,
                     mg_catalog_retire(old, give_back_catalog, engine->budget));
    pthread_mutex_lock(&engine->catalog_lock);
    engine->catalog = fresh;
    engine->catalog_number++;
    pthread_mutex_unlock(&engine->catalog_lock);
    mg_catalog_release(old);
    return MG_OK;
}

mg_status mg_engine_reload(mg_engine *engine, mg_catalog_loader *load, void *context, mg_error *error)
{
    return mg_lanes_meter(engine->lanes, load_and_use, &(reloading){engine, load, context}, error);
}

/* An mg_reclaim. Large idle workspaces go first, then the cache, and then the small ones, which are in use
 * again soonest. */
static bool reclaim(void *context, size_t needed, size_t wanted)
{
    mg_engine *engine = context;
    if (mg_cache_measure(engine->cache).charged + mg_lanes_spare_bytes(engine->lanes) < needed)
        return false;
    size_t freed = mg_lanes_drop_spares(engine->lanes, MG_LARGE_WORKSPACE);
    if (freed < needed)
        freed += mg_cache_shed(engine->cache, wanted - freed);
    if (freed < needed)
        freed += mg_lanes_drop_spares(engine->lanes, 0);
    return freed > 0;
}

static mg_status open_parts(mg_engine *engine, mg_error *error)
{
    mg_engine_options *options = &engine->options;
    options->cache_bytes = MG_MIN(options->cache_bytes, options->memory_bytes);
    engine->transit.budget = engine->budget = mg_budget_open(options->memory_bytes, reclaim, engine);
    engine->cache = mg_cache_open(options->cache_bytes, engine->budget);
    if (!engine->budget || !engine->cache || !mg_table_open(&engine->pending, options->lanes.queue_limit))
        return mg_no_memory(error);
    MG_TRY(set_aside(engine, engine->catalog, error));
    return mg_lanes_open(&options->lanes, engine->budget, engine->cache, &engine->lanes, error);
}

mg_status mg_engine_open(const mg_engine_options *options, mg_catalog *catalog, mg_engine **opened,
                         mg_error *error)
{
    mg_engine *engine = malloc(sizeof *engine);
    if (!engine)
        return mg_no_memory(error);
    *engine = (mg_engine){
        .options = *options,
        .transit.limit = (int64_t)options->transit_bytes,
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
    mg_lanes_close(engine->lanes);
    mg_table_close(&engine->pending);
    mg_cache_close(engine->cache);
    mg_budget_close(engine->budget);
    mg_catalog_release(engine->catalog);
    pthread_mutex_destroy(&engine->pending_lock);
    pthread_mutex_destroy(&engine->catalog_lock);
    free(engine);
}

mg_transit *mg_engine_transit(mg_engine *engine)
{
    return &engine->transit;
}

uint64_t mg_engine_shortages(mg_engine *engine)
{
    return engine->transit.refusals + mg_lanes_shortages(engine->lanes);
}

bool mg_engine_is_ready(mg_engine *engine)
{
    mg_time job = mg_lanes_measure(engine->lanes).refused_ordinary_at;
    mg_time transfer = engine->transit.refused_small_at;
    return !(job || transfer) || mg_now() - MG_MAX(job, transfer) > UNREADY_TIME;
}

mg_engine_stats mg_engine_measure(mg_engine *engine)
{
    return (mg_engine_stats){mg_cache_measure(engine->cache), mg_budget_measure(engine->budget),
                             mg_lanes_measure(engine->lanes), engine->abandoned};
}
