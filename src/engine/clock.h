#pragma once

#include <stdint.h>
#include <time.h>

/* Nanoseconds. */
typedef int64_t mg_time;

#define MG_MICROSECOND INT64_C(1000)
#define MG_MILLISECOND INT64_C(1000000)
#define MG_SECOND INT64_C(1000000000)

/* Since some fixed moment; it never goes back. */
static inline mg_time mg_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * MG_SECOND + now.tv_nsec;
}

/* A deadline, as condition variables and semaphores take it. */
static inline struct timespec mg_calendar_time_in(mg_time delay)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    mg_time nanoseconds = now.tv_nsec + delay;
    return (struct timespec){now.tv_sec + nanoseconds / MG_SECOND, nanoseconds % MG_SECOND};
}
