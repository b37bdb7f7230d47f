#include "engine/engine.h"
#include "support/test.h"

#include <semaphore.h>

#define HUGE_AREA "/area.bin?x=0&y=0&width=2048&height=2048"

typedef struct {
    mg_answer answer;
    mg_error error;
    sem_t answered;
    sem_t *gate; /* If set, the worker waits here after answering, which keeps its lane busy. */
    bool left;
} client;

static bool has_left(const mg_answer *answer)
{
    return ((const client *)answer)->left;
}

static void on_ready(mg_answer *answer, bool spare_thread)
{
    (void)spare_thread;
    client *self = (client *)answer;
    sem_t *gate = self->gate;
    sem_post(&self->answered);
    if (gate)
        sem_wait(gate);
}

/* True if it was answered at once. */
static bool ask(mg_engine *engine, client *self, const char *target)
{
    self->answer = (mg_answer){.ready = on_ready, .has_left = has_left, .error = &self->error};
    sem_init(&self->answered, 0, 0);
    return mg_engine_ask(engine, &(mg_request){.target = target}, &self->answer);
}

static sem_t gate;

static void occupy_lane(mg_engine *engine, const char *target)
{
    static client blocker = {.gate = &gate};
    sem_init(&gate, 0, 0);
    ck_assert(!ask(engine, &blocker, target));
    sem_wait(&blocker.answered);
    mg_engine_finish(engine, &blocker.answer);
}

static mg_engine *open_engine(size_t cache_bytes, mg_time queue_timeout)
{
    mg_error error;
    mg_catalog *catalog = NULL;
    mg_engine *engine = NULL;
    mg_engine_options options = {{1, 1, queue_timeout, false}, 512 << 20, cache_bytes, 64 << 20, -1};
    ASSERT_OK(mg_catalog_open(&(mg_catalog_options){0}, &catalog, &error));
    ASSERT_OK(mg_engine_open(&options, catalog, &engine, &error));
    mg_catalog_release(catalog);
    return engine;
}

#define PATIENT (3600 * MG_SECOND)

START_TEST(identical_misses_are_made_once_and_take_one_place_in_the_queue)
{
    enum { COUNT = 20 };
    mg_engine *engine = open_engine(0, PATIENT);
    occupy_lane(engine, "/chunk/9/9");
    client clients[COUNT] = {0};
    for (int i = 0; i < COUNT; i++)
        ck_assert(!ask(engine, &clients[i], i % 2 ? "/chunk/1/2?seed=3" : "/chunk/1.0/2.json?SEED=3&_=1"));
    client refused = {0};
    ck_assert(ask(engine, &refused, "/chunk/1/3"));
    ck_assert_int_eq(refused.answer.status, MG_BUSY);

    sem_post(&gate);
    for (int i = 0; i < COUNT; i++) {
        sem_wait(&clients[i].answered);
        ck_assert_int_eq(clients[i].answer.status, MG_OK);
        ck_assert_int_eq(clients[i].answer.outcome, i ? MG_CACHE_SHARED : MG_CACHE_MISS);
        ck_assert_ptr_eq(clients[i].answer.reply, clients[0].answer.reply);
    }
    for (int i = 0; i < COUNT; i++)
        mg_engine_finish(engine, &clients[i].answer);
    ck_assert_int_eq(mg_engine_transit(engine)->small_bytes, 0);
    mg_engine_close(engine);
}
END_TEST

START_TEST(a_hit_needs_no_worker)
{
    mg_engine *engine = open_engine(16 << 20, PATIENT);
    occupy_lane(engine, "/chunk/9/9");
    client again = {0};
    ck_assert(ask(engine, &again, "/chunk/9/9?seed=0"));
    ck_assert_int_eq(again.answer.status, MG_OK);
    ck_assert_int_eq(again.answer.outcome, MG_CACHE_HIT);
    mg_engine_finish(engine, &again.answer);
    sem_post(&gate);
    mg_engine_close(engine);
}
END_TEST

