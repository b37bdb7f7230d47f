/* jansson's parser, made safe against a failed allocation. Left alone, it reports one as a syntax error, or
 * drops a byte from a string and carries on. */
#pragma once

#include <jansson.h>

/* Takes over jansson's allocator for the whole process, so it is for a program to call, before any thread
 * starts. Without it, mg_json_parse is plain jansson. */
void mg_json_guard(void);

/* Refuses duplicate keys. If memory runs out, it returns NULL and leaves the fault's text empty. */
json_t *mg_json_parse(const void *bytes, size_t size, json_error_t *fault);
