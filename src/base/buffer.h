/* Growing output. A failed allocation sticks, so a writer checks `failed` once, at the end. */
#pragma once

#include "base/status.h"

#include <stdbool.h>
#include <stddef.h>

/* A zeroed mg_buffer is ready for use. */
typedef struct {
    char *bytes;
    size_t size, capacity;
    bool failed;
} mg_buffer;

/* Room for `extra` bytes at the end, or NULL. The caller adds what it wrote to `size`. */
char *mg_buffer_reserve(mg_buffer *buffer, size_t extra);
void mg_buffer_add(mg_buffer *buffer, const void *bytes, size_t size);
void mg_buffer_text(mg_buffer *buffer, const char *text);
void mg_buffer_printf(mg_buffer *buffer, const char *format, ...) MG_PRINTF(2, 3);
void mg_buffer_free(mg_buffer *buffer);
