/* A line of JSON for each request. Each I/O thread gathers lines, and before it sleeps hands them to a
 * thread that writes them. If that falls far behind, lines are lost and requests go on. */
#pragma once

#include "http/record.h"

#include <sys/socket.h>

typedef struct mg_access_log mg_access_log;

/* "-" is standard output. The path must outlast the log. */
MG_MUST_USE mg_status mg_access_log_open(const char *path, mg_access_log **log, mg_error *error);
MG_MUST_USE mg_status mg_access_log_reopen(mg_access_log *log, mg_error *error);
void mg_access_log_close(mg_access_log *log);

void mg_access_log_format(mg_buffer *lines, const struct sockaddr *client, const mg_record *record);
uint64_t mg_access_log_lost(const mg_access_log *log);

/* Empties `lines`, and never waits for the file. Safe from any thread. */
void mg_access_log_write(mg_access_log *log, mg_buffer *lines);
