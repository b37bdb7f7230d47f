#include "cli/config.h"

#include "content/json/json_parse.h"
#include "service/json_text.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MAX_CONFIG_SIZE = 1 << 20 };

static bool has_key(mg_option_id id)
{
    return id != MG_OPT_CONFIG && !mg_option_table[id].flag_only;
}

/* The key may be in any letter case, with hyphens or underscores. MG_OPT_COUNT if there is none. */
static mg_option_id find_option(const char *key)
{
    mg_option_id id = 0;
    for (; id < MG_OPT_COUNT; id++) {
        char name[MG_OPTION_NAME_SIZE];
        mg_option_spell(id, MG_FROM_FILE, name);
        if (has_key(id) && (strcasecmp(key, name) == 0 || strcasecmp(key, mg_option_table[id].name) == 0))
            break;
    }
    return id;
}

static mg_status refuse_key(const char *key, mg_error *error)
{
    char keys[sizeof error->detail] = "presets";
    for (mg_option_id id = 0; id < MG_OPT_COUNT; id++) {
        char name[MG_OPTION_NAME_SIZE];
        mg_option_spell(id, MG_FROM_FILE, name);
        size_t used = strlen(keys);
        if (has_key(id))
            snprintf(keys + used, sizeof keys - used, ", %s", name);
    }
    return mg_fail(error, MG_INVALID, "unknown key \"%.60s\"; the keys are %s", key, keys);
}

static mg_status set_path(mg_options *options, mg_option_id id, const char *config, const char *key,
                          const char *path, mg_error *error)
{
    const char *slash = strrchr(config, '/');
    bool relative = slash && *path && *path != '/' && strcmp(path, "-") != 0;
    char joined[PATH_MAX];
    if (snprintf(joined, sizeof joined, "%.*s%s", relative ? (int)(slash + 1 - config) : 0, config, path) >=
        (int)sizeof joined)
        return mg_fail(error, MG_INVALID, "%s is too long for a path", key);
    return mg_options_set(options, id, MG_FROM_FILE, key, joined, error);
}

static mg_status set_scalar(mg_options *options, mg_option_id id, const char *config, const char *key,
                            json_t *value, mg_error *error)
{
    mg_option_type type = mg_option_table[id].type;
    bool takes_number = type == MG_OPTION_INTEGER || type == MG_OPTION_SWITCH || id == MG_OPT_SEED;
    if (!takes_number && !json_is_string(value))
        return mg_fail(error, MG_INVALID, "%s must be a string, in double quotes", key);
    char number[MG_JSON_NUMBER_SIZE];
    const char *text = NULL;
    MG_TRY(mg_json_text(key, value, number, &text, error));
    if (type == MG_OPTION_PATH || type == MG_OPTION_PATHS)
        return set_path(options, id, config, key, text, error);
    return mg_options_set(options, id, MG_FROM_FILE, key, text, error);
}

static mg_status set_option(mg_options *options, mg_option_id id, const char *config, const char *key,
                            json_t *value, mg_error *error)
{
    if (mg_option_table[id].type != MG_OPTION_PATHS || !json_is_array(value))
        return set_scalar(options, id, config, key, value, error);
    for (size_t i = 0; i < json_array_size(value); i++)
        MG_TRY(set_scalar(options, id, config, key, json_array_get(value, i), error));
    return MG_OK;
}

static mg_status read_keys(mg_options *options, const char *config, json_t *root, mg_error *error)
{
    bool seen[MG_OPT_COUNT] = {false};
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        bool is_presets = strcasecmp(key, "presets") == 0;
        mg_option_id id = find_option(key);
        if (key[0] == '_' || key[0] == '$') /* A comment, or an editor's "$schema". */
            continue;
        if (!is_presets && id == MG_OPT_COUNT)
            return refuse_key(key, error);
        if (is_presets ? options->presets != NULL : seen[id])
            return mg_fail(error, MG_INVALID, "%s is given twice", key);
        if (json_is_null(value))
            continue;
        if (is_presets && !json_is_object(value))
            return mg_fail(error, MG_INVALID, "presets must be an object, with a key for each preset");
        if (is_presets) {
            options->presets = json_incref(value);
        } else {
            seen[id] = true;
            MG_TRY(set_option(options, id, config, key, value, error));
        }
    }
    return MG_OK;
}

mg_status mg_config_parse(mg_options *options, const char *path, const char *text, size_t size,
                          mg_error *error)
{
    json_error_t fault;
    json_t *root = mg_json_parse(text, size, &fault);
    if (!root && !fault.text[0])
        return mg_no_memory(error);
    if (!root)
        return mg_fail(error, MG_INVALID, "%s:%d:%d: %s%s", path, fault.line,
                       fault.column > 0 ? fault.column : 1, fault.text, mg_json_advice(text, size, &fault));
    mg_error cause = {"a config file must be a JSON object, not an array"};
    mg_status status = json_is_object(root) ? read_keys(options, path, root, &cause) : MG_INVALID;
    json_decref(root);
    return status == MG_OK ? MG_OK : mg_fail(error, status, "%s: %s", path, cause.detail);
}

mg_status mg_config_load(mg_options *options, const char *path, mg_error *error)
{
    char *text = MG_TAKE(&options->arena, char, MAX_CONFIG_SIZE + 1);
    if (!text)
        return mg_no_memory(error);
    FILE *file = fopen(path, "rb");
    if (!file)
        return mg_fail(error, MG_SYSTEM, "%s: %s", path, strerror(errno));
    size_t size = fread(text, 1, MAX_CONFIG_SIZE + 1, file);
    int fault = ferror(file) ? errno : 0;
    fclose(file);
    if (fault)
        return mg_fail(error, MG_SYSTEM, "%s: %s", path, strerror(fault));
    if (size > MAX_CONFIG_SIZE)
        return mg_fail(error, MG_TOO_LARGE, "%s: a config file may be at most 1 MB", path);
    return mg_config_parse(options, path, text, size, error);
}
