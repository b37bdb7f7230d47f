/* jansson's parser, with the two things that it lacks. Left alone, it reports a failed allocation as a syntax
 * error, or drops a byte from a string and carries on; and it refuses integers from 2^63, which is half of
 * all seeds. All JSON that comes from users is read here. */
#pragma once

#include <jansson.h>

/* Skips a byte order mark and refuses duplicate keys. One integer that is too large arrives as a string. If
 * memory runs out, it returns NULL and leaves the fault's text empty. */
json_t *mg_json_parse(const void *bytes, size_t size, json_error_t *fault);

/* The same, but past `limit` bytes of values it stops with the code json_error_out_of_memory. */
json_t *mg_json_parse_within(const void *bytes, size_t size, size_t limit, json_error_t *fault);

/* What to add to the fault's text: advice if the bytes are not UTF-8, and otherwise nothing. */
const char *mg_json_advice(const void *bytes, size_t size, const json_error_t *fault);
