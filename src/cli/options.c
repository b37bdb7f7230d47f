#include "cli/options.h"

#include "base/param.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

void mg_option_spell(mg_option_id id, mg_option_source source, char name[MG_OPTION_NAME_SIZE])
{
    const char *prefix = source == MG_FROM_VARIABLE ? "MAPGEN_" : source == MG_FROM_FLAG ? "--" : "";
    snprintf(name, MG_OPTION_NAME_SIZE, "%s%s", prefix, mg_option_table[id].name);
    for (char *at = name; *at && source != MG_FROM_FLAG; at++) {
        if (*at == '-')
            *at = '_';
        if (source == MG_FROM_VARIABLE)
            *at = (char)toupper(*at);
    }
}

static bool is_base_url(const char *text)
{
    const char *separator = strstr(text, "://");
    if (strncasecmp(text, "http://", strlen("http://")) != 0 &&
        strncasecmp(text, "https://", strlen("https://")) != 0)
        return false;
    const char *rest = separator + strlen("://");
    for (const char *at = rest; *at; at++)
        if (!isgraph((unsigned char)*at) || strchr("\"<>\\{}?#", *at))
            return false;
    return *rest && *rest != '/';
}

static mg_status check_value(const mg_option *option, const char *label, const char *text, int64_t *number,
                             mg_error *error)
{
    if (option->type == MG_OPTION_INTEGER)
        return mg_param_parse(&(mg_param)MG_INTEGER(label, option->min, option->max, 0, ""), text, number,
                              error);
    if (option->type == MG_OPTION_SWITCH)
        return mg_param_parse(&(mg_param)MG_BOOLEAN(label, 0, ""), text, number, error);
    if (!*text)
        return mg_fail(error, MG_INVALID, "%s must not be empty", label);
    if (option->type == MG_OPTION_URL && !is_base_url(text))
        return mg_fail(error, MG_INVALID,
                       "%s must be an http or https URL with no query, such as https://example.org/maps, "
                       "not \"%.100s\"",
                       label, text);
    return MG_OK;
}

mg_status mg_options_set(mg_options *options, mg_option_id id, mg_option_source source, const char *label,
                         const char *text, mg_error *error)
{
    const mg_option *option = &mg_option_table[id];
    mg_option_value *value = &options->of[id];
    int64_t number = 0;
    MG_TRY(check_value(option, label, text, &number, error));
    if (source < value->source)
        return MG_OK;

    char *copy = mg_arena_text(&options->arena, text);
    if (!copy)
        return mg_no_memory(error);
    for (char *end = strchr(copy, '\0'); option->type == MG_OPTION_URL && end[-1] == '/';)
        *--end = '\0';
    value->source = source;
    value->number = number;
    value->text = copy;
    if (option->type != MG_OPTION_PATHS)
        return MG_OK;
    value->paths = mg_arena_grow(&options->arena, value->paths, value->path_count, &value->path_capacity,
                                 sizeof *value->paths);
    if (!value->paths)
        return mg_no_memory(error);
    value->paths[value->path_count++] = value->text;
    return MG_OK;
}

void mg_options_free(mg_options *options)
{
    json_decref(options->presets);
    mg_arena_reset(&options->arena, 0);
    *options = (mg_options){0};
}
