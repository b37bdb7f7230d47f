#include "engine/budget.h"

#include "base/numbers.h"
#include "engine/heap.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    /* The code, the libraries and the top of the heap; and a part of the limit for the allocator's gaps. */
    PROGRAM_BYTES = 14 * MG_MEGABYTE,
    GAPS_PART = 32,
    /* The parts of the limit that are kept for small requests. */
    SMALL_JOBS_PART = 16,
    SMALL_TRANSFERS_PART = 32,
    /* Room is made in steps of this part of the limit, so that the heap is not trimmed for every request. */
    STEP_PART = 64,
    TIDY_BYTES = 8 * MG_MEGABYTE,
};

struct mg_budget {
    pthread_mutex_t lock;
    pthread_mutex_t trim_lock;
    size_t limit, set_aside;
    size_t used[MG_BUDGET_ZONES];
    size_t freed; /* Since the heap was last trimmed. */
    mg_reclaim *reclaim;
    void *context;
};

/* The most that this zone and those to its left may hold together. */
static size_t ceiling(const mg_budget *budget, mg_budget_zone zone)
{
    size_t kept = PROGRAM_BYTES + budget->limit / GAPS_PART + budget->set_aside;
    if (zone < MG_ZONE_SMALL_JOBS)
        kept += MG_MAX(budget->limit / SMALL_JOBS_PART, (size_t)MG_SMALL_JOB_BYTES);
    if (zone < MG_ZONE_SMALL_TRANSFERS)
        kept += budget->limit / SMALL_TRANSFERS_PART;
    return budget->limit - MG_MIN(kept, budget->limit);
}

/* How much must be given back before `bytes` more fit. With that at 0, `fits` says whether they do so even
 * without a trim. */
static size_t shortfall(const mg_budget *budget, mg_budget_zone zone, size_t bytes, bool *fits)
{
    size_t total = bytes;
    size_t lacking = 0;
    for (mg_budget_zone each = 0; each < MG_BUDGET_ZONES; each++) {
        total += budget->used[each];
        if (each >= zone && total > ceiling(budget, each))
            lacking = MG_MAX(lacking, total - ceiling(budget, each));
    }
    *fits = !lacking && total + budget->freed <= ceiling(budget, MG_ZONE_SMALL_JOBS);
    return lacking;
}

/* What is freed while it trims is left for the next time. */
static void trim(mg_budget *budget, size_t least)
{
    pthread_mutex_lock(&budget->trim_lock);
    pthread_mutex_lock(&budget->lock);
    size_t freed = budget->freed;
    pthread_mutex_unlock(&budget->lock);
    if (freed >= least) {
        mg_heap_trim();
        pthread_mutex_lock(&budget->lock);
        budget->freed -= freed;
        pthread_mutex_unlock(&budget->lock);
    }
    pthread_mutex_unlock(&budget->trim_lock);
}

bool mg_budget_take(mg_budget *budget, mg_budget_zone zone, size_t bytes)
{
    if (bytes > budget->limit)
        return false;
    for (;;) {
        bool fits = false;
        pthread_mutex_lock(&budget->lock);
        size_t lacking = shortfall(budget, zone, bytes, &fits);
        if (fits)
            budget->used[zone] += bytes;
        pthread_mutex_unlock(&budget->lock);
        if (fits)
            return true;
        if (!lacking)
            trim(budget, 1);
        else if (!budget->reclaim ||
                 !budget->reclaim(budget->context, lacking, lacking + budget->limit / STEP_PART))
            return false;
    }
}

void mg_budget_give(mg_budget *budget, mg_budget_zone zone, size_t bytes)
{
    pthread_mutex_lock(&budget->lock);
    budget->used[zone] -= bytes;
    budget->freed += bytes;
    pthread_mutex_unlock(&budget->lock);
}

void mg_budget_count_freed(mg_budget *budget, size_t bytes)
{
    if (!bytes)
        return;
    bool fits = false;
    pthread_mutex_lock(&budget->lock);
    budget->freed += bytes;
    shortfall(budget, MG_ZONE_SMALL_JOBS, 0, &fits);
    pthread_mutex_unlock(&budget->lock);
    if (!fits)
        trim(budget, 1);
}

void mg_budget_charge(mg_budget *budget, mg_budget_zone zone, size_t bytes)
{
    pthread_mutex_lock(&budget->lock);
    budget->used[zone] += bytes;
    pthread_mutex_unlock(&budget->lock);
}

void mg_budget_tidy(mg_budget *budget)
{
    trim(budget, TIDY_BYTES);
}

void mg_budget_set_aside(mg_budget *budget, size_t bytes)
{
    pthread_mutex_lock(&budget->lock);
    budget->set_aside = bytes;
    pthread_mutex_unlock(&budget->lock);
}

size_t mg_budget_largest(mg_budget *budget)
{
    return mg_budget_measure(budget).largest;
}

mg_budget_stats mg_budget_measure(mg_budget *budget)
{
    pthread_mutex_lock(&budget->lock);
    mg_budget_stats stats = {.limit = budget->limit, .largest = ceiling(budget, MG_ZONE_GENERAL)};
    for (mg_budget_zone zone = 0; zone < MG_BUDGET_ZONES; zone++)
        stats.used[zone] = budget->used[zone];
    pthread_mutex_unlock(&budget->lock);
    return stats;
}

mg_budget *mg_budget_open(size_t limit, mg_reclaim *reclaim, void *context)
{
    mg_budget *budget = malloc(sizeof *budget);
    if (budget)
        *budget = (mg_budget){.lock = PTHREAD_MUTEX_INITIALIZER,
                              .trim_lock = PTHREAD_MUTEX_INITIALIZER,
                              .limit = limit,
                              .reclaim = reclaim,
                              .context = context};
    return budget;
}

void mg_budget_close(mg_budget *budget)
{
    if (!budget)
        return;
    pthread_mutex_destroy(&budget->lock);
    pthread_mutex_destroy(&budget->trim_lock);
    free(budget);
}
