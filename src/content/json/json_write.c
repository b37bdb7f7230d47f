#include "content/json/json_write.h"

static int append(const char *bytes, size_t size, void *out)
{
    mg_buffer_add(out, bytes, size);
    return ((mg_buffer *)out)->failed;
}

void mg_json_write(const json_t *value, size_t flags, mg_buffer *out)
{
    if (json_dump_callback(value, append, out, flags | JSON_ENCODE_ANY | MG_JSON_TYPED_DIGITS) != 0)
        out->failed = true;
}
