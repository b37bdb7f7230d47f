/* The part of an order that names a level: its algorithm, parameters, pack and rules. */
#include "base/hash.h"
#include "content/graph/read.h"
#include "content/interior/interiors.h"
#include "content/prefab/prefab.h"
#include "content/spawns/spawns.h"
#include "service/request/building_order.h"
#include "service/request/generator.h"

#include <string.h>

static void begin(mg_order *order, mg_generator_table *table)
{
    order->dungeon.algorithm = mg_algorithms[order->values[MG_ARG_ALGO]];
    table->values = order->dungeon.values;
    table->count = mg_algorithm_params(order->dungeon.algorithm, table->params);
    for (size_t i = 0; i < table->count; i++)
        table->values[i] = (int32_t)table->params[i]->fallback;
}

static mg_status refuse_unknown(const mg_order *order, const mg_generator_table *table, mg_spelling *spelling,
                                mg_error *error)
{
    for (size_t i = 0; i < table->count; i++)
        mg_spelling_offer(spelling, table->params[i]->name);
    return mg_fail(error, MG_INVALID, "unknown parameter \"%.60s\"%s; algo=%s takes %s", spelling->word,
                   spelling->hint, mg_algorithm_name(order->dungeon.algorithm), spelling->list);
}

static bool takes(const mg_order *order, mg_arg arg)
{
    if (arg == MG_ARG_KIND || arg == MG_ARG_PRESET)
        return mg_algorithm_is_indoors(order->dungeon.algorithm);
    return arg != MG_ARG_FLOW || mg_algorithm_takes_graph(order->dungeon.algorithm);
}

