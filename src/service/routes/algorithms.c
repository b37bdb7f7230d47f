/* /algorithms: every parameter table, preset, pack and format, for building a form from. */
#include "service/routes/routes.h"

#include "content/world/content.h"
#include "map/pyramid.h"
#include "render/relief.h"
#include "service/json_text.h"

#include <string.h>

static json_t *describe_value(const mg_param *param, int64_t value)
{
    if (param->type == MG_PARAM_INTEGER)
        return json_integer(value);
    if (param->type == MG_PARAM_DECIMAL)
        return json_real((double)value / MG_DECIMAL_ONE);
    if (param->type == MG_PARAM_BOOLEAN)
        return json_boolean(value);
    char text[MG_PARAM_TEXT_SIZE];
    mg_param_format(param, value, text);
    return json_string(text);
}

static json_t *describe(const mg_param *param, const char *type, json_t *fallback, json_t *choices)
{
    bool ranged =
        param->min < param->max && (param->type == MG_PARAM_INTEGER || param->type == MG_PARAM_DECIMAL);
    return json_pack("{s:s, s:s, s:o, s:o, s:o, s:o, s:s}", "name", param->name, "type", type, "default",
                     fallback, "min", ranged ? describe_value(param, param->min) : json_null(), "max",
                     ranged ? describe_value(param, param->max) : json_null(), "choices", choices, "help",
                     param->help);
}

static json_t *describe_param(const mg_param *param, bool has_default)
{
    static const char *const types[] = {
        [MG_PARAM_INTEGER] = "integer", [MG_PARAM_DECIMAL] = "number", [MG_PARAM_BOOLEAN] = "boolean",
        [MG_PARAM_CHOICE] = "choice",   [MG_PARAM_SET] = "set",
    };
    json_t *choices = param->choices ? json_array() : json_null();
    for (size_t i = 0; param->choices && param->choices[i]; i++)
        mg_json_append(&choices, json_string(param->choices[i]));
    return describe(param, types[param->type],
                    has_default ? describe_value(param, param->fallback) : json_null(), choices);
}

static json_t *describe_row(const mg_route_param *row, const mg_catalog *catalog)
{
    bool has_default = !row->required && row->param.fallback != MG_DEPENDS;
    if (row->is_text && !row->choice)
        return describe(&row->param, "text", json_null(), json_null());
    if (!row->choice)
        return describe_param(&row->param, has_default);
    json_t *choices = json_array();
    for (size_t i = 0; row->choice(catalog, i); i++)
        mg_json_append(&choices, json_string(row->choice(catalog, i)));
    json_t *fallback =
        has_default ? json_string(row->choice(catalog, (size_t)row->param.fallback)) : json_null();
    return describe(&row->param, "choice", fallback, choices);
}

static json_t *describe_routes(const mg_catalog *catalog)
{
    json_t *routes = json_array();
    for (int i = 0; i < MG_ROUTE_COUNT; i++) {
        const mg_route *route = mg_routes[i];
        json_t *params = json_array();
        json_t *required = json_array();
        for (const mg_route_param *const *row = route->params; row && *row; row++) {
            mg_json_append(&params, describe_row(*row, catalog));
            if ((*row)->required)
                mg_json_append(&required, json_string((*row)->param.name));
        }
        mg_json_append(&routes, json_pack("{s:s, s:s, s:o, s:o}", "name", mg_route_name(i), "path",
                                          route->path, "params", params, "required", required));
    }
    return routes;
}

static json_t *describe_algorithms(void)
{
    json_t *algorithms = json_array();
    for (const mg_algorithm *const *algorithm = mg_algorithms; *algorithm; algorithm++) {
        const mg_param *table[MG_DUNGEON_MAX_PARAMS];
        size_t count = mg_algorithm_params(*algorithm, table);
        json_t *params = json_array();
        for (size_t i = 0; i < count; i++)
            mg_json_append(&params, describe_param(table[i], true));
        mg_json_append(&algorithms, json_pack("{s:s, s:s, s:s?, s:o}", "name", mg_algorithm_name(*algorithm),
                                              "summary", mg_algorithm_summary(*algorithm), "pack",
                                              mg_algorithm_pack(*algorithm), "params", params));
    }
    return algorithms;
}

static json_t *describe_preset(const mg_named_preset *preset)
{
    json_t *values = json_object();
    for (size_t i = 0; values && i < MG_SETTING_COUNT; i++) {
        const mg_param *param = &mg_world_params[i];
        if (json_object_set_new(values, param->name, describe_value(param, preset->settings[i])) != 0) {
            json_decref(values);
            values = NULL;
        }
    }
    return json_pack("{s:s, s:s, s:s, s:o}", "name", preset->name, "summary", preset->summary, "pack",
                     preset->pack ? preset->pack : preset->builtin_pack, "values", values);
}

