/* jansson's writer, into a buffer. */
#pragma once

#include "base/buffer.h"

#include <jansson.h>

/* For jansson: as many digits as a person types, so that 0.1 stays 0.1. */
#define MG_JSON_TYPED_DIGITS JSON_REAL_PRECISION(15)

/* Appends any value, with jansson's `flags`. A NULL one fails the buffer. */
void mg_json_write(const json_t *value, size_t flags, mg_buffer *out);
