/* Repeats a piece of work, and prints what each round cost as JSON for bench/run.py to sum up. */
#pragma once

#include "base/status.h"

#include <stddef.h>
#include <stdint.h>

enum { MAX_ROUNDS = 2000 };

/* Does one round and returns the size of what it made. Rounds count from 0, which is not timed. */
typedef size_t (*work_function)(void *context, int round);

void measure(work_function work, void *context, double seconds);

/* Another in every run. */
uint64_t fresh_seed(void);

_Noreturn void give_up(const char *format, ...) MG_PRINTF(1, 2);

/* Gives up on NULL. */
void *present(void *pointer);

/* For calls that take `&error`. */
#define MUST(call)                       \
    do {                                 \
        mg_error error;                  \
        if ((call) != MG_OK)             \
            give_up("%s", error.detail); \
    } while (0)
