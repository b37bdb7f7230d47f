/* Each of these queues the reply to a connection's request, and returns what the handler should. */
#pragma once

#include "http/connection.h"

/* From the connection's answer, good or bad. */
enum MHD_Result mg_reply_answer(mg_connection *connection);
/* From the connection's error. */
enum MHD_Result mg_reply_problem(mg_connection *connection, unsigned code);
enum MHD_Result mg_reply_preflight(mg_connection *connection);
enum MHD_Result mg_reply_health(mg_connection *connection);
enum MHD_Result mg_reply_ready(mg_connection *connection);
enum MHD_Result mg_reply_watch(mg_connection *connection);
enum MHD_Result mg_reply_metrics(mg_connection *connection);

/* As the Allow header lists them. */
const char *mg_allowed_methods(int route);
