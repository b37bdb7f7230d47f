/* The body of a reply. */
#pragma once

#include "base/buffer.h"

typedef struct {
    mg_buffer body;         /* The caller's, so that it can be reused; the job appends to it. */
    const char *media_type; /* A static string. */
    bool gzipped;
} mg_result;
