/* Reads arguments against the tables of a route and of its generator. */
#include "service/request/order.h"

#include "base/utf8.h"
#include "service/request/generator.h"
#include "service/request/route.h"

#include <string.h>
#include <strings.h>

static bool same_name(const char *a, const char *b)
{
    return (a[0] | ' ') == (b[0] | ' ') && strcasecmp(a, b) == 0;
}

static const mg_route_param *find_row(const mg_route *route, const char *name)
{
    for (const mg_route_param *const *row = route->params; *row; row++)
        if (same_name((*row)->param.name, name))
            return *row;
    return NULL;
}

mg_status mg_refuse_repeat(const char *name, mg_error *error)
{
    return mg_fail(error, MG_INVALID, "%s is given twice, with different values; give it once", name);
}

mg_status mg_order_needs(const mg_order *order, mg_generation since, const char *what, mg_error *error)
{
    if (order->generation >= since)
        return MG_OK;
    return mg_fail(error, MG_INVALID, "%.60s needs generation=%d or later, and this map is of generation %d",
                   what, (int)since, (int)order->generation);
}

static mg_status read_seed(mg_order *order, const char *text, mg_error *error)
{
    if (!order->given[MG_ARG_SEED])
        return mg_seed_parse(text, &order->seed, error);
    mg_seed again;
    MG_TRY(mg_seed_parse(text, &again, error));
    return strcmp(again.text, order->seed.text) == 0 ? MG_OK : mg_refuse_repeat("seed", error);
}

static mg_status read_text(mg_order *order, const mg_route_param *row, const char *text, mg_error *error)
{
    if (order->given[row->arg] && strcasecmp(order->texts[row->arg], text) != 0)
        return mg_refuse_repeat(row->param.name, error);
    /* A wrong version is a conflict, whatever it looks like. */
    if (row->arg != MG_ARG_VERSION && (!*text || strlen(text) > MG_ARG_MAX_TEXT || !mg_is_utf8(text)))
        return mg_fail(error, MG_INVALID, "%s must be 1 to %d bytes of UTF-8, not \"%.60s\"", row->param.name,
                       MG_ARG_MAX_TEXT, text);
    order->texts[row->arg] = text;
    return MG_OK;
}

static mg_status read_value(mg_order *order, const mg_route_param *row, const char *text, mg_error *error)
{
    int64_t value = 0;
    MG_TRY(mg_route_param_parse(row, order->catalog, text, &value, error));
    if (order->given[row->arg] && row->param.type == MG_PARAM_SET)
        value |= order->values[row->arg];
    else if (order->given[row->arg] && order->values[row->arg] != value)
        return mg_refuse_repeat(row->param.name, error);
    order->values[row->arg] = value;
    return MG_OK;
}

static mg_status read_route_params(mg_order *order, const mg_arguments *arguments, mg_error *error)
{
    for (const mg_route_param *const *row = order->route->params; *row; row++)
        order->values[(*row)->arg] = (*row)->param.fallback;
    for (mg_argument argument = {0}; mg_arguments_next(arguments, &argument);) {
        const mg_route_param *row = find_row(order->route, argument.name);
        if (!row)
            continue;
        if (row->arg == MG_ARG_SEED)
            MG_TRY(read_seed(order, argument.value, error));
        else
            MG_TRY((row->is_text ? read_text : read_value)(order, row, argument.value, error));
        order->given[row->arg] = true;
    }
    return MG_OK;
}

static mg_status refuse_unknown(const mg_order *order, const mg_generator_table *table, const char *name,
                                mg_error *error)
{
    const mg_route *route = order->route;
    mg_spelling spelling = {.word = name};
    for (const mg_route_param *const *row = route->params; *row; row++)
        if (!route->generator || !route->generator->takes || route->generator->takes(order, (*row)->arg))
            mg_spelling_offer(&spelling, (*row)->param.name);
    if (route->generator)
        return route->generator->refuse_unknown(order, table, &spelling, error);
    return mg_fail(error, MG_INVALID, "unknown parameter \"%.60s\"%s; %s takes %s", name, spelling.hint,
                   route->path, spelling.list);
}

static mg_status read_generator_param(const mg_order *order, mg_generator_table *table, mg_argument argument,
                                      mg_error *error)
{
    for (size_t i = 0; i < table->count; i++) {
        if (!same_name(table->params[i]->name, argument.name))
            continue;
        int64_t value = 0;
        MG_TRY(mg_param_parse(table->params[i], argument.value, &value, error));
        if (table->given[i] && table->values[i] != value)
            return mg_refuse_repeat(table->params[i]->name, error);
        table->values[i] = (int32_t)value;
        table->given[i] = true;
        return MG_OK;
    }
    return refuse_unknown(order, table, argument.name, error);
}

static mg_status check_required(const mg_order *order, mg_error *error)
{
    for (const mg_route_param *const *row = order->route->params; *row; row++) {
        if (!(*row)->required || order->given[(*row)->arg])
            continue;
        if ((*row)->is_text)
            return mg_fail(error, MG_INVALID, "%s is missing. %s", (*row)->param.name, (*row)->param.help);
        /* The refusal of an empty value says what is accepted. */
        int64_t value = 0;
        mg_error cause;
        mg_status status = mg_route_param_parse(*row, order->catalog, "", &value, &cause);
        return mg_fail(error, status, "%s is missing: %.*s", (*row)->param.name,
                       (int)(strlen(cause.detail) - strlen(", not \"\"")), cause.detail);
    }
    return MG_OK;
}