static bool was_given(const mg_generator_table *table, const char *name)
{
    for (size_t i = 0; i < table->count; i++)
        if (strcmp(table->params[i]->name, name) == 0)
            return table->given[i];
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

/* A pack of the user's takes the place of a built-in one, unless it may be older than the algorithm. */
static mg_status usual_pack(const mg_catalog *catalog, const mg_algorithm *algorithm, const mg_pack **pack,
                            mg_error *error)
{
    const char *name = mg_algorithm_pack(algorithm);
    if (!mg_algorithm_version(algorithm))
        return mg_catalog_builtin(catalog, name, pack, error);
    return mg_catalog_pack_at(catalog, (size_t)(mg_catalog_pack(catalog, name) - catalog->packs), pack,
                              error);
}

/* With only art, decor or spawn tables, a pack dresses the levels of the algorithm's own. */
static bool only_dresses(const mg_pack *pack)
{
    return (mg_pack_art(pack) || pack->spawns || pack->decor) && pack->prefab_count == 0 &&
           !mg_pack_part_hash(pack, MG_PART_GRAPHS) && !mg_pack_part_hash(pack, MG_PART_INTERIORS);
}

static mg_status choose_decor(mg_order *order, mg_error *error)
{
    mg_dungeon *dungeon = &order->dungeon;
    if (!mg_dungeon_uses_decor(dungeon))
        return MG_OK;
    if (!dungeon->pack || !dungeon->pack->decor)
        return mg_catalog_builtin(order->catalog, MG_DEFAULT_DECOR_PACK, &dungeon->decor_pack, error);
    dungeon->decor_pack = dungeon->pack;
    dungeon->own_decor = true;
    return MG_OK;
}

/* Leaves out a pack whose prefabs cannot affect the level, so that changing them changes neither key nor
 * version. To ask for one that gives no rules, spawn tables or art either is a mistake, unless the request
 * itself says vaults=0.
 */
static mg_status choose_pack(mg_order *order, const mg_generator_table *table, mg_error *error)
{
    const mg_catalog *catalog = order->catalog;
    mg_dungeon *dungeon = &order->dungeon;
    if (mg_algorithm_is_indoors(dungeon->algorithm))
        return mg_choose_floor_plan(order, error);
    MG_TRY(mg_refuse_floor_plan(order, error));
    if (order->posted.pack && order->given[MG_ARG_PACK])
        return mg_refuse_repeat("pack", error);
    if (order->posted.pack)
        dungeon->pack = order->posted.pack;
    else if (order->given[MG_ARG_PACK])
        MG_TRY(mg_catalog_pack_at(catalog, (size_t)order->values[MG_ARG_PACK], &dungeon->pack, error));
    else if (mg_dungeon_uses_pack(dungeon))
        MG_TRY(usual_pack(catalog, dungeon->algorithm, &dungeon->pack, error));
    order->rules = order->posted.rules;
    if (!order->rules && dungeon->pack)
        order->rules = mg_pack_rules(dungeon->pack);
    order->art_pack = dungeon->pack && mg_pack_art(dungeon->pack) ? dungeon->pack : NULL;
    dungeon->spawns = dungeon->pack ? dungeon->pack->spawns : NULL;
    MG_TRY(choose_decor(order, error));
    if (dungeon->pack && mg_dungeon_uses_pack(dungeon) && only_dresses(dungeon->pack))
        MG_TRY(usual_pack(catalog, dungeon->algorithm, &dungeon->pack, error));
    if (mg_dungeon_uses_pack(dungeon))
        return MG_OK;
    bool gives_rules = order->rules && !order->posted.rules;
    bool dresses = gives_rules || order->art_pack || dungeon->spawns || order->dungeon.own_decor;
    if (dungeon->pack && !dresses && dungeon->pack->decor && !was_given(table, "decor"))
        return mg_fail(error, MG_INVALID,
                       "pack: its decor is used only if you ask for some; give decor, up to 100");
    if (dungeon->pack && !dresses && !dungeon->pack->decor && !was_given(table, "vaults"))
        return refuse_unused_pack(dungeon, error);
    dungeon->pack = NULL;
    return MG_OK;
}

static mg_status choose_graph(mg_order *order, const mg_generator_table *table, mg_error *error)
{
    static const char *const for_drawn_graphs[] = {"rooms", "locks"};
    mg_dungeon *dungeon = &order->dungeon;
    const char *flow = order->texts[MG_ARG_FLOW];
    const char *source = flow ? "flow" : "graph";
    dungeon->graph = order->posted.graph;
    if (!flow && !dungeon->graph)
        return MG_OK;
    if (!mg_algorithm_takes_graph(dungeon->algorithm))
        return mg_fail(error, MG_INVALID, "%s: algo=%s takes no graph; give algo=graph", source,
                       mg_algorithm_name(dungeon->algorithm));
    if (flow && dungeon->graph)
        return mg_fail(error, MG_INVALID,
                       "flow names a graph of the pack's, but the body has a graph too; give one");
    for (size_t i = 0; i < MG_COUNT(for_drawn_graphs); i++)
        if (was_given(table, for_drawn_graphs[i]))
            return mg_fail(error, MG_INVALID,
                           "%s: the %s already says what %s the level has; give one of the two",
                           for_drawn_graphs[i], source, for_drawn_graphs[i]);
    return flow ? mg_pack_graph(dungeon->pack, flow, &dungeon->graph, error) : MG_OK;
}

static uint64_t hash_level(const mg_dungeon *dungeon, const mg_rules *rules)
{
    const char *name = mg_algorithm_name(dungeon->algorithm);
    uint64_t hash = mg_hash_text(name, dungeon->seed);
    if (dungeon->graph)
        hash = mg_hash_text("graph", hash + dungeon->graph->hash);
    if (dungeon->spawns)
        hash = mg_hash_text("spawns", hash + dungeon->spawns->hash);
    if (dungeon->decor_pack)
        hash = mg_hash_text("decor", hash + mg_pack_hash(dungeon->decor_pack));
    if (rules)
        hash = mg_hash_text("rules", hash + mg_rules_hash(rules));
    if (dungeon->pack && dungeon->generation >= MG_GENERATION_2)
        hash += dungeon->pack->under_hash;
    if (dungeon->floor_plan)
        return mg_hash_text(dungeon->floor_plan->kind,
                            hash + mg_pack_part_hash(dungeon->pack, MG_PART_INTERIORS));
    return dungeon->pack ? mg_hash_text(name, hash + mg_pack_hash(dungeon->pack)) : hash;
}

static mg_status finish(mg_order *order, const mg_generator_table *table, mg_error *error)
{
    mg_dungeon *dungeon = &order->dungeon;
    unsigned first_number = mg_algorithm_version(dungeon->algorithm);
    if (!first_number)
        MG_TRY(mg_order_needs(order, MG_GENERATION_2, mg_algorithm_name(dungeon->algorithm), error));
    dungeon->seed = order->seed.value;
    dungeon->generation = order->generation;
    mg_dungeon_adjust_defaults(dungeon, table->given);
    MG_TRY(choose_pack(order, table, error));
    MG_TRY(choose_graph(order, table, error));
    if (order->posted.spawns)
        dungeon->spawns = order->posted.spawns;
    if (dungeon->spawns)
        MG_TRY(mg_order_needs(order, MG_GENERATION_2, "spawns", error));
    mg_version_format(order->generation, first_number, hash_level(dungeon, order->rules), order->version);
    return MG_OK;
}

/* NULL if the request names none, the usual one, or one that has no effect. */
static const char *pack_name(const mg_order *order)
{
    const mg_dungeon *dungeon = &order->dungeon;
    if (!order->given[MG_ARG_PACK] || (!dungeon->pack && !order->rules && !order->art_pack &&
                                       !dungeon->spawns && !order->dungeon.own_decor))
        return NULL;
    const char *name = order->catalog->packs[order->values[MG_ARG_PACK]].name;
    bool usual = dungeon->pack && mg_algorithm_version(dungeon->algorithm) &&
                 strcmp(name, mg_algorithm_pack(dungeon->algorithm)) == 0;
    return usual ? NULL : name;
}

static bool has_next(const mg_order *order)
{
    bool uses_posted_pack = order->posted.pack && (order->dungeon.pack || order->rules || order->art_pack ||
                                                   order->dungeon.spawns || order->dungeon.own_decor);
    return !uses_posted_pack && !order->posted.has_content && mg_dungeon_has_next(&order->dungeon);
}

void mg_order_next_query(const mg_order *order, mg_buffer *query)
{
    const mg_dungeon *dungeon = &order->dungeon;
    if (!has_next(order))
        return;
    mg_query_add(query, "algo", mg_algorithm_name(dungeon->algorithm));
    mg_query_add(query, "seed", order->seed.text);
    if (pack_name(order))
        mg_query_add(query, "pack", pack_name(order));
    if (mg_furnishing_preset(order))
        mg_query_add(query, "preset", mg_furnishing_preset(order));
    if (dungeon->floor_plan)
        mg_query_add(query, "kind", dungeon->floor_plan->kind);
    if (dungeon->graph)
        mg_query_add(query, "flow", dungeon->graph->name);
    const mg_param *params[MG_DUNGEON_MAX_PARAMS];
    for (size_t i = 0, count = mg_algorithm_params(dungeon->algorithm, params); i < count; i++) {
        bool is_floor = strcmp(params[i]->name, "floor") == 0;
        mg_query_add_changed(query, params[i], dungeon->values[i] + is_floor, params[i]->fallback);
    }
    if (order->values[MG_ARG_INCLUDE])
        mg_query_add(query, "include", "autotile");
    mg_query_add(query, "generation", (char[]){(char)('0' + order->generation), '\0'});
}

static void add_to_key(const mg_order *order, mg_key_numbers *key)
{
    const mg_dungeon *dungeon = &order->dungeon;
    const mg_param *params[MG_DUNGEON_MAX_PARAMS];
    size_t count = mg_algorithm_params(dungeon->algorithm, params);
    for (size_t i = 0; i < count; i++)
        mg_key_add(key, dungeon->values[i]);
    mg_key_add(key, order->rules ? (int64_t)mg_rules_hash(order->rules) : 0);
    mg_key_add(key, dungeon->pack ? (int64_t)mg_pack_hash(dungeon->pack) : 0);
    mg_key_add(key, order->art_pack ? (int64_t)mg_pack_part_hash(order->art_pack, MG_PART_ART) : 0);
    mg_key_add(key, dungeon->pack ? (int64_t)(dungeon->pack->names_hash + dungeon->pack->under_hash) : 0);
    mg_key_add(key, dungeon->spawns ? (int64_t)dungeon->spawns->hash : 0);
    mg_key_add(key, dungeon->decor_pack ? (int64_t)mg_pack_hash(dungeon->decor_pack) : 0);
    mg_key_add(key, dungeon->graph ? (int64_t)dungeon->graph->hash : 0);
    if (dungeon->floor_plan) {
        mg_key_add(key, (int64_t)mg_pack_part_hash(dungeon->pack, MG_PART_INTERIORS));
        mg_key_add(key, mg_furnishing_preset_hash(order));
    }
    mg_key_add(key, has_next(order));
    mg_key_add(key, has_next(order) && dungeon->graph ? (int64_t)mg_hash_text(dungeon->graph->name, 0) : 0);
    mg_key_add(key, has_next(order) && pack_name(order) ? (int64_t)mg_hash_text(pack_name(order), 0) : 0);
}

const mg_generator mg_level_generator = {begin, refuse_unknown, finish, add_to_key, takes};