static json_t *describe_relief(const mg_legend *legend)
{
    json_t *zooms = json_array();
    for (int32_t zoom = 0; zoom <= MG_CELL_ZOOM; zoom++) {
        json_t *list = json_array();
        for (size_t id = 0; id < legend->count; id++)
            mg_json_append(&list, json_sprintf("#%06x", (unsigned)mg_relief_color(&legend->entries[id],
                                                                                  MG_CELL_ZOOM - zoom)));
        mg_json_append(&zooms, list);
    }
    return zooms;
}

/* What /nearest can find besides terrains. A pack may have several entries for one kind of building. */
static json_t *describe_kinds(const mg_content *content)
{
    json_t *sites = json_array(), *landmarks = json_array(), *buildings = json_array(),
           *scatter = json_array();
    for (size_t i = 0; i < content->sites.count; i++)
        mg_json_append(&sites, json_string(content->sites.kinds[i].kind));
    for (size_t i = 0; i < content->landmark_count; i++)
        mg_json_append(&landmarks, json_string(content->landmarks[i].kind));
    const mg_building_kind *kinds = content->cities.buildings;
    for (int32_t i = 0; i < content->cities.building_count; i++) {
        int32_t first = 0;
        while (strcmp(kinds[first].kind, kinds[i].kind) != 0)
            first++;
        if (first == i)
            mg_json_append(&buildings, json_string(kinds[i].kind));
    }
    for (size_t i = 0; i < content->scatter_count; i++)
        mg_json_append(&scatter, json_string(content->scatter[i].type));
    return json_pack("{s:o, s:o, s:o, s:o}", "sites", sites, "landmarks", landmarks, "buildings", buildings,
                     "scatter", scatter);
}

static json_t *describe_world(const mg_catalog *catalog, const mg_content *content)
{
    json_t *params = json_array();
    for (size_t i = 0; i < MG_SETTING_COUNT; i++) {
        mg_param param = mg_world_params[i];
        param.fallback = catalog->presets[0].settings[i];
        mg_json_append(&params, describe_param(&param, true));
    }
    json_t *presets = json_array();
    for (size_t i = 0; i < catalog->preset_count; i++)
        mg_json_append(&presets, describe_preset(&catalog->presets[i]));
    return json_pack("{s:o, s:o, s:o, s:o}", "params", params, "presets", presets, "relief_colors",
                     describe_relief(&content->legend), "kinds", describe_kinds(content));
}

static json_t *describe_pack(const mg_catalog *catalog, size_t index)
{
    mg_pack_summary has = mg_catalog_pack_summary(catalog, index);
    return json_pack("{s:s, s:b, s:b, s:b, s:b}", "name", catalog->packs[index].name, "built_in",
                     catalog->packs[index].built_in, "world", has.world, "tileset", has.tileset, "prefabs",
                     has.prefabs);
}

static json_t *describe_packs(const mg_catalog *catalog)
{
    json_t *packs = json_array();
    for (size_t i = 0; i < catalog->pack_count; i++)
        mg_json_append(&packs, describe_pack(catalog, i));
    return packs;
}

static json_t *describe_formats(void)
{
    json_t *formats = json_array();
    for (const mg_format *const *format = mg_formats; *format; format++)
        mg_json_append(&formats, json_pack("{s:s, s:s, s:b}", "name", (*format)->name, "media_type",
                                           (*format)->media_type, "dungeons_only", (*format)->dungeons_only));
    return formats;
}

static mg_status answer(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                        mg_error *error)
{
    (void)memo, (void)arena;
    const mg_catalog *catalog = order->catalog;
    mg_world_packs packs;
    MG_TRY(mg_catalog_world(catalog, (size_t)order->values[MG_ARG_PRESET], order->values[MG_ARG_PACK], &packs,
                            error));
    json_t *document =
        json_pack("{s:s, s:i, s:s, s:o, s:o, s:o, s:o, s:o}", "release", MG_RELEASE, "generation",
                  (int)catalog->generation, "seed", catalog->seed.text, "algorithms", describe_algorithms(),
                  "world", describe_world(catalog, mg_pack_world(packs.world)), "packs",
                  describe_packs(catalog), "formats", describe_formats(), "routes", describe_routes(catalog));
    return mg_answer_json(document, result, error);
}

static mg_status settle(mg_order *order, mg_error *error)
{
    enum { COST_OF_THE_TABLES = 3000, COST_OF_A_NAME = 20 };
    (void)error;
    order->cost =
        COST_OF_THE_TABLES + COST_OF_A_NAME * (order->catalog->pack_count + order->catalog->preset_count);
    return MG_OK;
}

const mg_route mg_algorithms_route = {
    .name = "algorithms",
    .path = "/algorithms",
    .params = (const mg_route_param *const[]){&mg_preset_param, &mg_world_pack_param, NULL},
    .describes_service = true,
    .settle = settle,
    .answer = answer,
};