START_TEST(a_small_job_runs_while_huge_ones_fill_their_lane)
{
    mg_engine *engine = open_engine(0, PATIENT);
    occupy_lane(engine, HUGE_AREA);
    client huge = {0};
    client refused = {0};
    client small = {0};
    ck_assert(!ask(engine, &huge, HUGE_AREA "&seed=1"));
    ck_assert(ask(engine, &refused, HUGE_AREA "&seed=2"));
    ck_assert_int_eq(refused.answer.status, MG_BUSY);
    ck_assert(!ask(engine, &small, "/chunk/0/0"));
    sem_wait(&small.answered);
    ck_assert_int_eq(small.answer.status, MG_OK);

    sem_post(&gate);
    sem_wait(&huge.answered);
    mg_engine_finish(engine, &small.answer);
    mg_engine_finish(engine, &huge.answer);
    mg_engine_close(engine);
}
END_TEST

START_TEST(a_job_that_waited_too_long_is_refused)
{
    mg_engine *engine = open_engine(0, -1);
    client late = {0};
    ck_assert(!ask(engine, &late, "/chunk/0/0"));
    sem_wait(&late.answered);
    ck_assert_int_eq(late.answer.status, MG_BUSY);
    ck_assert_uint_eq(mg_engine_measure(engine).lanes.queue_expired, 1);
    mg_engine_close(engine);
}
END_TEST

START_TEST(a_job_is_dropped_only_if_all_have_left)
{
    mg_engine *engine = open_engine(0, PATIENT);
    for (int stayers = 0; stayers <= 1; stayers++) {
        client clients[] = {{.left = true}, {.left = !stayers}};
        occupy_lane(engine, "/chunk/9/9");
        ck_assert(!ask(engine, &clients[0], "/chunk/0/0") && !ask(engine, &clients[1], "/chunk/0/0"));
        sem_post(&gate);
        for (int i = 0; i < 2; i++) {
            sem_wait(&clients[i].answered);
            ck_assert_int_eq(clients[i].answer.status, stayers ? MG_OK : MG_BUSY);
            mg_engine_finish(engine, &clients[i].answer);
        }
        ck_assert_uint_eq(mg_engine_measure(engine).abandoned, 1);
    }
    mg_engine_close(engine);
}
END_TEST

START_TEST(a_job_is_not_credited_with_the_idle_workspaces_that_it_frees)
{
    mg_budget *budget = mg_budget_open(128 << 20, NULL, NULL);
    mg_admission admission;
    mg_spares spares;
    mg_admission_open(&admission, budget, PATIENT);
    mg_spares_open(&spares, &admission, MG_ZONE_GENERAL);
    mg_workspace *idle = mg_spares_take(&spares);
    mg_workspace *busy = mg_spares_take(&spares);
    mg_meter_use(&idle->share.meter);
    ck_assert_ptr_nonnull(mg_buffer_reserve(&idle->output, MG_MEGABYTE));
    mg_meter_use(NULL);
    mg_spares_return(&spares, idle);

    mg_meter_use(&busy->share.meter);
    ck_assert_ptr_nonnull(mg_buffer_reserve(&busy->output, MG_MEGABYTE));
    ck_assert_uint_ge(mg_spares_drop(&spares, 0), MG_MEGABYTE);
    ck_assert_uint_eq(busy->share.meter.used, busy->output.capacity);
    mg_meter_use(NULL);
    mg_spares_return(&spares, busy);
    mg_spares_close(&spares);
    mg_admission_close(&admission);
    mg_budget_close(budget);
}
END_TEST

TEST_MAIN(a_job_is_not_credited_with_the_idle_workspaces_that_it_frees,
          a_job_is_dropped_only_if_all_have_left,
          identical_misses_are_made_once_and_take_one_place_in_the_queue, a_hit_needs_no_worker,
          a_small_job_runs_while_huge_ones_fill_their_lane, a_job_that_waited_too_long_is_refused)
