#include "service/request/arguments.h"

#include "service/json_text.h"

#include <string.h>

enum { QUOTED_SIZE = 60 };

bool mg_arguments_next(const mg_arguments *arguments, mg_argument *argument)
{
    size_t next = argument->value ? (size_t)(strchr(argument->value, '\0') + 1 - arguments->bytes) : 0;
    if (next == arguments->size)
        return false;
    argument->name = arguments->bytes + next;
    argument->value = strchr(argument->name, '\0') + 1;
    return true;
}

static int hex_digit(char digit)
{
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    int letter = digit | ('a' - 'A');
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

/* Returns the end of what it wrote, past a NUL; or NULL for a broken escape or an escaped NUL. */
static char *decode(mg_span text, char *out)
{
    for (size_t i = 0; i < text.size; i++) {
        if (text.start[i] != '%') {
            *out++ = text.start[i] == '+' ? ' ' : text.start[i];
            continue;
        }
        if (i + 2 >= text.size)
            return NULL;
        int high = hex_digit(text.start[++i]);
        int low = hex_digit(text.start[++i]);
        if (high < 0 || low < 0 || high + low == 0)
            return NULL;
        *out++ = (char)(high * 16 + low);
    }
    *out++ = '\0';
    return out;
}

mg_status mg_arguments_add_encoded(mg_arguments *arguments, mg_span name, mg_span value, mg_error *error)
{
    char *start = mg_buffer_reserve(arguments, name.size + value.size + 2);
    if (!start)
        return mg_no_memory(error);
    char *end = decode(name, start);
    if (end && *start == '_')
        return MG_OK;
    if (end)
        end = decode(value, end);
    if (!end)
        return mg_fail(error, MG_INVALID,
                       "%.*s: a %% must begin an escape from %%01 to %%FF; write %%25 for the sign",
                       name.size < QUOTED_SIZE ? (int)name.size : QUOTED_SIZE, name.start);
    arguments->size += (size_t)(end - start);
    return MG_OK;
}

mg_status mg_arguments_add_query(mg_arguments *arguments, const char *query, mg_error *error)
{
    while (*query) {
        if (*query == '&') {
            query++;
            continue;
        }
        mg_span name = {query, strcspn(query, "=&")};
        query += name.size + (query[name.size] == '=');
        mg_span value = {query, strcspn(query, "&")};
        query += value.size;
        MG_TRY(mg_arguments_add_encoded(arguments, name, value, error));
    }
    return MG_OK;
}

mg_status mg_arguments_add_json(mg_arguments *arguments, const char *name, const json_t *value,
                                mg_error *error)
{
    if (name[0] == '_' || json_is_null(value))
        return MG_OK;
    mg_buffer_add(arguments, name, strlen(name) + 1);
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    for (size_t i = 0; i < count; i++) {
        char number[MG_JSON_NUMBER_SIZE];
        const char *text = NULL;
        MG_TRY(mg_json_text(name, json_is_array(value) ? json_array_get(value, i) : value, number, &text,
                            error));
        mg_buffer_printf(arguments, "%s%s", i ? "," : "", text);
    }
    mg_buffer_add(arguments, "", 1);
    return arguments->failed ? mg_no_memory(error) : MG_OK;
}

void mg_query_add_changed(mg_buffer *query, const mg_param *param, int64_t value, int64_t usual)
{
    if (value == usual)
        return;
    char text[MG_PARAM_TEXT_SIZE];
    mg_param_format(param, value, text);
    mg_query_add(query, param->name, text);
}
