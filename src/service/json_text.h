/* JSON in which people give parameters: request bodies and config files. */
#pragma once

#include "base/status.h"

#include <jansson.h>

/* Reads one object. `source` names it in a refusal, with the line and column. A seed too large for a signed
 * integer arrives as a string. */
MG_MUST_USE mg_status mg_json_load(const char *source, const char *bytes, size_t size, json_t **object,
                                   mg_error *error);

enum { MG_JSON_NUMBER_SIZE = 32 };

/* A string, number or boolean as it would stand in a URL. `*text` points into `value` or `number`. */
MG_MUST_USE mg_status mg_json_text(const char *name, const json_t *value, char number[MG_JSON_NUMBER_SIZE],
                                   const char **text, mg_error *error);
