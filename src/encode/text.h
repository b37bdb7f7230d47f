/* Numbers and strings written straight into a buffer, for lists too long to go through jansson or printf. */
#pragma once

#include "base/buffer.h"
#include "base/digits.h"

/* The values, with commas between them. */
void mg_write_uint8s(const uint8_t *values, size_t count, mg_buffer *out);
void mg_write_int16s(const int16_t *values, size_t count, mg_buffer *out);
void mg_write_int32s(const int32_t *values, size_t count, mg_buffer *out);

/* `text` is valid UTF-8. */
void mg_write_json_string(const char *text, mg_buffer *out);

static inline void mg_write_literal(const char *text, mg_buffer *out)
{
    char *at = mg_buffer_reserve(out, strlen(text));
    if (at)
        out->size += (size_t)(mg_put_text(at, text) - at);
}

/* A literal, such as a key, and then its value. */
static inline void mg_write_number(const char *before, int64_t value, mg_buffer *out)
{
    char *at = mg_buffer_reserve(out, strlen(before) + MG_INTEGER_ROOM);
    if (at)
        out->size += (size_t)(mg_put_integer(mg_put_text(at, before), value) - at);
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
