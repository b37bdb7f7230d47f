#include "http/server.h"

#include "http/loop.h"

#include <stdlib.h>
#include <unistd.h>

struct mg_server {
    mg_site site;
    int loop_count;
    mg_loop *loops[];
};

static mg_status start_loops(mg_server *server, mg_error *error)
{
    mg_site *site = &server->site;
    int count = site->options.io_threads;
    int *listeners = calloc((size_t)count, sizeof *listeners);
    if (!listeners)
        return mg_no_memory(error);
    mg_status status = mg_listen(site->options.host, site->options.port, listeners, count, site->url, error);
    int open = status == MG_OK ? count : 0;
    for (int i = 0; i < open; i++) {
        if (status == MG_OK)
            status = mg_loop_start(site, i, listeners[i], &server->loops[i], error);
        else
            close(listeners[i]);
        server->loop_count += status == MG_OK;
    }
    free(listeners);
    return status;
}

static mg_status start_parts(mg_server *server, mg_catalog *catalog, mg_error *error)
{
    mg_site *site = &server->site;
    site->metrics = mg_metrics_open(site->options.io_threads);
    if (!site->metrics)
        return mg_no_memory(error);
    if (site->options.access_log)
        MG_TRY(mg_access_log_open(site->options.access_log, &site->access_log, error));
    MG_TRY(mg_engine_open(&site->options.engine, catalog, &site->engine, error));
    return start_loops(server, error);
}

mg_status mg_server_start(const mg_server_options *options, mg_catalog *catalog, mg_server **started,
                          mg_error *error)
{
    mg_server *server = calloc(1, sizeof *server + (size_t)options->io_threads * sizeof(mg_loop *));
    if (!server)
        return mg_no_memory(error);
    server->site.options = *options;
    mg_status status = start_parts(server, catalog, error);
    if (status == MG_OK)
        *started = server;
    else
        mg_server_stop(server);
    return status;
}

const char *mg_server_url(const mg_server *server)
{
    return server->site.url;
}

void mg_server_reload(mg_server *server, mg_catalog *catalog)
{
    if (catalog)
        mg_engine_use(server->site.engine, catalog);
    mg_metrics_count_reload(server->site.metrics, catalog != NULL);
}

mg_status mg_server_reopen_log(mg_server *server, mg_error *error)
{
    return server->site.access_log ? mg_access_log_reopen(server->site.access_log, error) : MG_OK;
}

void mg_server_stop(mg_server *server)
{
    mg_site *site = &server->site;
    site->stopping = true;
    for (int i = 0; i < server->loop_count; i++)
        mg_loop_wake(server->loops[i]);
    for (int i = 0; i < server->loop_count; i++)
        mg_loop_wait(server->loops[i]);
    mg_engine_close(site->engine);
    for (int i = 0; i < server->loop_count; i++)
        mg_loop_free(server->loops[i]);
    mg_access_log_close(site->access_log);
    mg_metrics_close(site->metrics);
    free(server);
}
