/* Counters, and their text for Prometheus. Each I/O thread counts in a set of its own. */
#pragma once

#include "http/record.h"

/* Why the server closed a connection. */
typedef enum {
    MG_CUT_IDLE,
    MG_CUT_SLOW_REQUEST,
    MG_CUT_SLOW_READER,
    MG_CUT_FOR_ROOM,
    MG_CUT_COUNT
} mg_cut_reason;

typedef struct mg_metrics mg_metrics;
typedef struct mg_counters mg_counters;

/* NULL if memory runs out. */
mg_metrics *mg_metrics_open(int threads);
void mg_metrics_close(mg_metrics *metrics);
mg_counters *mg_metrics_counters(mg_metrics *metrics, int thread);

/* Only its own thread may count in a set of counters. */
void mg_count_request(mg_counters *counters, const mg_record *record);
void mg_count_connections(mg_counters *counters, int open);
void mg_count_cut(mg_counters *counters, mg_cut_reason reason);

/* Safe from any thread. */
void mg_metrics_count_reload(mg_metrics *metrics, bool succeeded);
void mg_metrics_write(mg_metrics *metrics, mg_engine *engine, uint64_t lost_log_lines, mg_buffer *out);
