/* The request headers that matter here. They are checked again, since releases of libmicrohttpd differ in
 * what they let through. */
#pragma once

#include "base/buffer.h"

#include <microhttpd.h>
#include <stdbool.h>
#include <stdint.h>

enum { MG_MAX_HOST_LENGTH = 255 };

/* The strings last as long as the request. */
typedef struct {
    const char *host, *accept; /* Or NULL. */
    mg_buffer accept_lines;    /* Where several are joined. */
    uint64_t content_length;
    bool gzip, conditional, expects_continue;
} mg_headers;

/* Returns 0, or the status code with which to refuse the request. */
unsigned mg_headers_read(struct MHD_Connection *connection, const char *version, mg_headers *headers,
                         mg_error *error);

void mg_headers_free(mg_headers *headers);

/* Whether If-None-Match covers the tag, which comes with its quotes. */
bool mg_headers_match_tag(struct MHD_Connection *connection, const char *tag);
