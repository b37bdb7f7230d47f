#include "http/metrics.h"

#include "base/numbers.h"
#include "encode/text.h"
#include "http/codes.h"

#include <inttypes.h>
#include <stdlib.h>

static const mg_time bucket_ends[] = {
    100 * MG_MICROSECOND,
    250 * MG_MICROSECOND,
    500 * MG_MICROSECOND,
    MG_MILLISECOND,
    2500 * MG_MICROSECOND,
    5 * MG_MILLISECOND,
    10 * MG_MILLISECOND,
    25 * MG_MILLISECOND,
    50 * MG_MILLISECOND,
    100 * MG_MILLISECOND,
    250 * MG_MILLISECOND,
    500 * MG_MILLISECOND,
    MG_SECOND,
    5 * MG_SECOND,
    30 * MG_SECOND,
};

enum { LAST_BUCKET = MG_COUNT(bucket_ends), NO_ROUTE = MG_ROUTE_COUNT };

typedef _Atomic uint64_t counter;

typedef struct {
    counter by_code[MG_CODE_COUNT], by_duration[LAST_BUCKET + 1];
    counter microseconds, bytes;
} route_counters;

/* Nothing but counters, so that the sets add up as arrays. */
struct mg_counters {
    route_counters routes[NO_ROUTE + 1];
    counter outcomes[MG_CACHE_OUTCOME_COUNT], cuts[MG_CUT_COUNT], connections;
};

struct mg_metrics {
    time_t started;
    counter reloads, failed_reloads;
    int threads;
    mg_counters of_thread[];
};

mg_metrics *mg_metrics_open(int threads)
{
    mg_metrics *metrics = calloc(1, sizeof *metrics + (size_t)threads * sizeof(mg_counters));
    if (metrics) {
        metrics->started = time(NULL);
        metrics->threads = threads;
    }
    return metrics;
}

void mg_metrics_close(mg_metrics *metrics)
{
    free(metrics);
}

mg_counters *mg_metrics_counters(mg_metrics *metrics, int thread)
{
    return &metrics->of_thread[thread];
}

/* With one writer, no locked instruction is needed. */
static void add(counter *count, uint64_t amount)
{
    atomic_store_explicit(count, atomic_load_explicit(count, memory_order_relaxed) + amount,
                          memory_order_relaxed);
}

void mg_count_request(mg_counters *counters, const mg_record *record)
{
    route_counters *route = &counters->routes[record->route < 0 ? NO_ROUTE : record->route];
    int code = 0;
    while (code < MG_CODE_COUNT - 1 && mg_codes[code] != record->code)
        code++;
    int bucket = 0;
    while (bucket < LAST_BUCKET && record->duration > bucket_ends[bucket])
        bucket++;
    add(&route->by_code[code], 1);
    add(&route->by_duration[bucket], 1);
    add(&route->microseconds, (uint64_t)(record->duration / MG_MICROSECOND));
    add(&route->bytes, record->body_size);
    if (record->outcome >= 0)
        add(&counters->outcomes[record->outcome], 1);
}

void mg_count_connections(mg_counters *counters, int open)
{
    counters->connections = (uint64_t)open;
}

void mg_count_cut(mg_counters *counters, mg_cut_reason reason)
{
    add(&counters->cuts[reason], 1);
}

void mg_metrics_count_reload(mg_metrics *metrics, bool succeeded)
{
    atomic_fetch_add(succeeded ? &metrics->reloads : &metrics->failed_reloads, 1);
}

static void sum_counters(const mg_metrics *metrics, mg_counters *sum)
{
    for (int thread = 0; thread < metrics->threads; thread++)
        for (size_t i = 0; i < sizeof *sum / sizeof(counter); i++)
            add((counter *)sum + i, ((const counter *)&metrics->of_thread[thread])[i]);
}

/* A family of samples that is being written. */
typedef struct {
    mg_buffer *out;
    const char *name;
} family;

static family begin(mg_buffer *out, const char *name, const char *type, const char *help)
{
    mg_buffer_printf(out, "# HELP mapgen_%s %s\n# TYPE mapgen_%s %s\n", name, help, name, type);
    return (family){out, name};
}

static void sample(family of, uint64_t value)
{
    mg_buffer_printf(of.out, "mapgen_%s %" PRIu64 "\n", of.name, value);
}

