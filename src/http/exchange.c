#include "http/exchange.h"

#include "base/numbers.h"
#include "http/codes.h"
#include "http/connection.h"
#include "http/reply.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_TARGET_LENGTH = 4096,
    MAX_QUERY_ARGUMENTS = 100,
    /* libmicrohttpd keeps the target and each argument in the connection's small pool of memory. */
    ARGUMENT_BYTES = 64,
    MOST_TARGET_BYTES = 12 << 10,
    MAX_BODY_MEGABYTES = 4,
    MAX_BODY_SIZE = MAX_BODY_MEGABYTES << 20,
    /* A client that is cut off as it sends never reads why, so a body this large is first let pass. */
    MAX_DISCARDED_SIZE = 64 << 20,
    /* A body is held as it came, with room to grow by half, and again in the job's key. */
    BODY_HALVES = 5,
    /* A body this small is part of what any connection may cost. */
    FREE_BODY_SIZE = 2048,
};

static size_t count_arguments(const char *target)
{
    size_t arguments = 1;
    for (const char *at = target; (at = strchr(at, '&')); at++)
        arguments++;
    return arguments;
}

/* Returns 0, or a status code. */
static unsigned check_target(const char *target, size_t length, size_t arguments, mg_error *error)
{
    if (length > MAX_TARGET_LENGTH || arguments > MAX_QUERY_ARGUMENTS)
        return mg_fail(error, MHD_HTTP_URI_TOO_LONG, "a URL may have at most %d bytes and %d parameters",
                       MAX_TARGET_LENGTH, MAX_QUERY_ARGUMENTS);
    if (memchr(target, ' ', length))
        return mg_fail(error, MHD_HTTP_BAD_REQUEST, "a space in a URL must be written %%20");
    return 0;
}

void *mg_exchange_begin(void *unused, const char *target, struct MHD_Connection *handle)
{
    (void)unused;
    mg_connection *connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!connection || connection->phase == MG_PHASE_CLOSING)
        return NULL;
    connection->all->now = mg_now();
    target = target ? target : "";
    connection->exchange = (mg_exchange){
        .began = connection->all->now,
        .record = {.target = target, .route = mg_route_of(target), .outcome = -1},
    };
    mg_connection_enter(connection, MG_PHASE_RECEIVING);

    size_t length = strlen(target);
    size_t arguments = count_arguments(target);
    unsigned refusal = check_target(target, length, arguments, &connection->error);
    connection->exchange.refusal = refusal;
    connection->target.size = 0;
    mg_buffer_add(&connection->target, target, MG_MIN(length, MAX_TARGET_LENGTH));
    mg_buffer_add(&connection->target, "", 1);
    /* A refusal waits until the method is known, if libmicrohttpd can get that far. */
    if (connection->target.failed)
        mg_connection_abort(connection, mg_code_of(mg_no_memory(&connection->error)));
    else if (length + arguments * ARGUMENT_BYTES > MOST_TARGET_BYTES)
        mg_connection_abort(connection, refusal);
    connection->exchange.record.target = connection->target.bytes;
    return connection;
}

static unsigned refuse_body(mg_error *error)
{
    return mg_fail(error, MHD_HTTP_CONTENT_TOO_LARGE, "a request body may be at most %d MB",
                   MAX_BODY_MEGABYTES);
}

static bool is_method(const mg_connection *connection, const char *method)
{
    return strcmp(connection->exchange.record.method, method) == 0;
}

/* A reply queued at this stage closes the connection, so any other waits for the next call. */
static enum MHD_Result read_headers(mg_connection *connection, const char *method, const char *version)
{
    mg_exchange *exchange = &connection->exchange;
    exchange->headers_read = true;
    memcpy(exchange->record.method, method, strnlen(method, sizeof exchange->record.method - 1));
    const mg_headers *headers = &exchange->headers;
    unsigned refusal = mg_headers_read(connection->handle, version, &exchange->headers, &connection->error);
    if (refusal)
        return mg_reply_problem(connection, refusal);
    if (headers->content_length > MAX_BODY_SIZE) {
        exchange->refusal = refuse_body(&connection->error);
        if (headers->expects_continue || headers->content_length > MAX_DISCARDED_SIZE)
            return mg_reply_problem(connection, exchange->refusal);
    }
    return MHD_YES;
}

static void drop_body(mg_connection *connection)
{
    mg_exchange *exchange = &connection->exchange;
    if (exchange->body_charge)
        mg_transit_give(mg_engine_transit(connection->all->state->engine), exchange->body_charge);
    exchange->body_charge = 0;
    mg_buffer_free(&exchange->body);
}

