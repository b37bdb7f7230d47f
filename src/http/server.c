#include "http/server.h"

#include "http/loop.h"

#include <stdlib.h>
#include <unistd.h>

struct mg_server {
    mg_server_state state;
    int loop_count;
    mg_loop *loops[];
};

static mg_status start_loops(mg_server *server, mg_error *error)
{
    mg_server_state *state = &server->state;
    int count = state->options.io_threads;
    int *listeners = calloc((size_t)count, sizeof *listeners);
    if (!listeners)
        return mg_no_memory(error);
    mg_status status =
        mg_listen(state->options.host, state->options.port, listeners, count, state->url, error);
    int open = status == MG_OK ? count : 0;
    for (int i = 0; i < open; i++) {
        if (status == MG_OK)
            status = mg_loop_start(state, i, listeners[i], &server->loops[i], error);
        else
            close(listeners[i]);
        server->loop_count += status == MG_OK;
    }
    free(listeners);
    return status;
}

static mg_status start_parts(mg_server *server, mg_catalog *catalog, mg_error *error)
{
    mg_server_state *state = &server->state;
    state->metrics = mg_metrics_open(state->options.io_threads);
    if (!state->metrics)
        return mg_no_memory(error);
    if (state->options.access_log)
        MG_TRY(mg_access_log_open(state->options.access_log, &state->access_log, error));
    MG_TRY(mg_engine_open(&state->options.engine, catalog, &state->engine, error));
    return start_loops(server, error);
}

mg_status mg_server_start(const mg_server_options *options, mg_catalog *catalog, mg_server **started,
                          mg_error *error)
{
    mg_server *server = calloc(1, sizeof *server + (size_t)options->io_threads * sizeof(mg_loop *));
    if (!server)
        return mg_no_memory(error);
    server->state.options = *options;
    mg_reloads_open(&server->state.reloads, options->watching);
    mg_status status = start_parts(server, catalog, error);
    if (status == MG_OK)
        *started = server;
    else
        mg_server_stop(server);
    return status;
}

const char *mg_server_url(const mg_server *server)
{
    return server->state.url;
}

mg_status mg_server_reload(mg_server *server, mg_catalog_loader *load, void *context, mg_error *error)
{
    mg_status status = mg_engine_reload(server->state.engine, load, context, error);
    mg_metrics_count_reload(server->state.metrics, status == MG_OK);
    mg_reloads_note(&server->state.reloads, status == MG_OK ? NULL : error);
    return status;
}

mg_status mg_server_reopen_log(mg_server *server, mg_error *error)
{
    return server->state.access_log ? mg_access_log_reopen(server->state.access_log, error) : MG_OK;
}

void mg_server_stop(mg_server *server)
{
    mg_server_state *state = &server->state;
    state->stopping = true;
    for (int i = 0; i < server->loop_count; i++)
        mg_loop_wake(server->loops[i]);
    for (int i = 0; i < server->loop_count; i++)
        mg_loop_wait(server->loops[i]);
    mg_engine_close(state->engine);
    for (int i = 0; i < server->loop_count; i++)
        mg_loop_free(server->loops[i]);
    mg_access_log_close(state->access_log);
    mg_metrics_close(state->metrics);
    mg_reloads_close(&state->reloads);
    free(server);
}
