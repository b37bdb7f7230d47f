/* A line of JSON for each request. Each I/O thread gathers lines, and writes them before it sleeps. */
#pragma once

#include "http/record.h"

#include <sys/socket.h>

typedef struct mg_access_log mg_access_log;

/* "-" is standard output. The path must outlast the log. */
MG_MUST_USE mg_status mg_access_log_open(const char *path, mg_access_log **log, mg_error *error);
MG_MUST_USE mg_status mg_access_log_reopen(mg_access_log *log, mg_error *error);
void mg_access_log_close(mg_access_log *log);

void mg_access_log_format(mg_buffer *lines, const struct sockaddr *client, const mg_record *record);
/* Empties `lines`. Safe from any thread. */
void mg_access_log_write(mg_access_log *log, mg_buffer *lines);
