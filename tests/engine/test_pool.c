#include "engine/pool.h"
#include "support/test.h"

#include <semaphore.h>
#include <string.h>

static sem_t started, may_finish;
static char order[8];

static void block(void *unused, mg_workspace *workspace)
{
    (void)unused;
    mg_buffer_text(&workspace->output, "left over");
    sem_post(&started);
    sem_wait(&may_finish);
}

static void note(void *name, mg_workspace *workspace)
{
    EXPECT(workspace->output.size == 0, "the workspace was not emptied");
    order[strlen(order)] = *(char *)name;
}

START_TEST(a_full_queue_refuses_and_the_rest_runs_by_due_time)
{
    mg_error error;
    mg_pool *pool = NULL;
    sem_init(&started, 0, 0);
    sem_init(&may_finish, 0, 0);
    ASSERT_OK(mg_pool_open(&(mg_pool_options){"test", 1, 4, 0}, &pool, &error));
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

TEST_MAIN(a_full_queue_refuses_and_the_rest_runs_by_due_time)
