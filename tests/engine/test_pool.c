#include "engine/pool.h"
#include "support/test.h"

#include <semaphore.h>
#include <string.h>

static sem_t started, may_finish;
static char order[8];

static void block(void *unused, mg_worker *worker)
{
    (void)unused, (void)worker;
    sem_post(&started);
    sem_wait(&may_finish);
}

static void note(void *name, mg_worker *worker)
{
    (void)worker;
    order[strlen(order)] = *(char *)name;
}

START_TEST(a_full_queue_refuses_and_the_rest_runs_by_due_time)
{
    mg_error error;
    mg_pool *pool = NULL;
    sem_init(&started, 0, 0);
    sem_init(&may_finish, 0, 0);
    ASSERT_OK(mg_pool_open(&(mg_pool_options){"test", 1, 4, 0, 0}, &pool, &error));
    mg_task blocker = {.run = block};
    ck_assert(mg_pool_submit(pool, &blocker));
    sem_wait(&started);

    char names[] = "abcde";
    const int64_t dues[] = {5, 9, 5, 1, 0};
    mg_task tasks[5];
    for (int i = 0; i < 5; i++) {
        tasks[i] = (mg_task){.due = dues[i], .run = note, .context = &names[i]};
        ck_assert_int_eq(mg_pool_submit(pool, &tasks[i]), i < 4);
    }
    ck_assert_uint_eq(mg_pool_measure(pool).queued, 4);
    ck_assert_uint_eq(mg_pool_measure(pool).running, 1);
    sem_post(&may_finish);
    mg_pool_close(pool);
    ck_assert_str_eq(order, "dacb");
}
END_TEST

static atomic_bool over;
static atomic_int interrupted;

static void spin(void *unused, mg_worker *worker)
{
    (void)unused;
    const atomic_bool *interrupt = mg_worker_interrupt(worker);
    while (!over && !*interrupt)
        continue;
    interrupted += *interrupt;
}

static void announce(void *unused, mg_worker *worker)
{
    (void)unused, (void)worker;
    sem_post(&started);
}

START_TEST(a_task_that_overruns_holds_up_no_other)
{
    mg_error error;
    mg_pool *pool = NULL;
    sem_init(&started, 0, 0);
    ASSERT_OK(mg_pool_open(&(mg_pool_options){"test", 1, 8, 0, MG_MILLISECOND}, &pool, &error));
    mg_task tasks[] = {{.run = spin}, {.run = spin}, {.run = spin}, {.run = announce}};
    for (int i = 0; i < 4; i++)
        ck_assert(mg_pool_submit(pool, &tasks[i]));
    while (mg_pool_measure(pool).overruns < 3) {
        mg_pool_demote_overruns(pool);
        nanosleep(&(struct timespec){.tv_nsec = MG_MILLISECOND}, NULL);
    }
    sem_wait(&started);
    over = true;
    mg_pool_close(pool);
    ck_assert_msg(interrupted == 2, "the first may finish, and those that would pile up are interrupted");
}
END_TEST

static void spin_untimed(void *is_spare, mg_worker *worker)
{
    block(NULL, worker);
    *(bool *)is_spare = mg_worker_stop_timing(worker);
    sem_post(&started);
    while (!over)
        continue;
}

/* Runs that task, with perhaps another behind it. */
static bool is_spare_after_a_task(int niceness, bool another_waits)
{
    mg_error error;
    mg_pool *pool = NULL;
    bool is_spare = false;
    over = false;
    sem_init(&started, 0, 0);
    sem_init(&may_finish, 0, 0);
    ASSERT_OK(mg_pool_open(&(mg_pool_options){"test", 1, 8, niceness, 1}, &pool, &error));
    mg_task first = {.run = spin_untimed, .context = &is_spare}, second = {.run = announce};
    ck_assert(mg_pool_submit(pool, &first));
    sem_wait(&started);
    ck_assert(!another_waits || mg_pool_submit(pool, &second));
    sem_post(&may_finish);
    sem_wait(&started);
    for (int look = 0; look < 3; look++) {
        mg_pool_demote_overruns(pool);
        nanosleep(&(struct timespec){.tv_nsec = MG_MILLISECOND}, NULL);
    }
    mg_pool_stats stats = mg_pool_measure(pool);
    over = true;
    mg_pool_close(pool);
    ck_assert_uint_eq(stats.overruns, 0);
    return is_spare;
}

START_TEST(an_untimed_task_cannot_overrun_and_its_thread_is_spare_only_if_idle_at_full_priority)
{
    ck_assert(is_spare_after_a_task(0, false));
    ck_assert(!is_spare_after_a_task(0, true));
    ck_assert(!is_spare_after_a_task(3, false));
}
END_TEST

TEST_MAIN(a_full_queue_refuses_and_the_rest_runs_by_due_time, a_task_that_overruns_holds_up_no_other,
          an_untimed_task_cannot_overrun_and_its_thread_is_spare_only_if_idle_at_full_priority)
