#include "base/buffer.h"

#include "base/meter.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* realloc may copy a block of any size, and the old copy then stays resident. So under a meter, a buffer this
 * large has pages of its own, which the system moves without copying. */
enum { LEAST_MAPPED = 4 << 20 };

/* Spare room counts against a job's memory, and a large buffer is cheap to grow. */
static size_t spare_room(size_t size)
{
    enum { LEAST = 256, LARGE = 16 << 20 };
    return LEAST + (size < LARGE ? size / 2 : size / 8);
}

static char *unless_failed(void *pages)
{
    return pages == MAP_FAILED ? NULL : pages;
}

static char *move_to_pages(mg_buffer *buffer, size_t capacity)
{
    char *pages =
        unless_failed(mmap(NULL, capacity, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    if (!pages)
        return NULL;
    if (buffer->size)
        memcpy(pages, buffer->bytes, buffer->size);
    free(buffer->bytes);
    buffer->mapped = true;
    return pages;
}

static char *enlarge(mg_buffer *buffer, size_t capacity)
{
    if (buffer->mapped)
        return mg_meter_take(capacity - buffer->capacity)
                   ? unless_failed(mremap(buffer->bytes, buffer->capacity, capacity, MREMAP_MAYMOVE))
                   : NULL;
    if (!mg_meter_take(capacity))
        return NULL;
    char *bytes = capacity >= LEAST_MAPPED && mg_meter_is_on() ? move_to_pages(buffer, capacity)
                                                               : realloc(buffer->bytes, capacity);
    mg_meter_give(bytes ? buffer->capacity : capacity);
    return bytes;
}

char *mg_buffer_grow(mg_buffer *buffer, size_t extra)
{
    size_t capacity = buffer->size + extra + spare_room(buffer->size);
    char *bytes = buffer->failed ? NULL : enlarge(buffer, capacity);
    buffer->failed = !bytes;
    if (!bytes)
        return NULL;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return bytes + buffer->size;
}

void mg_buffer_fit(mg_buffer *buffer)
{
    size_t capacity = buffer->size + 1;
    char *bytes = buffer->mapped ? unless_failed(mremap(buffer->bytes, buffer->capacity, capacity, 0))
                                 : realloc(buffer->bytes, capacity);
    buffer->failed |= !bytes;
    if (!bytes)
        return;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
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
    if (buffer->mapped)
        munmap(buffer->bytes, buffer->capacity);
    else
        free(buffer->bytes);
    *buffer = (mg_buffer){0};
}
