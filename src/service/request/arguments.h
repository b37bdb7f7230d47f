/* The names and values of a request, as text, whether they came in its path, its query or its body. */
#pragma once

#include "base/buffer.h"
#include "base/param.h"
#include "base/query.h"

#include <jansson.h>

/* Each argument is its name, a NUL, its value and a NUL. */
typedef mg_buffer mg_arguments;

typedef struct {
    const char *name, *value;
} mg_argument;

/* Start with a zeroed argument. False after the last. */
bool mg_arguments_next(const mg_arguments *arguments, mg_argument *argument);

typedef struct {
    const char *start;
    size_t size;
} mg_span;

/* Both are percent-encoded. Names that start with '_' are left out. */
MG_MUST_USE mg_status mg_arguments_add_encoded(mg_arguments *arguments, mg_span name, mg_span value,
                                               mg_error *error);
MG_MUST_USE mg_status mg_arguments_add_query(mg_arguments *arguments, const char *query, mg_error *error);
/* A null is no argument, and an array is a comma-separated list. */
MG_MUST_USE mg_status mg_arguments_add_json(mg_arguments *arguments, const char *name, const json_t *value,
                                            mg_error *error);

/* As mg_query_add, for a parameter, unless it has its usual value. */
void mg_query_add_changed(mg_buffer *query, const mg_param *param, int64_t value, int64_t usual);
