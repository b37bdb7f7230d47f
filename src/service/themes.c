#include "service/themes.h"

#include "base/asset.h"
#include "service/json_text.h"

extern const mg_asset mg_style_files[];

static json_t *load(const char *name)
{
    const mg_asset *file = mg_asset_find(mg_style_files, name);
    return json_loadb((const char *)file->bytes, file->size, 0, NULL);
}

/* A copy in which each string "@name" is the theme's member of that name. */
static json_t *fill_in(json_t *value, json_t *theme)
{
    if (json_is_string(value) && json_string_value(value)[0] == '@')
        return json_incref(json_object_get(theme, json_string_value(value) + 1));
    if (json_is_array(value)) {
        json_t *list = json_array();
        for (size_t i = 0; i < json_array_size(value); i++)
            mg_json_append(&list, fill_in(json_array_get(value, i), theme));
        return list;
    }
    if (!json_is_object(value))
        return json_incref(value);
    json_t *object = json_object();
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member)
    {
        if (json_object_set_new(object, key, fill_in(member, theme)) != 0) {
            json_decref(object);
            return NULL;
        }
    }
    return object;
}

json_t *mg_theme_load(const char *name)
{
    json_t *layers = load("layers.json");
    json_t *themes = load("themes.json");
    json_t *theme = json_object_get(themes, name);
    json_t *made =
        json_pack("{s:O, s:o}", "raster", json_object_get(theme, "raster"), "layers", fill_in(layers, theme));
    json_decref(layers);
    json_decref(themes);
    return made;
}
