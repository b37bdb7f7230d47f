/* Routes that the daemon answers itself. Here they say what is true of a process that serves nothing. */
#include "service/routes/routes.h"

static mg_status answer(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                        mg_error *error)
{
    (void)memo, (void)arena, (void)error;
    result->media_type = order->route == &mg_metrics_route ? MG_METRICS_TYPE : "application/json";
    if (order->route == &mg_metrics_route)
        mg_buffer_text(&result->body, "# Only a running daemon has anything to count: see mapgen serve.\n");
    else if (order->route == &mg_watch_route)
        mg_buffer_text(&result->body, "{\"watching\":false,\"revision\":0,\"mistake\":null}\n");
    else
        mg_buffer_text(&result->body, MG_HEALTH_REPLY);
    return MG_OK;
}

const mg_route mg_health_route = {.name = "health", .path = "/health", .answer = answer};
const mg_route mg_ready_route = {.name = "ready", .path = "/ready", .answer = answer};
const mg_route mg_watch_route = {.name = "watch", .path = "/watch", .answer = answer};
const mg_route mg_metrics_route = {.name = "metrics", .path = "/metrics", .answer = answer};
