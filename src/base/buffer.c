#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *mg_buffer_reserve(mg_buffer *buffer, size_t extra)
{
    if (buffer->failed)
        return NULL;
    if (!buffer->bytes || extra > buffer->capacity - buffer->size) {
        size_t capacity = buffer->size + buffer->size / 2 + extra + 256;
        char *bytes = realloc(buffer->bytes, capacity);
        if (!bytes) {
            buffer->failed = true;
            return NULL;
        }
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    return buffer->bytes + buffer->size;
}

void mg_buffer_add(mg_buffer *buffer, const void *bytes, size_t size)
{
    char *end = mg_buffer_reserve(buffer, size);
    if (end && size) {
        memcpy(end, bytes, size);
        buffer->size += size;
    }
}

void mg_buffer_text(mg_buffer *buffer, const char *text)
{
    mg_buffer_add(buffer, text, strlen(text));
}

void mg_buffer_printf(mg_buffer *buffer, const char *format, ...)
{
    for (size_t room = 128;;) {
        char *end = mg_buffer_reserve(buffer, room);
        if (!end)
            return;
        va_list arguments;
        va_start(arguments, format);
        size_t length = (size_t)vsnprintf(end, room, format, arguments);
        va_end(arguments);
        if (length < room) {
            buffer->size += length;
            return;
        }
        room = length + 1;
    }
}

void mg_buffer_free(mg_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (mg_buffer){0};
}
