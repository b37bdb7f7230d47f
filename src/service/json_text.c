#include "service/json_text.h"

#include "content/json/json_parse.h"
#include "content/json/json_write.h"

#include <string.h>
#include <strings.h>

/* A parsed value takes up to a hundred times its text, so the size of a text is no bound on its memory. */
enum { MAX_TREE_MEGABYTES = 48 };

/* From here on a double skips integers. */
#define EXACT_DOUBLES 0x1p53

mg_status mg_json_load(const char *source, const char *bytes, size_t size, json_t **object, mg_error *error)
{
    json_error_t fault = {0};
    json_t *value = mg_json_parse_within(bytes, size, MAX_TREE_MEGABYTES << 20, &fault);
    if (!value && json_error_code(&fault) == json_error_out_of_memory)
        return mg_fail(
            error, MG_TOO_LARGE,
            "%s holds too many JSON values, which take over %d MB; load a larger pack from a folder", source,
            MAX_TREE_MEGABYTES);
    /* jansson leaves the text empty when an allocation fails. */
    if (!value && !fault.text[0])
        return mg_no_memory(error);
    if (!value)
        return mg_fail(error, MG_INVALID, "%s must be a JSON object: line %d, column %d: %s%s", source,
                       fault.line, fault.column, fault.text, mg_json_advice(bytes, size, &fault));
    if (!json_is_object(value)) {
        json_decref(value);
        return mg_fail(error, MG_INVALID, "%s must be a JSON object, not an array", source);
    }
    *object = value;
    return MG_OK;
}

static bool is_exact_integer(double value)
{
    return value > -EXACT_DOUBLES && value < EXACT_DOUBLES && value == (double)(int64_t)value;
}

mg_status mg_json_text(const char *name, const json_t *value, char number[MG_JSON_NUMBER_SIZE],
                       const char **text, mg_error *error)
{
    *text = number;
    if (json_is_string(value)) {
        *text = json_string_value(value);
    } else if (json_is_boolean(value)) {
        *text = json_is_true(value) ? "true" : "false";
    } else if (json_is_integer(value)) {
        snprintf(number, MG_JSON_NUMBER_SIZE, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (!json_is_real(value)) {
        return mg_fail(error, MG_INVALID, "%.60s must be a string, a number, true or false", name);
    } else if (is_exact_integer(json_real_value(value))) {
        snprintf(number, MG_JSON_NUMBER_SIZE, "%.0f", json_real_value(value));
    } else if (strcasecmp(name, "seed") == 0) {
        return mg_fail(error, MG_INVALID,
                       "seed must be an integer or a string: a floating-point number may have lost digits");
    } else {
        size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15);
        size_t size = json_dumpb(value, number, MG_JSON_NUMBER_SIZE - 1, flags);
        if (size == 0)
            return mg_no_memory(error);
        number[size] = '\0';
    }
    return MG_OK;
}

void mg_json_append(json_t **list, json_t *item)
{
    if (json_array_append_new(*list, item) != 0) {
        json_decref(*list);
        *list = NULL;
    }
}

void mg_buffer_json(mg_buffer *out, const json_t *value, size_t flags)
{
    mg_json_write(value, flags, out);
    mg_buffer_text(out, "\n");
}
