#include "engine/lanes.h"

#include "base/numbers.h"
#include "engine/make_reply.h"
#include "engine/watchdog.h"

#include <stdlib.h>

/* In its queue, a job lets cheaper ones pass for up to this many times its own length. */
enum { YIELD_FACTOR = 100 };

/* When the system itself has no memory, a cache of this size is emptied and the job tried again. */
enum { WORTH_EMPTYING = 8 * MG_MEGABYTE };

static const struct {
    const char *name, *thread_name;
    uint64_t most_cost;
    int niceness;
    size_t queue_part;
    mg_budget_zone zone;
} kinds[MG_LANE_COUNT] = {
    [MG_LANE_QUICK] = {"quick", "mapgen-quick", MG_QUICK_COST, 0, 1, MG_ZONE_SMALL_JOBS},
    [MG_LANE_MEDIUM] = {"medium", "mapgen-medium", MG_MEDIUM_COST, 3, 8, MG_ZONE_SMALL_JOBS},
    [MG_LANE_SLOW] = {"slow", "mapgen-slow", UINT64_MAX, MG_LOWEST_NICENESS, 8, MG_ZONE_GENERAL},
};

struct mg_lanes {
    mg_lanes_options options;
    mg_cache *cache;
    mg_admission admission;
    mg_spares spares[MG_LANE_COUNT];
    mg_pool *pools[MG_LANE_COUNT];
    mg_watchdog watchdog;
    _Atomic uint64_t queue_full, queue_expired, memory_expired, too_large, restarts;
    _Atomic mg_time refused_ordinary_at;
};

const char *mg_lane_name(mg_lane lane)
{
    return kinds[lane].name;
}

static mg_lane lane_for(uint64_t cost)
{
    mg_lane lane = 0;
    while (cost > kinds[lane].most_cost)
        lane++;
    return lane;
}

static void note_refusal(mg_lanes *lanes, mg_lane lane, _Atomic uint64_t *count)
{
    ++*count;
    if (lane != MG_LANE_SLOW)
        lanes->refused_ordinary_at = mg_now();
}

static mg_status refuse(mg_lanes *lanes, mg_lane lane, _Atomic uint64_t *count, const char *reason,
                        mg_error *error)
{
    note_refusal(lanes, lane, count);
    return mg_fail(error, MG_BUSY, "%s; try again", reason);
}

static mg_status refuse_for_memory(mg_lanes *lanes, mg_lane lane, mg_error *error)
{
    return refuse(lanes, lane, &lanes->memory_expired, "the request waited too long for memory", error);
}

static mg_status refuse_too_large(mg_lanes *lanes, mg_error *error)
{
    mg_budget_stats budget = mg_budget_measure(lanes->admission.budget);
    lanes->too_large++;
    return mg_fail(error, MG_TOO_LARGE,
                   "this needs more than the %d MB that one request can have of the server's %d MB; ask for "
                   "less, or raise --memory-mb",
                   (int)(budget.largest / MG_MEGABYTE), (int)(budget.limit / MG_MEGABYTE));
}

static mg_status enqueue(mg_run *run, mg_lane lane, mg_error *error)
{
    mg_lanes *lanes = run->lanes;
    run->lane = lane;
    run->queued_at = mg_now();
    run->task.due = run->submitted_at + (mg_time)run->cost * YIELD_FACTOR * MG_MICROSECOND;
    if (!mg_pool_submit(lanes->pools[lane], &run->task))
        return refuse(lanes, lane, &lanes->queue_full, "the queue is full", error);
    return MG_OK;
}

/* A job that was stopped will need more than it had reached. To ask for more than half of all on a guess,
 * though, might keep it waiting for ever. */
static size_t memory_to_wait_for(mg_lanes *lanes, size_t reached)
{
    size_t half = mg_budget_largest(lanes->admission.budget) / 2;
    return MG_MAX(reached, MG_MIN(2 * reached, half));
}

/* False if the memory did not come in time. */
static bool admit(const mg_run *run, mg_workspace *workspace)
{
    mg_lanes *lanes = run->lanes;
    mg_share *share = &workspace->share;
    if (!run->memory && (run->lane != MG_LANE_SLOW || mg_share_admit_now(share)))
        return true;
    mg_workspace_renew(workspace, &lanes->spares[run->lane]);
    return run->lane == MG_LANE_SLOW ? mg_share_admit(share, memory_to_wait_for(lanes, run->memory))
                                     : mg_share_fill_small(share);
}

enum { FINISHED = -1 };

