/* Builds what is sent. A builder returns NULL if memory runs out, and its caller destroys the response. */
#pragma once

#include "engine/engine.h"

#include <microhttpd.h>

#define MG_RETRY_SECONDS "1"

enum { MG_TAG_SIZE = sizeof "\"0123456789abcdef\"" };

/* The reply's ETag, with its quotes. */
void mg_reply_tag(const mg_entry *reply, char tag[MG_TAG_SIZE]);

/* The answer must outlast the sending. */
struct MHD_Response *mg_answer_response(const mg_answer *answer);
/* The same for a hit, built once and owned by the reply: add no header, and do not destroy it. */
struct MHD_Response *mg_shared_response(const mg_answer *answer);

/* Copies the bytes, and forbids caching them. */
struct MHD_Response *mg_live_response(const char *media_type, const char *bytes, size_t size);
struct MHD_Response *mg_preflight_response(const char *methods);

/* Passes the response on with the header added, or destroys it and returns NULL. Takes NULL too. */
struct MHD_Response *mg_with_header(struct MHD_Response *response, const char *name, const char *value);

/* RFC 9457. Returns its length, and takes no memory from the heap. */
#define MG_PROBLEM_TYPE "application/problem+json"
enum { MG_PROBLEM_SIZE = 2 * sizeof(mg_error) + 128 };
size_t mg_write_problem(unsigned code, const mg_error *error, char text[MG_PROBLEM_SIZE]);
