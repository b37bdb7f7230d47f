#include "engine/share.h"

#include "base/numbers.h"

/* A share grows by at least this. Its first step also covers what libraries allocate for themselves. */
enum { STEP = MG_MEGABYTE / 2 };

/* Memory also comes free when replies have been read, which nothing announces. */
#define SLOW_POLL (10 * MG_MILLISECOND)
#define SMALL_POLL MG_MILLISECOND

void mg_admission_open(mg_admission *admission, mg_budget *budget, mg_time timeout)
{
    *admission = (mg_admission){.budget = budget,
                                .timeout = timeout,
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .changed = PTHREAD_COND_INITIALIZER};
    TAILQ_INIT(&admission->unadmitted);
    TAILQ_INIT(&admission->growing);
}

void mg_admission_close(mg_admission *admission)
{
    pthread_cond_destroy(&admission->changed);
    pthread_mutex_destroy(&admission->lock);
}

/* With the lock held. False once the wait that began at `since` has lasted too long. */
static bool wait_a_moment(mg_admission *admission, mg_time since, mg_time moment)
{
    if (mg_now() - since > admission->timeout)
        return false;
    struct timespec until = mg_calendar_time_in(moment);
    admission->shortages++;
    admission->waiting++;
    pthread_cond_timedwait(&admission->changed, &admission->lock, &until);
    admission->waiting--;
    return true;
}

/* What the budget is charged for a share that allows so much. */
static size_t charge(size_t allowed)
{
    return allowed ? allowed + STEP : 0;
}

static bool take_up_to(mg_share *share, mg_budget_zone zone, size_t total)
{
    mg_budget *budget = share->admission->budget;
    size_t held = charge(share->meter.allowed);
    bool moves = zone != share->zone;
    if (!mg_budget_take(budget, zone, charge(total) - (moves ? 0 : held)))
        return false;
    if (moves)
        mg_budget_give(budget, share->zone, held);
    share->zone = zone;
    share->meter.allowed = total;
    return true;
}

static bool must_give_way(const mg_share *share)
{
    const mg_admission *admission = share->admission;
    const mg_share *first = TAILQ_FIRST(&admission->growing);
    if (admission->running > 0 || !TAILQ_NEXT(first, in_line))
        return false;
    for (const mg_share *other = first; other; other = TAILQ_NEXT(other, in_line))
        if (other->meter.allowed < share->meter.allowed)
            return false;
    return true;
}

static mg_share_verdict wait_to_grow(mg_share *share, size_t total)
{
    mg_admission *admission = share->admission;
    mg_share_verdict verdict = MG_SHARE_GRANTED;
    mg_time since = mg_now();
    pthread_mutex_lock(&admission->lock);
    TAILQ_INSERT_TAIL(&admission->growing, share, in_line);
    admission->running--;
    pthread_cond_broadcast(&admission->changed);
    while (verdict == MG_SHARE_GRANTED && !take_up_to(share, MG_ZONE_GENERAL, total)) {
        if (must_give_way(share))
            verdict = MG_SHARE_NOT_NOW;
        else if (!wait_a_moment(admission, since, SLOW_POLL))
            verdict = MG_SHARE_TIMED_OUT;
    }
    /* One that gives way counts as running until it has freed its memory, so that no other does meanwhile. */
    admission->running++;
    TAILQ_REMOVE(&admission->growing, share, in_line);
    pthread_mutex_unlock(&admission->lock);
    return verdict;
}

static mg_share_verdict grow(mg_share *share, size_t total)
{
    size_t largest = mg_budget_largest(share->admission->budget);
    if (total > largest || charge(total + STEP) > largest)
        return MG_SHARE_NEVER;
    total += STEP;
    share->wanted_general = share->zone == MG_ZONE_GENERAL || charge(total) > MG_SMALL_JOB_BYTES;
    if (take_up_to(share, share->wanted_general ? MG_ZONE_GENERAL : share->zone, total))
        return MG_SHARE_GRANTED;
    return share->admitted ? wait_to_grow(share, total) : MG_SHARE_NOT_NOW;
}

static bool raise_allowance(mg_meter *meter, size_t total)
{
    mg_share *share = (mg_share *)meter;
    mg_budget_count_freed(share->admission->budget, meter->stale);
    meter->stale = 0;
    share->verdict = total <= meter->allowed ? MG_SHARE_GRANTED : grow(share, total);
    share->wanted = total;
    return share->verdict == MG_SHARE_GRANTED;
}

mg_share mg_share_make(mg_admission *admission, mg_budget_zone zone)
{
    return (mg_share){.meter.raise = raise_allowance, .admission = admission, .zone = zone};
}

bool mg_share_admit_now(mg_share *share)
{
    mg_admission *admission = share->admission;
    pthread_mutex_lock(&admission->lock);
    share->admitted = TAILQ_EMPTY(&admission->unadmitted) && TAILQ_EMPTY(&admission->growing);
    admission->running += share->admitted;
    pthread_mutex_unlock(&admission->lock);
    return share->admitted;
}

bool mg_share_admit(mg_share *share, size_t bytes)
{
    mg_admission *admission = share->admission;
    mg_time since = mg_now();
    pthread_mutex_lock(&admission->lock);
    TAILQ_INSERT_TAIL(&admission->unadmitted, share, in_line);
    do
        share->admitted = TAILQ_FIRST(&admission->unadmitted) == share && TAILQ_EMPTY(&admission->growing) &&
                          take_up_to(share, MG_ZONE_GENERAL, bytes);
    while (!share->admitted && wait_a_moment(admission, since, SLOW_POLL));
    TAILQ_REMOVE(&admission->unadmitted, share, in_line);
    admission->running += share->admitted;
    pthread_cond_broadcast(&admission->changed);
    pthread_mutex_unlock(&admission->lock);
    return share->admitted;
}

void mg_share_leave(mg_share *share)
{
    mg_admission *admission = share->admission;
    if (!share->admitted)
        return;
    share->admitted = false;
    pthread_mutex_lock(&admission->lock);
    admission->running--;
    pthread_cond_broadcast(&admission->changed);
    pthread_mutex_unlock(&admission->lock);
}

bool mg_share_fill_small(mg_share *share)
{
    mg_time since = mg_now();
    while (!take_up_to(share, MG_ZONE_SMALL_JOBS, MG_SMALL_JOB_BYTES - STEP)) {
        if (mg_now() - since > share->admission->timeout)
            return false;
        nanosleep(&(struct timespec){.tv_nsec = SMALL_POLL}, NULL);
    }
    return true;
}

bool mg_share_make_general(mg_share *share)
{
    if (share->zone == MG_ZONE_GENERAL || take_up_to(share, MG_ZONE_GENERAL, share->meter.allowed))
        return true;
    share->verdict = MG_SHARE_NOT_NOW;
    share->wanted = share->meter.allowed;
    share->wanted_general = true;
    return false;
}

void mg_share_shrink(mg_share *share, size_t bytes)
{
    mg_meter *meter = &share->meter;
    meter->stale += meter->used - MG_MIN(bytes, meter->used);
    meter->used = bytes;
    /* A little is left, to spare the next job a visit to the budget. */
    size_t kept = bytes ? bytes + 2 * STEP : 0;
    if (kept >= meter->allowed)
        return;
    mg_budget_give(share->admission->budget, share->zone, charge(meter->allowed) - charge(kept));
    meter->allowed = kept;
    meter->stale = MG_MIN(meter->stale, kept - bytes);
}