static void labelled(family of, const char *label, const char *text, uint64_t value)
{
    mg_buffer_printf(of.out, "mapgen_%s{%s=\"%s\"} %" PRIu64 "\n", of.name, label, text, value);
}

static const char *route_name(int route)
{
    return route == NO_ROUTE ? "none" : mg_route_name(route);
}

/* Most of the page is buckets, so their ends are spelt once, and they do without printf. */
typedef struct {
    char ends[LAST_BUCKET + 1][sizeof "-1.23456e+100"];
} bucket_labels;

static bucket_labels label_buckets(void)
{
    bucket_labels labels = {.ends[LAST_BUCKET] = "+Inf"};
    for (int bucket = 0; bucket < LAST_BUCKET; bucket++)
        snprintf(labels.ends[bucket], sizeof *labels.ends, "%g", (double)bucket_ends[bucket] / MG_SECOND);
    return labels;
}

static void write_durations(family of, const char *route, const bucket_labels *labels,
                            const route_counters *counters)
{
    char start[128];
    snprintf(start, sizeof start, "mapgen_%s_bucket{route=\"%s\",le=\"", of.name, route);
    uint64_t count = 0;
    for (int bucket = 0; bucket <= LAST_BUCKET; bucket++) {
        count += counters->by_duration[bucket];
        mg_write_literal(start, of.out);
        mg_write_literal(labels->ends[bucket], of.out);
        mg_write_number("\"} ", (int64_t)count, of.out);
        mg_write_literal("\n", of.out);
    }
    mg_buffer_printf(of.out, "mapgen_%s_sum{route=\"%s\"} %.6f\n", of.name, route,
                     (double)counters->microseconds * MG_MICROSECOND / MG_SECOND);
    mg_buffer_printf(of.out, "mapgen_%s_count{route=\"%s\"} %" PRIu64 "\n", of.name, route, count);
}

static void write_requests(mg_buffer *out, const mg_counters *sum)
{
    family of = begin(out, "requests_total", "counter", "Requests answered.");
    for (int route = 0; route <= NO_ROUTE; route++)
        for (int code = 0; code < MG_CODE_COUNT; code++)
            if (code == 0 || sum->routes[route].by_code[code])
                mg_buffer_printf(out, "mapgen_%s{route=\"%s\",code=\"%u\"} %" PRIu64 "\n", of.name,
                                 route_name(route), mg_codes[code], sum->routes[route].by_code[code]);

    of = begin(out, "request_duration_seconds", "histogram", "From the request line to the last byte sent.");
    bucket_labels labels = label_buckets();
    for (int route = 0; route <= NO_ROUTE; route++)
        write_durations(of, route_name(route), &labels, &sum->routes[route]);

    of = begin(out, "reply_bytes_total", "counter", "Bytes in the bodies of replies.");
    for (int route = 0; route <= NO_ROUTE; route++)
        labelled(of, "route", route_name(route), sum->routes[route].bytes);
}

static void write_cache(mg_buffer *out, const mg_counters *sum, const mg_cache_stats *cache)
{
    family of = begin(out, "cache_requests_total", "counter", "Requests by what the cache did for them.");
    for (int outcome = 0; outcome < MG_CACHE_OUTCOME_COUNT; outcome++)
        labelled(of, "result", mg_cache_outcome_name(outcome), sum->outcomes[outcome]);
    of = begin(out, "cache_work_lookups_total", "counter", "Searches by generators for work to reuse.");
    labelled(of, "result", "hit", cache->memo_hits);
    labelled(of, "result", "miss", cache->memo_misses);
    sample(begin(out, "cache_bytes", "gauge", "Bytes in the cache."), cache->bytes);
    sample(begin(out, "cache_limit_bytes", "gauge", "The most that the cache may hold."), cache->limit);
    sample(begin(out, "cache_entries", "gauge", "Entries in the cache."), cache->entries);
    sample(begin(out, "cache_evictions_total", "counter", "Entries dropped for room."), cache->evictions);
}

