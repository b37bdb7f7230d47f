#include "base/buffer.h"

#include "base/meter.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Spare room counts against a job's memory, and the system moves a large block without copying it. */
static size_t spare_room(size_t size)
{
    enum { LEAST = 256, LARGE = 16 << 20 };
    return LEAST + (size < LARGE ? size / 2 : size / 8);
}

char *mg_buffer_reserve(mg_buffer *buffer, size_t extra)
{
    if (buffer->failed)
        return NULL;
    if (!buffer->bytes || extra > buffer->capacity - buffer->size) {
        size_t capacity = buffer->size + extra + spare_room(buffer->size);
        char *bytes = mg_meter_take(capacity - buffer->capacity) ? realloc(buffer->bytes, capacity) : NULL;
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
    mg_meter_give(buffer->capacity);
    free(buffer->bytes);
    *buffer = (mg_buffer){0};
}
