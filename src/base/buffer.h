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
    bool mapped; /* The bytes are pages of their own, and not malloc's. Never so without a meter. */
} mg_buffer;

/* What mg_buffer_reserve does when there is too little room. */
char *mg_buffer_grow(mg_buffer *buffer, size_t extra);

/* Room for `extra` bytes at the end, or NULL. The caller adds what it wrote to `size`. */
static inline char *mg_buffer_reserve(mg_buffer *buffer, size_t extra)
{
    bool has_room = !buffer->failed && extra < buffer->capacity - buffer->size;
    return has_room ? buffer->bytes + buffer->size : mg_buffer_grow(buffer, extra);
}

void mg_buffer_add(mg_buffer *buffer, const void *bytes, size_t size);
void mg_buffer_text(mg_buffer *buffer, const char *text);
void mg_buffer_printf(mg_buffer *buffer, const char *format, ...) MG_PRINTF(2, 3);
/* Gives up the spare room, for a buffer that will be kept. It tells no meter. */
void mg_buffer_fit(mg_buffer *buffer);
void mg_buffer_free(mg_buffer *buffer);