/* The request's own word comes first, then what its version implies, then the default. */
static void choose_generation(mg_order *order)
{
    const char *version = order->texts[MG_ARG_VERSION];
    if (order->given[MG_ARG_GENERATION])
        order->generation = (mg_generation)order->values[MG_ARG_GENERATION];
    else if (version && mg_version_generation(version))
        order->generation = mg_version_generation(version);
}

/* A world's setting that the request did not give comes from its preset. */
static mg_status check_setting(const mg_order *order, const mg_generator_table *table, size_t index,
                               mg_error *error)
{
    const mg_param *param = table->params[index];
    if (table->given[index] || order->generation >= param->since)
        return mg_order_needs(order, param->since, param->name, error);
    mg_error preset;
    mg_error_set(&preset, "preset %s", order->catalog->presets[order->values[MG_ARG_PRESET]].name);
    return mg_order_needs(order, param->since, preset.detail, error);
}

/* Refuses what the order's generation does not have. */
static mg_status check_generation(const mg_order *order, const mg_generator_table *table, mg_error *error)
{
    if (order->generation == MG_NEWEST_GENERATION)
        return MG_OK;
    for (const mg_route_param *const *row = order->route->params; *row; row++)
        if ((*row)->is_text ? order->given[(*row)->arg]
                            : order->values[(*row)->arg] != (*row)->param.fallback)
            MG_TRY(mg_order_needs(order, (*row)->param.since, (*row)->param.name, error));
    for (size_t i = 0; i < table->count; i++)
        if (table->values[i] != table->params[i]->fallback)
            MG_TRY(check_setting(order, table, i, error));
    return mg_order_needs(order, order->route->since, order->route->path, error);
}

static mg_status check_version(const mg_order *order, mg_error *error)
{
    const char *pinned = order->texts[MG_ARG_VERSION];
    if (!pinned || strcasecmp(pinned, order->version) == 0)
        return MG_OK;
    return mg_fail(error, MG_WRONG_VERSION,
                   "version must be %s, not \"%.60s\": this is not the map that the URL was pinned to",
                   order->version, pinned);
}

static mg_status read_parameters(mg_order *order, const mg_arguments *arguments, mg_error *error)
{
    const mg_generator *generator = order->route->generator;
    mg_generator_table table = {0};
    MG_TRY(read_route_params(order, arguments, error));
    if (!order->given[MG_ARG_SEED])
        order->seed = order->catalog->seed;
    order->generation = order->catalog->generation;
    if (generator)
        generator->begin(order, &table);
    for (mg_argument argument = {0}; mg_arguments_next(arguments, &argument);)
        if (!find_row(order->route, argument.name))
            MG_TRY(read_generator_param(order, &table, argument, error));
    MG_TRY(check_required(order, error));

    if (order->route->takes_suffix && (order->has_suffix || !order->given[MG_ARG_FORMAT]))
        order->values[MG_ARG_FORMAT] = order->implied_format;
    if (!generator)
        return MG_OK;
    choose_generation(order);
    MG_TRY(check_generation(order, &table, error));
    MG_TRY(generator->finish(order, &table, error));
    return check_version(order, error);
}

mg_status mg_order_read(mg_order *order, const mg_arguments *arguments, mg_error *error)
{
    enum { COST_OF_A_TEXT = 100 };
    order->cost = COST_OF_A_TEXT;
    order->compressible = true;
    if (order->route->params)
        MG_TRY(read_parameters(order, arguments, error));
    return order->route->settle ? order->route->settle(order, error) : MG_OK;
}

static void add_text(mg_buffer *key, const char *text)
{
    mg_buffer_add(key, text, strlen(text) + 1);
}

void mg_order_key(const mg_order *order, mg_buffer *key)
{
    const mg_route *route = order->route;
    mg_key_numbers numbers;
    numbers.size = 0;
    mg_key_add(&numbers, mg_route_index(route));
    for (int i = 0; i < MG_ARG_KEYED_COUNT; i++) {
        if (order->values[i] || order->texts[i]) {
            mg_key_add(&numbers, i);
            mg_key_add(&numbers, order->values[i]);
        }
    }
    mg_key_add(&numbers, MG_ARG_KEYED_COUNT);
    mg_key_add(&numbers, order->generation);
    if (route->generator)
        route->generator->add_to_key(order, &numbers);
    if (route->describes_service) {
        mg_key_add(&numbers, (int64_t)order->catalog->fingerprint);
        mg_key_add(&numbers, order->values[MG_ARG_PRESET]);
        mg_key_add(&numbers, order->values[MG_ARG_PACK]);
    }
    mg_buffer_add(key, numbers.bytes, numbers.size);
    for (int i = 0; i < MG_ARG_KEYED_COUNT; i++)
        if (order->texts[i])
            add_text(key, order->texts[i]);
    add_text(key, order->seed.text);
    if (route->describes_service)
        mg_buffer_text(key, order->base_url);
}