static void write_lanes(mg_buffer *out, const mg_lanes_stats *lanes)
{
    static const struct {
        const char *name, *type, *help;
        size_t offset;
    } rows[] = {
        {"queue_depth", "gauge", "Jobs waiting for a thread.", offsetof(mg_pool_stats, queued)},
        {"queue_limit", "gauge", "Jobs that may wait.", offsetof(mg_pool_stats, queue_limit)},
        {"workers", "gauge", "Threads that make maps.", offsetof(mg_pool_stats, threads)},
        {"workers_busy", "gauge", "Threads at work.", offsetof(mg_pool_stats, running)},
        {"overruns_total", "counter", "Jobs put aside for running long.", offsetof(mg_pool_stats, overruns)},
    };
    for (size_t row = 0; row < MG_COUNT(rows); row++) {
        family of = begin(out, rows[row].name, rows[row].type, rows[row].help);
        for (mg_lane lane = 0; lane < MG_LANE_COUNT; lane++)
            labelled(of, "lane", mg_lane_name(lane),
                     *(const uint64_t *)((const char *)&lanes->pools[lane] + rows[row].offset));
    }
    sample(
        begin(out, "job_restarts_total", "counter", "Jobs begun again, in another lane or with more memory."),
        lanes->restarts);
}

static void write_memory(mg_buffer *out, const mg_engine_stats *stats, mg_transit *transit)
{
    static const char *const zone_names[MG_BUDGET_ZONES] = {"general", "small_transfers", "small_jobs"};
    sample(begin(out, "memory_limit_bytes", "gauge", "The memory budget."), stats->budget.limit);
    sample(begin(out, "memory_job_limit_bytes", "gauge", "The most that one job can have."),
           stats->budget.largest);
    family of = begin(out, "memory_bytes", "gauge", "What is taken from the budget.");
    for (mg_budget_zone zone = 0; zone < MG_BUDGET_ZONES; zone++)
        labelled(of, "zone", zone_names[zone], stats->budget.used[zone]);
    sample(begin(out, "memory_waiting_jobs", "gauge", "Jobs waiting for memory."),
           stats->lanes.waiting_for_memory);
    int64_t in_transit = transit->small_bytes + transit->large_bytes;
    sample(begin(out, "transit_bytes", "gauge", "Bodies being received and replies being sent."),
           (uint64_t)MG_MAX(in_transit, 0));
}

static void write_refusals(mg_buffer *out, const mg_engine_stats *stats, mg_transit *transit)
{
    family of = begin(out, "refusals_total", "counter", "Work refused for overload.");
    labelled(of, "reason", "queue_full", stats->lanes.queue_full);
    labelled(of, "reason", "queue_expired", stats->lanes.queue_expired);
    labelled(of, "reason", "memory_expired", stats->lanes.memory_expired);
    labelled(of, "reason", "too_large", stats->lanes.too_large);
    labelled(of, "reason", "abandoned", stats->abandoned);
    labelled(of, "reason", "transit_full", transit->refusals);
}

void mg_metrics_write(mg_metrics *metrics, mg_engine *engine, uint64_t lost_log_lines, mg_buffer *out)
{
    static const char *const cut_names[MG_CUT_COUNT] = {"idle", "slow_request", "slow_reader", "for_room"};
    mg_counters sum = {0};
    sum_counters(metrics, &sum);
    mg_engine_stats stats = mg_engine_measure(engine);
    write_requests(out, &sum);
    write_cache(out, &sum, &stats.cache);
    write_lanes(out, &stats.lanes);
    write_memory(out, &stats, mg_engine_transit(engine));
    write_refusals(out, &stats, mg_engine_transit(engine));

    sample(begin(out, "connections", "gauge", "Open connections."), sum.connections);
    family of = begin(out, "connections_cut_total", "counter", "Connections that the server closed.");
    for (int reason = 0; reason < MG_CUT_COUNT; reason++)
        labelled(of, "reason", cut_names[reason], sum.cuts[reason]);
    of = begin(out, "reloads_total", "counter", "Reloads of the config file and the packs.");
    labelled(of, "result", "ok", metrics->reloads);
    labelled(of, "result", "failed", metrics->failed_reloads);
    sample(begin(out, "access_log_lost_total", "counter", "Lines that the access log could not take."),
           lost_log_lines);
    sample(begin(out, "start_time_seconds", "gauge", "When the server started."), (uint64_t)metrics->started);
    labelled(begin(out, "build_info", "gauge", "The release that is running."), "release", MG_RELEASE, 1);
}
