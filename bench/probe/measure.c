#include "measure.h"

#include <jansson.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>

enum { MIN_ROUNDS = 3, KIB = 1024 };

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

void *present(void *pointer)
{
    if (!pointer)
        give_up("out of memory");
    return pointer;
}

uint64_t fresh_seed(void)
{
    uint64_t seed = 0;
    if (getrandom(&seed, sizeof seed, 0) != sizeof seed)
        give_up("getrandom: %m");
    return seed;
}

static double now(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static long long status_bytes(const char *field)
{
    FILE *status = fopen("/proc/self/status", "r");
    if (!status)
        give_up("/proc/self/status: %m");
    long long bytes = 0;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, field, strlen(field)) == 0)
            bytes = strtoll(line + strlen(field), NULL, 10) * KIB;
    fclose(status);
    return bytes;
}

/* So that what setting up needed is not charged to the work. */
static void forget_peak_memory(void)
{
    malloc_trim(0);
    FILE *control = fopen("/proc/self/clear_refs", "w");
    if (!control || fputs("5", control) < 0 || fclose(control) != 0)
        give_up("/proc/self/clear_refs: %m");
}

void measure(work_function work, void *context, double seconds)
{
    struct {
        double wall, cpu;
        size_t size;
    } costs[MAX_ROUNDS] = {0};

    forget_peak_memory();
    long long memory_before = status_bytes("RssAnon:");
    work(context, 0);
    int rounds = 0;
    for (double end = now(CLOCK_MONOTONIC) + seconds;
         rounds < MIN_ROUNDS || (rounds < MAX_ROUNDS && now(CLOCK_MONOTONIC) < end); rounds++) {
        double cpu = now(CLOCK_THREAD_CPUTIME_ID);
        double wall = now(CLOCK_MONOTONIC);
        costs[rounds].size = work(context, rounds + 1);
        costs[rounds].wall = now(CLOCK_MONOTONIC) - wall;
        costs[rounds].cpu = now(CLOCK_THREAD_CPUTIME_ID) - cpu;
    }
    long long memory = status_bytes("VmHWM:") - status_bytes("RssFile:") - memory_before;

    json_t *list = json_array();
    for (int i = 0; i < rounds; i++)
        json_array_append_new(list,
                              json_pack("[f,f,I]", costs[i].wall, costs[i].cpu, (json_int_t)costs[i].size));
    json_t *report = present(json_pack("{s:o,s:I}", "rounds", list, "memory", memory));
    json_dumpf(report, stdout, JSON_COMPACT);
    json_decref(report);
}