/* After a job ran out of memory: the lane in which to try again, or FINISHED with the status to give. */
static int after_no_memory(mg_run *run, const mg_share *share, bool began_empty, mg_status *status,
                           mg_error *error)
{
    mg_lanes *lanes = run->lanes;
    switch (share->verdict) {
    case MG_SHARE_GRANTED:
        if (share->meter.refused) { /* It was interrupted for overrunning. */
            run->cost = MG_MAX(run->cost, kinds[run->lane].most_cost + 1);
            return (int)run->lane + 1;
        }
        if (mg_cache_shed(lanes->cache, SIZE_MAX) >= WORTH_EMPTYING)
            return (int)run->lane;
        /* The system had no memory, or the budget none for a small reply. Slow readers may be holding it. */
        lanes->admission.shortages++;
        note_refusal(lanes, run->lane, &lanes->memory_expired);
        return FINISHED;
    case MG_SHARE_NOT_NOW:
        if (!began_empty && run->lane != MG_LANE_SLOW)
            return (int)run->lane;
        run->memory = MG_MAX(run->memory, share->wanted);
        return share->wanted_general ? MG_LANE_SLOW : (int)run->lane;
    case MG_SHARE_NEVER:
        if (!began_empty) /* What an earlier job left in the workspace may have been in the way. */
            return (int)run->lane;
        *status = refuse_too_large(lanes, error);
        return FINISHED;
    case MG_SHARE_TIMED_OUT:
        break;
    }
    *status = refuse_for_memory(lanes, run->lane, error);
    return FINISHED;
}

/* Returns the lane in which to try again, or FINISHED. */
static int attempt(mg_run *run, mg_workspace *workspace, const atomic_bool *interrupt, mg_status *status,
                   mg_entry **reply, mg_error *error)
{
    if (!admit(run, workspace)) {
        *status = refuse_for_memory(run->lanes, run->lane, error);
        return FINISHED;
    }
    run->began_at = mg_now();
    if (run->give_up(run, run->began_at - run->submitted_at)) {
        *status = mg_fail(error, MG_BUSY,
                          "the client closed its side of the connection while it waited; try again");
        return FINISHED;
    }
    bool began_empty = workspace->share.meter.used == 0;
    uint64_t cost = kinds[run->lane].most_cost;
    workspace->share.meter.interrupt = interrupt;
    *status = mg_make_reply(run->job, run->key, &cost, run->lanes->cache, workspace, reply, error);
    if (cost > kinds[run->lane].most_cost) {
        run->cost = cost;
        return (int)lane_for(cost);
    }
    return *status == MG_NO_MEMORY ? after_no_memory(run, &workspace->share, began_empty, status, error)
                                   : FINISHED;
}

static int run_in_lane(mg_run *run, const atomic_bool *interrupt, mg_status *status, mg_entry **reply,
                       mg_error *error)
{
    mg_lanes *lanes = run->lanes;
    mg_spares *spares = &lanes->spares[run->lane];
    mg_workspace *workspace = mg_spares_take(spares);
    if (!workspace) {
        *status = mg_no_memory(error);
        return FINISHED;
    }
    int next = FINISHED;
    while ((next = attempt(run, workspace, interrupt, status, reply, error)) == (int)run->lane) {
        lanes->restarts++;
        mg_workspace_renew(workspace, spares);
    }
    mg_spares_return(spares, workspace);
    return next;
}

static void run_task(void *context, mg_worker *worker)
{
    mg_run *run = context;
    mg_lanes *lanes = run->lanes;
    mg_entry *reply = NULL;
    mg_error error;
    mg_status status = MG_OK;
    int next = FINISHED;
    run->began_at = mg_now();
    if (run->began_at - run->queued_at > lanes->options.queue_timeout)
        status = refuse(lanes, run->lane, &lanes->queue_expired, "the request waited too long for a thread",
                        &error);
    else
        next = run_in_lane(run, mg_worker_interrupt(worker), &status, &reply, &error);
    if (next != FINISHED) {
        lanes->restarts++;
        status = enqueue(run, (mg_lane)next, &error);
    }
    if (next == FINISHED || status != MG_OK)
        run->done(run, status, reply, &error, mg_worker_stop_timing(worker));
}

mg_status mg_lanes_submit(mg_lanes *lanes, mg_run *run, mg_error *error)
{
    run->task = (mg_task){.run = run_task, .context = run};
    run->lanes = lanes;
    run->cost = mg_job_describe(run->job)->cost;
    run->memory = 0;
    run->began_at = run->submitted_at = mg_now();
    mg_watchdog_rouse(&lanes->watchdog);
    return enqueue(run, lane_for(run->cost), error);
}