/* Returns 0, or a status code. */
static unsigned keep_body_part(mg_connection *connection, const char *bytes, size_t size)
{
    mg_exchange *exchange = &connection->exchange;
    if (exchange->body_size > MAX_BODY_SIZE)
        return refuse_body(&connection->error);
    if (!is_method(connection, MHD_HTTP_METHOD_POST))
        return 0;
    mg_transit *transit = mg_engine_transit(connection->all->state->engine);
    if (exchange->body_size > FREE_BODY_SIZE) {
        size_t charge = exchange->body_size * BODY_HALVES / 2;
        if (!mg_transit_take(transit, exchange->body_charge, charge))
            return mg_fail(&connection->error, mg_code_of(MG_BUSY),
                           "too many bodies are being sent; try again");
        exchange->body_charge = charge;
    }
    size_t capacity = exchange->body.capacity;
    mg_buffer_add(&exchange->body, bytes, size);
    if (exchange->body.capacity > capacity)
        mg_budget_count_freed(transit->budget, capacity);
    return exchange->body.failed ? mg_code_of(mg_no_memory(&connection->error)) : 0;
}

static void read_body_part(mg_connection *connection, const char *bytes, size_t size)
{
    mg_exchange *exchange = &connection->exchange;
    exchange->body_size += size;
    if (!exchange->refusal)
        exchange->refusal = keep_body_part(connection, bytes, size);
    if (exchange->refusal)
        drop_body(connection);
    if (exchange->body_size > MAX_DISCARDED_SIZE)
        mg_connection_abort(connection, refuse_body(&connection->error));
}

static enum MHD_Result ask_engine(mg_connection *connection)
{
    const mg_server_state *state = connection->all->state;
    const mg_exchange *exchange = &connection->exchange;
    char host_url[sizeof "http://" + MG_MAX_HOST_LENGTH];
    mg_request request = {.target = connection->target.bytes,
                          .accept = exchange->headers.accept,
                          .base_url = state->options.public_url ? state->options.public_url : state->url,
                          .gzip = exchange->headers.gzip};
    if (!state->options.public_url && exchange->headers.host) {
        stpncpy(stpcpy(host_url, "http://"), exchange->headers.host, MG_MAX_HOST_LENGTH)[0] = '\0';
        request.base_url = host_url;
    }
    if (is_method(connection, MHD_HTTP_METHOD_POST)) {
        request.body = exchange->body.bytes ? exchange->body.bytes : "";
        request.body_size = exchange->body.size;
    }
    if (mg_engine_ask(state->engine, &request, &connection->answer))
        return mg_reply_answer(connection);
    /* The answer may be ready already, but no connection is resumed before this turn ends. */
    mg_connection_enter(connection, MG_PHASE_WAITING);
    MHD_suspend_connection(connection->handle);
    return MHD_YES;
}

static enum MHD_Result dispatch(mg_connection *connection)
{
    const mg_record *record = &connection->exchange.record;
    if (connection->exchange.refusal)
        return mg_reply_problem(connection, connection->exchange.refusal);
    if (is_method(connection, MHD_HTTP_METHOD_OPTIONS))
        return mg_reply_preflight(connection);
    /* With no route, the engine has the words for it. */
    bool allowed = is_method(connection, MHD_HTTP_METHOD_GET) ||
                   is_method(connection, MHD_HTTP_METHOD_HEAD) || record->route < 0 ||
                   (is_method(connection, MHD_HTTP_METHOD_POST) && mg_route_takes_post(record->route));
    if (!allowed)
        return mg_reply_problem(connection, mg_fail(&connection->error, MHD_HTTP_METHOD_NOT_ALLOWED,
                                                    "this route takes %s, not %s",
                                                    mg_allowed_methods(record->route), record->method));
    if (record->route == MG_ROUTE_HEALTH)
        return mg_reply_health(connection);
    if (record->route == MG_ROUTE_READY)
        return mg_reply_ready(connection);
    if (record->route == MG_ROUTE_WATCH)
        return mg_reply_watch(connection);
    if (record->route == MG_ROUTE_METRICS)
        return mg_reply_metrics(connection);
    return ask_engine(connection);
}

enum MHD_Result mg_exchange_continue(void *unused, struct MHD_Connection *handle, const char *path,
                                     const char *method, const char *version, const char *upload,
                                     size_t *upload_size, void **context)
{
    (void)unused, (void)handle, (void)path;
    mg_connection *connection = *context;
    if (!connection || connection->phase == MG_PHASE_CLOSING)
        return MHD_NO;
    if (!connection->exchange.headers_read)
        return read_headers(connection, method, version);
    if (*upload_size) {
        read_body_part(connection, upload, *upload_size);
        *upload_size = 0;
        return MHD_YES;
    }
    if (connection->phase != MG_PHASE_WAITING)
        return dispatch(connection);
    drop_body(connection);
    return mg_reply_answer(connection);
}

void mg_exchange_end(void *unused, struct MHD_Connection *handle, void **context,
                     enum MHD_RequestTerminationCode how)
{
    (void)unused, (void)handle;
    mg_connection *connection = *context;
    if (!connection)
        return;
    connection->all->now = mg_now();
    mg_connection_record(connection, how == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    mg_engine_finish(connection->all->state->engine, &connection->answer);
    drop_body(connection);
    mg_headers_free(&connection->exchange.headers);
    mg_connection_enter(connection, MG_PHASE_IDLE);
    *context = NULL;
}
