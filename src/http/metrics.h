/* Counters, and their text for Prometheus. Each I/O thread counts in a tally of its own. */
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
typedef struct mg_tally mg_tally;

/* NULL if memory runs out. */
mg_metrics *mg_metrics_open(int threads);
void mg_metrics_close(mg_metrics *metrics);
mg_tally *mg_metrics_tally(mg_metrics *metrics, int thread);

/* Only its own thread may count in a tally. */
void mg_tally_request(mg_tally *tally, const mg_record *record);
void mg_tally_connections(mg_tally *tally, int open);
void mg_tally_cut(mg_tally *tally, mg_cut_reason reason);

/* Safe from any thread. */
void mg_metrics_count_reload(mg_metrics *metrics, bool succeeded);
void mg_metrics_write(mg_metrics *metrics, mg_engine *engine, mg_buffer *out);