mg_status mg_lanes_meter(mg_lanes *lanes, mg_status (*work)(void *context, mg_error *error), void *context,
                         mg_error *error)
{
    for (size_t reached = 0;;) {
        mg_share share = mg_share_make(&lanes->admission, MG_ZONE_GENERAL);
        if (!mg_share_admit(&share, memory_to_wait_for(lanes, reached)))
            return refuse_for_memory(lanes, MG_LANE_SLOW, error);
        mg_meter_use(&share.meter);
        mg_status status = work(context, error);
        mg_meter_use(NULL);
        mg_share_shrink(&share, 0);
        mg_share_leave(&share);
        if (status == MG_OK || share.verdict == MG_SHARE_GRANTED)
            return status;
        if (share.verdict != MG_SHARE_NOT_NOW)
            return share.verdict == MG_SHARE_NEVER ? refuse_too_large(lanes, error)
                                                   : refuse_for_memory(lanes, MG_LANE_SLOW, error);
        reached = share.wanted;
    }
}

size_t mg_lanes_spare_bytes(mg_lanes *lanes)
{
    size_t bytes = 0;
    for (mg_lane lane = 0; lane < MG_LANE_COUNT; lane++)
        bytes += lanes->spares[lane].bytes;
    return bytes;
}

size_t mg_lanes_drop_spares(mg_lanes *lanes, size_t least)
{
    size_t bytes = 0;
    for (mg_lane lane = 0; lane < MG_LANE_COUNT; lane++)
        bytes += mg_spares_drop(&lanes->spares[lane], least);
    return bytes;
}

static bool tick(void *context)
{
    mg_lanes *lanes = context;
    bool busy = false;
    for (mg_lane lane = 0; lane < MG_LANE_COUNT; lane++) {
        mg_pool_demote_overruns(lanes->pools[lane]);
        mg_pool_stats stats = mg_pool_measure(lanes->pools[lane]);
        busy |= stats.running || stats.demoted;
    }
    return busy;
}

/* A trickle of small jobs never leaves it idle, so what a large one took is given back regardless. */
static void tidy(void *context, bool idle)
{
    mg_lanes *lanes = context;
    mg_lanes_drop_spares(lanes, idle ? 0 : MG_LARGE_WORKSPACE);
    mg_budget_tidy(lanes->admission.budget);
}

static mg_status start_threads(mg_lanes *lanes, mg_error *error)
{
    for (mg_lane lane = 0; lane < MG_LANE_COUNT; lane++) {
        mg_pool_options options = {
            .name = kinds[lane].thread_name,
            .threads = lanes->options.threads,
            .queue_limit = MG_MAX(lanes->options.queue_limit / kinds[lane].queue_part, 1),
            .niceness = kinds[lane].niceness,
            .time_limit = lane == MG_LANE_SLOW || !lanes->options.demote_overruns
                              ? 0
                              : (mg_time)kinds[lane].most_cost * MG_MICROSECOND,
        };
        MG_TRY(mg_pool_open(&options, &lanes->pools[lane], error));
    }
    return mg_watchdog_start(&lanes->watchdog, error);
}

mg_status mg_lanes_open(const mg_lanes_options *options, mg_budget *budget, mg_cache *cache,
                        mg_lanes **opened, mg_error *error)
{
    mg_lanes *lanes = malloc(sizeof *lanes);
    if (!lanes)
        return mg_no_memory(error);
    *lanes = (mg_lanes){
        .options = *options, .cache = cache, .watchdog = {.context = lanes, .tick = tick, .tidy = tidy}};
    mg_admission_open(&lanes->admission, budget, options->queue_timeout);
    for (mg_lane lane = 0; lane < MG_LANE_COUNT; lane++)
        mg_spares_open(&lanes->spares[lane], &lanes->admission, kinds[lane].zone);
    mg_status status = start_threads(lanes, error);
    if (status == MG_OK)
        *opened = lanes;
    else
        mg_lanes_close(lanes);
    return status;
}

void mg_lanes_close(mg_lanes *lanes)
{
    if (!lanes)
        return;
    mg_watchdog_stop(&lanes->watchdog);
    /* In this order, since a job only ever moves to a later lane. */
    for (mg_lane lane = 0; lane < MG_LANE_COUNT; lane++)
        mg_pool_close(lanes->pools[lane]);
    for (mg_lane lane = 0; lane < MG_LANE_COUNT; lane++)
        mg_spares_close(&lanes->spares[lane]);
    mg_admission_close(&lanes->admission);
    free(lanes);
}

uint64_t mg_lanes_shortages(mg_lanes *lanes)
{
    return lanes->admission.shortages;
}

mg_lanes_stats mg_lanes_measure(mg_lanes *lanes)
{
    mg_lanes_stats stats = {.queue_full = lanes->queue_full,
                            .queue_expired = lanes->queue_expired,
                            .memory_expired = lanes->memory_expired,
                            .too_large = lanes->too_large,
                            .restarts = lanes->restarts,
                            .waiting_for_memory = lanes->admission.waiting,
                            .refused_ordinary_at = lanes->refused_ordinary_at};
    for (mg_lane lane = 0; lane < MG_LANE_COUNT; lane++)
        stats.pools[lane] = mg_pool_measure(lanes->pools[lane]);
    return stats;
}
