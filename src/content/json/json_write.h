/* jansson's writer, into a buffer. */
#pragma once

#include "base/buffer.h"

#include <jansson.h>

/* Appends any value, with jansson's `flags`. A NULL one fails the buffer. */
void mg_json_write(const json_t *value, size_t flags, mg_buffer *out);
