#include "encode/text.h"

#include "content/json/json_write.h"

/* For values that are no longer than `longest`. */
static char *begin_list(size_t count, const char *longest, mg_buffer *out)
{
    return mg_buffer_reserve(out, count * (strlen(longest) + 1) + MG_PUT_SLACK);
}

/* Takes in what was put up to `end`, less the comma after the last value. */
static void end_list(const char *end, size_t count, mg_buffer *out)
{
    out->size = (size_t)(end - out->bytes) - (count > 0);
}

void mg_write_uint8s(const uint8_t *values, size_t count, mg_buffer *out)
{
    char *at = begin_list(count, "255", out);
    if (at)
        end_list(mg_put_uint8s(at, values, count), count, out);
}

void mg_write_int16s(const int16_t *values, size_t count, mg_buffer *out)
{
    char *at = begin_list(count, "-32768", out);
    if (at)
        end_list(mg_put_int16s(at, values, count), count, out);
}

void mg_write_int32s(const int32_t *values, size_t count, mg_buffer *out)
{
    char *at = begin_list(count, "-2147483648", out);
    if (at)
        end_list(mg_put_int32s(at, values, count), count, out);
}

void mg_write_json_string(const char *text, mg_buffer *out)
{
    size_t size = 0;
    while ((unsigned char)text[size] >= ' ' && text[size] != '"' && text[size] != '\\')
        size++;
    if (text[size] != '\0') {
        json_t *string = json_string(text);
        mg_json_write(string, 0, out);
        json_decref(string);
        return;
    }
    char *at = mg_buffer_reserve(out, size + 2);
    if (!at)
        return;
    at[0] = at[size + 1] = '"';
    memcpy(at + 1, text, size);
    out->size += size + 2;
}
