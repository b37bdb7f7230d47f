/* Between jansson's values and text. */
#pragma once

#include "base/buffer.h"

#include <jansson.h>

/* Reads one object. `source` names it in a refusal, with the line and column. A seed too large for a signed
 * integer arrives as a string. */
MG_MUST_USE mg_status mg_json_load(const char *source, const char *bytes, size_t size, json_t **object,
                                   mg_error *error);

enum { MG_JSON_NUMBER_SIZE = 32 };

/* A string, number or boolean as it would stand in a URL. `*text` points into `value` or `number`. */
MG_MUST_USE mg_status mg_json_text(const char *name, const json_t *value, char number[MG_JSON_NUMBER_SIZE],
                                   const char **text, mg_error *error);

/* Appends to a list that a failed allocation, now or earlier, turns into NULL. json_pack then fails too. */
void mg_json_append(json_t **list, json_t *item);

/* Writes the value and a newline. A NULL value counts as a failed allocation. */
void mg_buffer_json(mg_buffer *out, const json_t *value, size_t flags);
