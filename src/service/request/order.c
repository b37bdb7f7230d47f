/* Reads arguments against the tables of a route and of its generator. */
#include "service/request/order.h"

#include "base/numbers.h"
#include "base/spelling.h"
#include "service/request/route.h"

#include <string.h>
#include <strings.h>

enum { MOST_GENERATOR_PARAMS = MG_MAX((int)MG_SETTING_COUNT, (int)MG_DUNGEON_MAX_PARAMS) };

typedef struct {
    mg_order *order;
    const char *version; /* As given, or NULL. */
    /* The generator's table, and where its values go. */
    const mg_param *params[MOST_GENERATOR_PARAMS];
    size_t count;
    int32_t *values;
    bool given[MOST_GENERATOR_PARAMS];
} reader;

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

static mg_status refuse_repeat(const char *name, mg_error *error)
{
    return mg_fail(error, MG_INVALID, "%s is given twice, with different values; give it once", name);
}

static mg_status read_seed(mg_order *order, const char *text, mg_error *error)
{
    if (!order->given[MG_ARG_SEED])
        return mg_seed_parse(text, &order->seed, error);
    mg_seed again;
    MG_TRY(mg_seed_parse(text, &again, error));
    return strcmp(again.text, order->seed.text) == 0 ? MG_OK : refuse_repeat("seed", error);
}

static mg_status read_row(reader *read, const mg_route_param *row, const char *text, mg_error *error)
{
    mg_order *order = read->order;
    if (row->arg == MG_ARG_SEED) {
        MG_TRY(read_seed(order, text, error));
    } else if (row->arg == MG_ARG_VERSION) {
        if (read->version && strcasecmp(read->version, text) != 0)
            return refuse_repeat(row->param.name, error);
        read->version = text;
    } else {
        int64_t value = 0;
        MG_TRY(mg_route_param_parse(row, order->catalog, text, &value, error));
        if (order->given[row->arg] && order->values[row->arg] != value)
            return refuse_repeat(row->param.name, error);
        order->values[row->arg] = value;
    }
    order->given[row->arg] = true;
    return MG_OK;
}

static mg_status read_route_params(reader *read, const mg_arguments *arguments, mg_error *error)
{
    mg_order *order = read->order;
    for (const mg_route_param *const *row = order->route->params; *row; row++)
        order->values[(*row)->arg] = (*row)->param.fallback;
    for (mg_argument argument = {0}; mg_arguments_next(arguments, &argument);) {
        const mg_route_param *row = find_row(order->route, argument.name);
        if (row)
            MG_TRY(read_row(read, row, argument.value, error));
    }
    return MG_OK;
}

/* Takes the generator's table and defaults, which depend on `preset` or `algo`. */
static void choose_generator(reader *read)
{
    mg_order *order = read->order;
    if (!order->given[MG_ARG_SEED])
        order->seed = order->catalog->seed;
    if (order->route->generator == MG_WORLD_GENERATOR) {
        order->world.seed = order->seed.value;
        read->values = order->world.settings;
        read->count = MG_SETTING_COUNT;
        memcpy(read->values, order->catalog->presets[order->values[MG_ARG_PRESET]].settings,
               sizeof order->world.settings);
        for (size_t i = 0; i < read->count; i++)
            read->params[i] = &mg_world_params[i];
    } else {
        order->dungeon.seed = order->seed.value;
        order->dungeon.algorithm = mg_algorithms[order->values[MG_ARG_ALGO]];
        read->values = order->dungeon.values;
        read->count = mg_algorithm_params(order->dungeon.algorithm, read->params);
        for (size_t i = 0; i < read->count; i++)
            read->values[i] = (int32_t)read->params[i]->fallback;
    }
}

static mg_status refuse_unknown(const reader *read, const char *name, mg_error *error)
{
    const mg_route *route = read->order->route;
    mg_spelling spelling = {.word = name};
    for (const mg_route_param *const *row = route->params; *row; row++)
        mg_spelling_offer(&spelling, (*row)->param.name);
    if (route->generator == MG_WORLD_GENERATOR) {
        for (size_t i = 0; i < read->count; i++)
            mg_spelling_consider(&spelling, read->params[i]->name);
        return mg_fail(error, MG_INVALID,
                       "unknown parameter \"%.60s\"%s; %s takes %s and the world settings in /algorithms",
                       name, spelling.hint, route->path, spelling.list);
    }
    for (size_t i = 0; i < read->count; i++)
        mg_spelling_offer(&spelling, read->params[i]->name);
    return mg_fail(error, MG_INVALID, "unknown parameter \"%.60s\"%s; algo=%s takes %s", name, spelling.hint,
                   mg_algorithm_name(read->order->dungeon.algorithm), spelling.list);
}

