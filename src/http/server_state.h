/* What the I/O threads of one server share. */
#pragma once

#include "http/access_log.h"
#include "http/listener.h"
#include "http/metrics.h"
#include "http/reloads.h"
#include "http/server.h"

typedef struct {
    mg_server_options options;
    char url[MG_LISTENER_URL_SIZE];
    mg_engine *engine;
    mg_metrics *metrics;
    mg_access_log *access_log; /* Or NULL. */
    mg_reloads reloads;
    atomic_bool stopping;
} mg_server_state;
