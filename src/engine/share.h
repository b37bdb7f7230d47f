/* A job's share of the budget. Nothing is estimated: the share grows as the job allocates.
 *
 * A job in the quick or medium lane begins in the zone for small jobs, and moves to the general zone if it
 * outgrows that. It never waits for the general zone; it stops instead, to be run again in the slow lane.
 *
 * A slow job waits for the memory that it lacks, and no new one is admitted meanwhile. If all of them wait,
 * the one that holds least stops and frees it, and queues to be admitted again. So the largest always ends.
 */
#pragma once

#include "base/meter.h"
#include "engine/budget.h"
#include "engine/clock.h"

#include <pthread.h>
#include <sys/queue.h>

typedef struct mg_share mg_share;

/* The slow jobs of one budget. */
typedef struct {
    mg_budget *budget;
    mg_time timeout; /* Of one wait. */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int running; /* Admitted, and not waiting. */
    TAILQ_HEAD(, mg_share) unadmitted, growing;
    _Atomic uint64_t waiting, shortages; /* The second rises for as long as any job waits. */
} mg_admission;

void mg_admission_open(mg_admission *admission, mg_budget *budget, mg_time timeout);
void mg_admission_close(mg_admission *admission);

/* Why a share could not grow. */
typedef enum {
    MG_SHARE_GRANTED,
    MG_SHARE_NOT_NOW,
    MG_SHARE_NEVER, /* It is more than the budget could ever give. */
    MG_SHARE_TIMED_OUT,
} mg_share_verdict;

struct mg_share {
    mg_meter meter; /* First. Its `allowed` is what the share holds. */
    mg_admission *admission;
    mg_budget_zone zone;
    bool admitted; /* As a slow job. */
    mg_share_verdict verdict;
    size_t wanted;       /* In all, when it was refused. */
    bool wanted_general; /* It was the general zone that refused. */
    TAILQ_ENTRY(mg_share) in_line;
};

/* Holds nothing. */
mg_share mg_share_make(mg_admission *admission, mg_budget_zone zone);

/* Admits a slow job, unless others wait for memory. */
bool mg_share_admit_now(mg_share *share);
/* Waits for its turn, and for `bytes`. The share must hold nothing. False if that takes too long. */
bool mg_share_admit(mg_share *share, size_t bytes);
/* Ends an admission, if there was one. */
void mg_share_leave(mg_share *share);

/* Waits until the share, which must hold nothing, has all that a small job may take. */
bool mg_share_fill_small(mg_share *share);

/* Moves what it holds to the general zone; false if there is none there. */
bool mg_share_make_general(mg_share *share);
/* Gives back what it holds beyond `bytes`, which is what its owner still has. */
void mg_share_shrink(mg_share *share, size_t bytes);
