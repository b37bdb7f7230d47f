/* The daemon's one memory budget. Whatever keeps memory takes it from here first. Safe from any thread.
 *
 *   |<------------------------------------------ limit ------------------------------------------->|
 *   | program, packs | general: cache, large jobs, large bodies | small transfers |    small jobs   |
 *
 * A use may spread to its left, where the cache gives way, but never to its right. So small requests always
 * have room. Freed memory still counts until the heap has been trimmed, since until then it is resident. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MG_MEGABYTE = 1 << 20,
    MG_SMALL_JOB_BYTES = 20 * MG_MEGABYTE,
    MG_SMALL_REPLY_BYTES = 256 << 10,
};

typedef enum {
    MG_ZONE_GENERAL,
    MG_ZONE_SMALL_TRANSFERS, /* Connections, and the small bodies and replies on them. */
    MG_ZONE_SMALL_JOBS,
    MG_BUDGET_ZONES
} mg_budget_zone;

/* Frees at least `needed` bytes of what is kept only for speed, and `wanted` if it can. False, having freed
 * nothing, if there is not so much. */
typedef bool mg_reclaim(void *context, size_t needed, size_t wanted);

typedef struct mg_budget mg_budget;

/* NULL if memory runs out. `reclaim` may be NULL. */
mg_budget *mg_budget_open(size_t limit, mg_reclaim *reclaim, void *context);
void mg_budget_close(mg_budget *budget);

/* Sets aside memory that is never given back, in place of what was set aside before. */
void mg_budget_set_aside(mg_budget *budget, size_t bytes);
/* The most that the general zone could ever give. */
size_t mg_budget_largest(mg_budget *budget);

/* Never waits. Hold no lock of the cache, which may have to make room. */
bool mg_budget_take(mg_budget *budget, mg_budget_zone zone, size_t bytes);
void mg_budget_give(mg_budget *budget, mg_budget_zone zone, size_t bytes);
/* For memory that was freed by one who keeps its share, and will now allocate afresh. */
void mg_budget_count_freed(mg_budget *budget, size_t bytes);
/* As mg_budget_take, for memory that is already in use. */
void mg_budget_charge(mg_budget *budget, mg_budget_zone zone, size_t bytes);

/* Returns freed memory to the system, if there is much. */
void mg_budget_tidy(mg_budget *budget);

typedef struct {
    uint64_t limit, largest, used[MG_BUDGET_ZONES];
} mg_budget_stats;

mg_budget_stats mg_budget_measure(mg_budget *budget);
