#include "http/connection.h"

#include "http/responses.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A connection this fresh may have a request on its way, so it is spared when others must go. */
#define GRACE (500 * MG_MILLISECOND)

/* On a worker's thread. Nothing watches or closes the socket of a connection that waits for one. */
static bool has_left(const mg_answer *answer)
{
    struct pollfd peer = {.fd = ((const mg_connection *)answer)->socket, .events = POLLRDHUP};
    return poll(&peer, 1, 0) > 0;
}

static mg_connection *open_connection(mg_connections *all, struct MHD_Connection *handle)
{
    int socket = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    mg_transit *transit = mg_engine_transit(all->state->engine);
    mg_connection *connection = malloc(sizeof *connection);
    if (!connection || !mg_transit_add_connection(transit)) {
        free(connection);
        shutdown(socket, SHUT_RDWR);
        return NULL;
    }
    all->now = mg_now();
    *connection =
        (mg_connection){.answer = {.ready = all->ready, .has_left = has_left, .error = &connection->error},
                        .all = all,
                        .handle = handle,
                        .socket = socket,
                        .since = all->now};
    TAILQ_INSERT_TAIL(&all->phases[MG_PHASE_IDLE], connection, in_phase);
    return connection;
}

static void close_connection(mg_connection *connection)
{
    TAILQ_REMOVE(&connection->all->phases[connection->phase], connection, in_phase);
    mg_buffer_free(&connection->target);
    mg_transit_drop_connection(mg_engine_transit(connection->all->state->engine));
    free(connection);
}

void mg_connections_notify(void *context, struct MHD_Connection *handle, void **connection,
                           enum MHD_ConnectionNotificationCode event)
{
    mg_connections *all = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *connection = open_connection(all, handle);
        all->count++;
    } else {
        if (*connection)
            close_connection(*connection);
        all->count--;
    }
    mg_count_connections(all->counters, all->count);
}

void mg_connection_enter(mg_connection *connection, mg_phase phase)
{
    if (connection->phase == MG_PHASE_CLOSING)
        return;
    mg_connections *all = connection->all;
    TAILQ_REMOVE(&all->phases[connection->phase], connection, in_phase);
    TAILQ_INSERT_TAIL(&all->phases[phase], connection, in_phase);
    connection->phase = phase;
    connection->since = all->now;
}

void mg_connection_record(mg_connection *connection, bool delivered)
{
    mg_connections *all = connection->all;
    mg_record *record = &connection->exchange.record;
    if (!record->code)
        return;
    record->delivered = delivered;
    record->duration = all->now - connection->exchange.began;
    mg_count_request(all->counters, record);
    if (all->state->access_log)
        mg_access_log_format(
            &all->log_lines,
            MHD_get_connection_info(connection->handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr,
            record);
    record->code = 0;
}

/* libmicrohttpd then sees the end of the stream, and closes the connection in its usual way. */
static void hang_up(mg_connection *connection)
{
    shutdown(connection->socket, SHUT_RDWR);
    mg_connection_enter(connection, MG_PHASE_CLOSING);
}

void mg_connection_abort(mg_connection *connection, unsigned code)
{
    char problem[MG_PROBLEM_SIZE];
    char reply[2 * MG_PROBLEM_SIZE];
    size_t size = mg_write_problem(code, &connection->error, problem);
    const char *retry = code == MHD_HTTP_SERVICE_UNAVAILABLE ? "Retry-After: " MG_RETRY_SECONDS "\r\n" : "";
    const char *method = connection->exchange.record.method;
    /* The method of a URL that is too long is unknown. Only an empty reply is right for HEAD as for GET. */
    if (code == MHD_HTTP_URI_TOO_LONG && !*method)
        size = 0;
    int length = snprintf(reply, sizeof reply,
                          "HTTP/1.1 %u %s\r\nConnection: close\r\nAccess-Control-Allow-Origin: *\r\n"
                          "%s%sContent-Length: %zu\r\n\r\n",
                          code, MHD_get_reason_phrase_for(code), retry,
                          size ? "Content-Type: " MG_PROBLEM_TYPE "\r\n" : "", size);
    if (strcmp(method, MHD_HTTP_METHOD_HEAD) == 0)
        size = 0;
    length += snprintf(reply + length, sizeof reply - (size_t)length, "%.*s", (int)size, problem);
    bool delivered = send(connection->socket, reply, (size_t)length, 0) == length;
    connection->exchange.record.code = code;
    connection->exchange.record.body_size = size;
    mg_connection_record(connection, delivered);
    hang_up(connection);
}

static void cut(mg_connection *connection, mg_cut_reason reason)
{
    mg_connections *all = connection->all;
    mg_count_cut(all->counters, reason);
    if (reason == MG_CUT_SLOW_REQUEST) {
        mg_error_set(&connection->error, "a request must be sent in full within %d seconds",
                     (int)(all->state->options.request_time / MG_SECOND));
        mg_connection_abort(connection, MHD_HTTP_REQUEST_TIMEOUT);
        return;
    }
    if (reason == MG_CUT_SLOW_READER) /* Or the kernel would go on holding what it has yet to send. */
        setsockopt(connection->socket, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1},
                   sizeof(struct linger));
    hang_up(connection);
}

/* The connection that has been longest in the phase, if that is longer than `age`. */
static mg_connection *older_than(mg_connections *all, mg_phase phase, mg_time age)
{
    mg_connection *oldest = TAILQ_FIRST(&all->phases[phase]);
    return oldest && all->now - oldest->since > age ? oldest : NULL;
}

static void cut_all(mg_connections *all, mg_phase phase, mg_time age, mg_cut_reason reason)
{
    for (mg_connection *late; (late = older_than(all, phase, age));)
        cut(late, reason);
}

void mg_connections_sweep(mg_connections *all)
{
    const mg_server_options *options = &all->state->options;
    all->now = mg_now();
    bool overtime = all->stop_time && all->now - all->stop_time > options->request_time;
    cut_all(all, MG_PHASE_IDLE, all->stop_time ? GRACE : options->idle_time, MG_CUT_IDLE);
    cut_all(all, MG_PHASE_RECEIVING, options->request_time, MG_CUT_SLOW_REQUEST);

    /* A reader may be as slow as it likes while that harms nobody. */
    uint64_t shortages = mg_engine_shortages(all->state->engine);
    bool crowded = all->count > all->limit && TAILQ_EMPTY(&all->phases[MG_PHASE_CLOSING]);
    crowded |= shortages != all->shortages && !mg_engine_is_ready(all->state->engine);
    mg_connection *idlest = crowded ? older_than(all, MG_PHASE_IDLE, GRACE) : NULL;
    if (idlest)
        cut(idlest, MG_CUT_FOR_ROOM);
    if (overtime || shortages != all->shortages || (crowded && !idlest))
        cut_all(all, MG_PHASE_SENDING, overtime ? GRACE : options->request_time, MG_CUT_SLOW_READER);
    all->shortages = shortages;
}
