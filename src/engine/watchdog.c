#include "engine/watchdog.h"

#include "engine/clock.h"

#include <string.h>

#define TICK (10 * MG_MILLISECOND)
enum { TICKS_PER_TIDY = 200 };

/* True if work came, or was under way, at any time. */
static bool tick_for_a_while(mg_watchdog *watchdog)
{
    bool busy = false;
    watchdog->roused = false;
    for (int i = 0; i < TICKS_PER_TIDY && !watchdog->stopping; i++) {
        struct timespec until = mg_calendar_time_in(TICK);
        sem_timedwait(&watchdog->alarm, &until);
        busy |= watchdog->tick(watchdog->context);
    }
    return busy || watchdog->roused;
}

static void *watch(void *argument)
{
    mg_watchdog *watchdog = argument;
    pthread_setname_np(pthread_self(), "mapgen-watchdog");
    while (!watchdog->stopping) {
        bool idle = !tick_for_a_while(watchdog);
        watchdog->tidy(watchdog->context, idle);
        watchdog->asleep = idle;
        if (idle && !watchdog->roused && !watchdog->stopping)
            sem_wait(&watchdog->alarm);
        watchdog->asleep = false;
    }
    return NULL;
}

mg_status mg_watchdog_start(mg_watchdog *watchdog, mg_error *error)
{
    sem_init(&watchdog->alarm, 0, 0);
    int fault = pthread_create(&watchdog->thread, NULL, watch, watchdog);
    watchdog->started = !fault;
    return fault ? mg_fail(error, MG_SYSTEM, "cannot start a thread: %s", strerror(fault)) : MG_OK;
}

void mg_watchdog_stop(mg_watchdog *watchdog)
{
    if (!watchdog->started)
        return;
    watchdog->stopping = true;
    sem_post(&watchdog->alarm);
    pthread_join(watchdog->thread, NULL);
    sem_destroy(&watchdog->alarm);
}

void mg_watchdog_rouse(mg_watchdog *watchdog)
{
    if (!watchdog->roused && !atomic_exchange(&watchdog->roused, true) && watchdog->asleep)
        sem_post(&watchdog->alarm);
}
