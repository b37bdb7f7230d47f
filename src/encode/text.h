/* Numbers and strings written straight into a buffer, for lists too long to go through jansson or printf. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>
#include <string.h>

/* Into room that is already reserved, of which it may use MG_INTEGER_ROOM bytes. Returns the end. */
enum { MG_INTEGER_ROOM = sizeof "-9223372036854775808" };
char *mg_put_integer(char *at, int64_t value);

/* The values, with commas between them. */
void mg_write_bytes(const uint8_t *values, size_t count, mg_buffer *out);
void mg_write_int16s(const int16_t *values, size_t count, mg_buffer *out);
void mg_write_int32s(const int32_t *values, size_t count, mg_buffer *out);

/* `text` is valid UTF-8. */
void mg_write_json_string(const char *text, mg_buffer *out);

/* Inlined, a literal's length is known and its copy takes no call. */
static inline void mg_write_literal(const char *text, mg_buffer *out)
{
    size_t size = strlen(text);
    char *at = mg_buffer_reserve(out, size);
    if (at) {
        memcpy(at, text, size); /* NOLINT(bugprone-not-null-terminated-result): a buffer has no NUL. */
        out->size += size;
    }
}

/* A literal, such as a key, and then its value. */
static inline void mg_write_number(const char *before, int64_t value, mg_buffer *out)
{
    size_t size = strlen(before);
    char *at = mg_buffer_reserve(out, size + MG_INTEGER_ROOM);
    if (at) /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): a buffer has no NUL. */
        out->size += (size_t)(mg_put_integer((char *)memcpy(at, before, size) + size, value) - at);
}

static inline void mg_write_integer(int64_t value, mg_buffer *out)
{
    mg_write_number("", value, out);
}

static inline void mg_write_string(const char *before, const char *text, mg_buffer *out)
{
    mg_write_literal(before, out);
    mg_write_json_string(text, out);
}

/* How a writer ends. */
static inline mg_status mg_written(const mg_buffer *out, mg_error *error)
{
    return out->failed ? mg_no_memory(error) : MG_OK;
}
