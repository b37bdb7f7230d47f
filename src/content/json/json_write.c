#include "content/json/json_write.h"

/* As many as a person types, so that 0.1 stays 0.1. */
enum { DIGITS = 15 };

static int append(const char *bytes, size_t size, void *out)
{
    mg_buffer_add(out, bytes, size);
    return ((mg_buffer *)out)->failed;
}

void mg_json_write(const json_t *value, size_t flags, mg_buffer *out)
{
    if (json_dump_callback(value, append, out, flags | JSON_ENCODE_ANY | JSON_REAL_PRECISION(DIGITS)) != 0)
        out->failed = true;
}