static mg_status read_generator_param(reader *read, mg_argument argument, mg_error *error)
{
    for (size_t i = 0; i < read->count; i++) {
        if (!same_name(read->params[i]->name, argument.name))
            continue;
        int64_t value = 0;
        MG_TRY(mg_param_parse(read->params[i], argument.value, &value, error));
        if (read->given[i] && read->values[i] != value)
            return refuse_repeat(read->params[i]->name, error);
        read->values[i] = (int32_t)value;
        read->given[i] = true;
        return MG_OK;
    }
    return refuse_unknown(read, argument.name, error);
}

static mg_status check_required(const mg_order *order, mg_error *error)
{
    for (const mg_route_param *const *row = order->route->params; *row; row++) {
        if (!(*row)->required || order->given[(*row)->arg])
            continue;
        /* The refusal of an empty value says what is accepted. */
        int64_t value = 0;
        mg_error cause;
        mg_status status = mg_route_param_parse(*row, order->catalog, "", &value, &cause);
        return mg_fail(error, status, "%s is missing: %.*s", (*row)->param.name,
                       (int)(strlen(cause.detail) - strlen(", not \"\"")), cause.detail);
    }
    return MG_OK;
}

static bool was_given(const reader *read, const char *name)
{
    for (size_t i = 0; i < read->count; i++)
        if (same_name(read->params[i]->name, name))
            return read->given[i];
    return false;
}

static mg_status refuse_unused_pack(const mg_dungeon *dungeon, mg_error *error)
{
    mg_spelling drawn = {.word = ""};
    for (const mg_algorithm *const *algorithm = mg_algorithms; *algorithm; algorithm++)
        if (mg_algorithm_is_drawn(*algorithm))
            mg_spelling_offer(&drawn, mg_algorithm_name(*algorithm));
    return mg_fail(error, MG_INVALID,
                   "pack: algo=%s uses a pack only for vaults; give vaults, or an algo among %s",
                   mg_algorithm_name(dungeon->algorithm), drawn.list);
}

/* Leaves out a pack whose prefabs cannot affect the level, so that changing them changes neither key nor
 * version. To ask for one that gives no rules either is a mistake, unless the request itself says vaults=0.
 */
static mg_status choose_pack(const reader *read, const mg_order_extras *extras, mg_error *error)
{
    mg_order *order = read->order;
    mg_dungeon *dungeon = &order->dungeon;
    if (extras->pack && order->given[MG_ARG_PACK])
        return refuse_repeat("pack", error);
    if (extras->pack)
        dungeon->pack = extras->pack;
    else if (order->given[MG_ARG_PACK])
        dungeon->pack = order->catalog->packs[order->values[MG_ARG_PACK]].pack;
    else if (mg_dungeon_uses_pack(dungeon))
        dungeon->pack = mg_catalog_pack(order->catalog, mg_algorithm_pack(dungeon->algorithm))->pack;
    order->rules = extras->rules;
    if (!order->rules && dungeon->pack)
        order->rules = mg_pack_rules(dungeon->pack);
    if (mg_dungeon_uses_pack(dungeon))
        return MG_OK;
    bool gives_rules = order->rules && !extras->rules;
    if (dungeon->pack && !gives_rules && !was_given(read, "vaults"))
        return refuse_unused_pack(dungeon, error);
    dungeon->pack = NULL;
    return MG_OK;
}

static mg_status read_parameters(mg_order *order, const mg_arguments *arguments,
                                 const mg_order_extras *extras, mg_error *error)
{
    reader read = {.order = order};
    MG_TRY(read_route_params(&read, arguments, error));
    choose_generator(&read);
    for (mg_argument argument = {0}; mg_arguments_next(arguments, &argument);)
        if (!find_row(order->route, argument.name))
            MG_TRY(read_generator_param(&read, argument, error));
    MG_TRY(check_required(order, error));

    if (extras->suffix >= 0)
        order->values[MG_ARG_FORMAT] = extras->suffix;
    else if (!order->given[MG_ARG_FORMAT])
        order->values[MG_ARG_FORMAT] = extras->accepted;
    if (order->route->generator == MG_DUNGEON_GENERATOR) {
        mg_dungeon_adjust_defaults(&order->dungeon, read.given);
        MG_TRY(choose_pack(&read, extras, error));
    }

    mg_order_set_version(order);
    if (read.version && strcasecmp(read.version, order->version) != 0)
        return mg_fail(error, MG_WRONG_VERSION,
                       "version must be %s, not \"%.60s\": this is not the map that the URL was pinned to",
                       order->version, read.version);
    return MG_OK;
}

mg_status mg_order_read(mg_order *order, const mg_arguments *arguments, const mg_order_extras *extras,
                        mg_error *error)
{
    enum { COST_OF_A_TEXT = 100 };
    order->cost = COST_OF_A_TEXT;
    order->compressible = true;
    if (order->route->params)
        MG_TRY(read_parameters(order, arguments, extras, error));
    return order->route->settle ? order->route->settle(order, error) : MG_OK;
}
