/* The query of a URL. */
#pragma once

#include "base/buffer.h"

/* Appends `name=value` to a query, percent-encoded, after a '&' unless it is the first. */
void mg_query_add(mg_buffer *query, const char *name, const char *value);
