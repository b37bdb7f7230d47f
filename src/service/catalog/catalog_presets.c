/* The built-in presets, and those of the config file. */
#include "service/catalog/catalog_contents.h"

#include "base/spelling.h"
#include "service/json_text.h"

#include <string.h>
#include <strings.h>

mg_named_preset *mg_catalog_preset(const mg_catalog *catalog, const char *name)
{
    for (size_t i = 0; i < catalog->preset_count; i++)
        if (strcasecmp(catalog->presets[i].name, name) == 0)
            return &catalog->presets[i];
    return NULL;
}

static mg_status read_base(const mg_catalog *catalog, const char *name, mg_named_preset *preset,
                           mg_error *error)
{
    const mg_named_preset *base = mg_catalog_preset(catalog, name);
    if (base) {
        memcpy(preset->settings, base->settings, sizeof preset->settings);
        preset->generation = base->generation;
        preset->builtin_pack = base->builtin_pack;
        preset->pack = base->pack;
        return MG_OK;
    }
    mg_spelling spelling = {.word = name};
    for (size_t i = 0; i < catalog->preset_count; i++)
        mg_spelling_offer(&spelling, catalog->presets[i].name);
    return mg_fail(error, MG_INVALID, "preset must be one of %s, not \"%.60s\"%s", spelling.list, name,
                   spelling.hint);
}

static mg_status read_setting(const char *name, const char *text, mg_named_preset *preset, mg_error *error)
{
    int index = mg_param_find(mg_world_params, MG_SETTING_COUNT, name);
    if (index < 0) {
        mg_spelling spelling = {.word = name};
        mg_spelling_offer(&spelling, "preset");
        mg_spelling_offer(&spelling, "summary");
        mg_spelling_offer(&spelling, "generation");
        mg_spelling_offer(&spelling, "pack");
        for (size_t i = 0; i < MG_SETTING_COUNT; i++)
            mg_spelling_consider(&spelling, mg_world_params[i].name);
        return mg_fail(error, MG_INVALID,
                       "unknown key \"%.60s\"%s; a preset takes %s and the world settings in /algorithms",
                       name, spelling.hint, spelling.list);
    }
    int64_t value = 0;
    MG_TRY(mg_param_parse(&mg_world_params[index], text, &value, error));
    preset->settings[index] = (int32_t)value;
    return MG_OK;
}

static mg_status read_generation(const char *text, mg_named_preset *preset, mg_error *error)
{
    static const mg_param param = MG_INTEGER("generation", MG_GENERATION_1, MG_NEWEST_GENERATION, 0, "");
    int64_t value = 0;
    MG_TRY(mg_param_parse(&param, text, &value, error));
    preset->generation = (mg_generation)value;
    return MG_OK;
}

static mg_status read_pack_name(mg_catalog *catalog, const char *text, mg_named_preset *preset,
                                mg_error *error)
{
    preset->pack = mg_arena_text(&catalog->arena, text);
    return preset->pack ? MG_OK : mg_no_memory(error);
}

/* Reads either the key "preset" or all the others, so that the base comes first wherever it stands. */
static mg_status read_keys(mg_catalog *catalog, json_t *object, bool base, mg_named_preset *preset,
                           mg_error *error)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value)
    {
        if (key[0] == '_' || (strcasecmp(key, "preset") == 0) != base)
            continue;
        char number[MG_JSON_NUMBER_SIZE];
        const char *text = NULL;
        MG_TRY(mg_json_text(key, value, number, &text, error));
        if (base)
            MG_TRY(read_base(catalog, text, preset, error));
        else if (strcasecmp(key, "summary") == 0)
            preset->summary = mg_arena_text(&catalog->arena, text);
        else if (strcasecmp(key, "pack") == 0)
            MG_TRY(read_pack_name(catalog, text, preset, error));
        else if (strcasecmp(key, "generation") == 0)
            MG_TRY(read_generation(text, preset, error));
        else
            MG_TRY(read_setting(key, text, preset, error));
    }
    return MG_OK;
}

static mg_status read_preset(mg_catalog *catalog, const char *name, json_t *object, mg_error *error)
{
    if (!name[0] || !json_is_object(object))
        return mg_fail(error, MG_INVALID, "a preset must have a name and be an object of settings");
    mg_named_preset *slot = mg_catalog_preset(catalog, name);
    if (slot && slot >= catalog->presets + MG_PRESET_COUNT)
        return mg_fail(error, MG_INVALID, "its name differs from \"%.60s\" only in letter case", slot->name);

    mg_named_preset preset = {
        .name = mg_arena_text(&catalog->arena, name), .summary = "", .builtin_pack = MG_DEFAULT_WORLD_PACK};
    /* A stored preset may have had its name before a built-in one did, so only the first are built upon. */
    int base = slot ? (int)(slot - catalog->presets) : 0;
    mg_preset_fill(mg_preset_since(base) == MG_GENERATION_1 ? base : 0, preset.settings);
    MG_TRY(read_keys(catalog, object, true, &preset, error));
    MG_TRY(read_keys(catalog, object, false, &preset, error));
    if (!preset.name || !preset.summary)
        return mg_no_memory(error);
    *(slot ? slot : &catalog->presets[catalog->preset_count++]) = preset;
    return MG_OK;
}

mg_status mg_catalog_read_presets(mg_catalog *catalog, json_t *presets, mg_error *error)
{
    if (presets && !json_is_object(presets))
        return mg_fail(error, MG_INVALID, "presets must be an object that maps names to settings");
    catalog->presets = MG_TAKE(&catalog->arena, mg_named_preset, MG_PRESET_COUNT + json_object_size(presets));
    if (!catalog->presets)
        return mg_no_memory(error);
    for (int i = 0; i < MG_PRESET_COUNT; i++) {
        catalog->presets[i] = (mg_named_preset){
            .name = mg_preset_name(i), .summary = mg_preset_summary(i), .builtin_pack = mg_preset_pack(i)};
        mg_preset_fill(i, catalog->presets[i].settings);
    }
    catalog->preset_count = MG_PRESET_COUNT;

    const char *name = NULL;
    json_t *object = NULL;
    json_object_foreach(presets, name, object)
    {
        mg_error cause;
        mg_status status = read_preset(catalog, name, object, &cause);
        if (status != MG_OK)
            return mg_fail(error, status, "presets: \"%.60s\": %s", name, cause.detail);
    }
    return MG_OK;
}
