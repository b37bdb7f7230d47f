#include "http/reply.h"

#include "http/codes.h"
#include "http/responses.h"

#include <string.h>

const char *mg_allowed_methods(int route)
{
    return route < 0 || mg_route_takes_post(route) ? "GET, HEAD, POST, OPTIONS" : "GET, HEAD, OPTIONS";
}

/* A NULL response means that memory ran out. */
static enum MHD_Result queue(mg_connection *connection, unsigned code, struct MHD_Response *response,
                             size_t body_size)
{
    if (!response) {
        mg_connection_abort(connection, mg_code_of(mg_no_memory(&connection->error)));
        return MHD_NO;
    }
    mg_record *record = &connection->exchange.record;
    record->code = code;
    bool has_body = code != MHD_HTTP_NOT_MODIFIED && strcmp(record->method, MHD_HTTP_METHOD_HEAD) != 0;
    record->body_size = has_body ? body_size : 0;
    mg_connection_enter(connection, MG_PHASE_SENDING);
    return MHD_queue_response(connection->handle, code, response);
}

static enum MHD_Result queue_own(mg_connection *connection, unsigned code, struct MHD_Response *response,
                                 size_t body_size)
{
    if (connection->all->state->stopping)
        response = mg_with_header(response, "Connection", "close");
    enum MHD_Result result = queue(connection, code, response, body_size);
    if (response)
        MHD_destroy_response(response);
    return result;
}

enum MHD_Result mg_reply_problem(mg_connection *connection, unsigned code)
{
    char text[MG_PROBLEM_SIZE];
    size_t size = mg_write_problem(code, &connection->error, text);
    struct MHD_Response *response = mg_live_response(MG_PROBLEM_TYPE, text, size);
    if (code == MHD_HTTP_METHOD_NOT_ALLOWED)
        response = mg_with_header(response, "Allow", mg_allowed_methods(connection->exchange.record.route));
    if (code == MHD_HTTP_SERVICE_UNAVAILABLE)
        response = mg_with_header(response, "Retry-After", MG_RETRY_SECONDS);
    return queue_own(connection, code, response, size);
}

static bool is_unchanged(const mg_connection *connection)
{
    const mg_exchange *exchange = &connection->exchange;
    if (!exchange->headers.conditional || strcmp(exchange->record.method, MHD_HTTP_METHOD_POST) == 0)
        return false;
    char tag[MG_TAG_SIZE];
    mg_reply_tag(connection->answer.reply, tag);
    return mg_headers_match_tag(connection->handle, tag);
}

enum MHD_Result mg_reply_answer(mg_connection *connection)
{
    const mg_answer *answer = &connection->answer;
    if (answer->status != MG_OK)
        return mg_reply_problem(connection, mg_code_of(answer->status));
    connection->exchange.record.outcome = (int)answer->outcome;
    /* With 304, as with HEAD, libmicrohttpd sends the true length and leaves out the body. */
    unsigned code = is_unchanged(connection) ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK;
    if (answer->outcome == MG_CACHE_HIT && !connection->all->state->stopping)
        return queue(connection, code, mg_shared_response(answer), answer->reply->size);
    return queue_own(connection, code, mg_answer_response(answer), answer->reply->size);
}

enum MHD_Result mg_reply_preflight(mg_connection *connection)
{
    const char *methods = mg_allowed_methods(connection->exchange.record.route);
    return queue_own(connection, MHD_HTTP_NO_CONTENT, mg_preflight_response(methods), 0);
}

static enum MHD_Result reply_live(mg_connection *connection, const char *media_type, const char *text,
                                  size_t size)
{
    return queue_own(connection, MHD_HTTP_OK, mg_live_response(media_type, text, size), size);
}

enum MHD_Result mg_reply_health(mg_connection *connection)
{
    return reply_live(connection, "application/json", MG_HEALTH_REPLY, strlen(MG_HEALTH_REPLY));
}

enum MHD_Result mg_reply_ready(mg_connection *connection)
{
    const mg_server_state *state = connection->all->state;
    if (!state->stopping && mg_engine_is_ready(state->engine))
        return mg_reply_health(connection);
    mg_error_set(&connection->error, "this replica is %s",
                 state->stopping ? "stopping" : "refusing ordinary requests for overload");
    return mg_reply_problem(connection, MHD_HTTP_SERVICE_UNAVAILABLE);
}

/* Frees the text. */
static enum MHD_Result reply_written(mg_connection *connection, const char *media_type, mg_buffer *text)
{
    enum MHD_Result result = text->failed
                                 ? mg_reply_problem(connection, mg_code_of(mg_no_memory(&connection->error)))
                                 : reply_live(connection, media_type, text->bytes, text->size);
    mg_buffer_free(text);
    return result;
}

enum MHD_Result mg_reply_watch(mg_connection *connection)
{
    mg_buffer text = {0};
    mg_reloads_write(&connection->all->state->reloads, &text);
    return reply_written(connection, "application/json", &text);
}

enum MHD_Result mg_reply_metrics(mg_connection *connection)
{
    const mg_server_state *state = connection->all->state;
    mg_buffer text = {0};
    mg_metrics_write(state->metrics, state->engine,
                     state->access_log ? mg_access_log_lost(state->access_log) : 0, &text);
    return reply_written(connection, MG_METRICS_TYPE, &text);
}
