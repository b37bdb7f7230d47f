/* A thread that ticks while there is work about, and sleeps otherwise. Safe from any thread. */
#pragma once

#include "base/status.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    /* The caller's. */
    void *context;
    bool (*tick)(void *context);            /* Every few milliseconds. True if work is under way. */
    void (*tidy)(void *context, bool idle); /* Every few seconds, and before it sleeps. */

    pthread_t thread;
    sem_t alarm;
    atomic_bool roused, asleep, stopping;
    bool started;
} mg_watchdog;

MG_MUST_USE mg_status mg_watchdog_start(mg_watchdog *watchdog, mg_error *error);
/* Takes one that never started, too. */
void mg_watchdog_stop(mg_watchdog *watchdog);

/* Says that work has come. It costs nearly nothing unless the watchdog sleeps. */
void mg_watchdog_rouse(mg_watchdog *watchdog);
