/* The HTTP service. It runs on threads of its own; the caller keeps the signals. */
#pragma once

#include "engine/engine.h"

typedef struct mg_server mg_server;

/* The strings must outlast the server. */
typedef struct {
    const char *host;
    int port;               /* 0 takes any free one. */
    const char *public_url; /* NULL to trust each request's Host. */
    const char *access_log; /* A path, "-" for standard output, or NULL. */
    bool watching;          /* Reloads follow the files, so /watch tells of mistakes in them. */
    int io_threads;
    int connection_limit;
    mg_time idle_time;    /* To begin a request, and to take any part of a reply. */
    mg_time request_time; /* To finish sending a request. */
    mg_engine_options engine;
} mg_server_options;

/* Holds the catalog. SIGPIPE must be ignored. */
MG_MUST_USE mg_status mg_server_start(const mg_server_options *options, mg_catalog *catalog,
                                      mg_server **server, mg_error *error);

/* Such as "http://127.0.0.1:8080". */
const char *mg_server_url(const mg_server *server);

/* As mg_engine_reload. After a failure the old catalog stays. */
MG_MUST_USE mg_status mg_server_reload(mg_server *server, mg_catalog_loader *load, void *context,
                                       mg_error *error);
MG_MUST_USE mg_status mg_server_reopen_log(mg_server *server, mg_error *error);

/* Stops listening, answers what it has accepted, and frees the server. */
void mg_server_stop(mg_server *server);
