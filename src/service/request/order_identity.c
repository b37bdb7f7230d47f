/* What tells one order from another: its version, its key and its query. */
#include "service/request/order.h"

#include "base/hash.h"
#include "service/request/route.h"

#include <inttypes.h>
#include <string.h>

/* Settings at their defaults are left out, so that a release can add one and keep every version. */
static uint64_t hash_world(const mg_world *world)
{
    uint64_t hash = mg_hash_text("world", world->seed);
    for (size_t i = 0; i < MG_SETTING_COUNT; i++)
        if (world->settings[i] != mg_world_params[i].fallback)
            hash = mg_hash_text(mg_world_params[i].name, hash + (uint64_t)world->settings[i]);
    return hash;
}

static uint64_t hash_dungeon(const mg_dungeon *dungeon, const mg_rules *rules)
{
    const char *name = mg_algorithm_name(dungeon->algorithm);
    uint64_t hash = mg_hash_text(name, dungeon->seed);
    if (rules)
        hash = mg_hash_text("rules", hash + mg_rules_hash(rules));
    return dungeon->pack ? mg_hash_text(name, hash + mg_pack_hash(dungeon->pack)) : hash;
}

void mg_order_set_version(mg_order *order)
{
    bool world = order->route->generator == MG_WORLD_GENERATOR;
    unsigned generator = world ? MG_GENERATION_1 : mg_algorithm_version(order->dungeon.algorithm);
    uint64_t hash = world ? hash_world(&order->world) : hash_dungeon(&order->dungeon, order->rules);
    snprintf(order->version, sizeof order->version, "%u-%08" PRIx32, generator, (uint32_t)hash);
}

enum { VARINT_MAX_SIZE = 10, VARINT_BITS = 7, VARINT_MORE = 1 << VARINT_BITS };

/* Seven bits a byte, with the sign in the lowest, so that small numbers of either sign take one. */
static char *put_number(char *at, int64_t number)
{
    uint64_t bits = number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1;
    for (; bits >= VARINT_MORE; bits >>= VARINT_BITS)
        *at++ = (char)(bits | VARINT_MORE);
    *at++ = (char)bits;
    return at;
}

static char *put_world(char *at, const mg_world *world)
{
    for (int i = 0; i < MG_SETTING_COUNT; i++)
        if (world->settings[i] != mg_world_params[i].fallback)
            at = put_number(put_number(at, i), world->settings[i]);
    return put_number(at, MG_SETTING_COUNT);
}

static char *put_dungeon(char *at, const mg_dungeon *dungeon, const mg_rules *rules)
{
    const mg_param *params[MG_DUNGEON_MAX_PARAMS];
    size_t count = mg_algorithm_params(dungeon->algorithm, params);
    for (size_t i = 0; i < count; i++)
        at = put_number(at, dungeon->values[i]);
    at = put_number(at, rules ? (int64_t)mg_rules_hash(rules) : 0);
    return put_number(at, dungeon->pack ? (int64_t)mg_pack_hash(dungeon->pack) : 0);
}

void mg_order_key(const mg_order *order, mg_buffer *key)
{
    char numbers[(MG_ARG_COUNT + 2 * MG_SETTING_COUNT + MG_DUNGEON_MAX_PARAMS) * VARINT_MAX_SIZE];
    int route = 0;
    while (mg_routes[route] != order->route)
        route++;
    char *at = put_number(numbers, route);
    for (int i = 0; i < MG_ARG_KEYED_COUNT; i++)
        at = put_number(at, order->values[i]);
    if (order->route->generator == MG_WORLD_GENERATOR)
        at = put_world(at, &order->world);
    if (order->route->generator == MG_DUNGEON_GENERATOR)
        at = put_dungeon(at, &order->dungeon, order->rules);
    if (order->route->describes_service)
        at = put_number(put_number(at, (int64_t)order->catalog->fingerprint), order->values[MG_ARG_PRESET]);
    mg_buffer_add(key, numbers, (size_t)(at - numbers));
    mg_buffer_add(key, order->seed.text, strlen(order->seed.text) + 1);
    if (order->route->describes_service)
        mg_buffer_text(key, order->base_url);
}

static void add_if_changed(mg_buffer *query, const mg_param *param, int64_t value, int64_t usual)
{
    if (value == usual)
        return;
    char text[MG_PARAM_TEXT_SIZE];
    mg_param_format(param, value, text);
    mg_query_add(query, param->name, text);
}

void mg_order_world_query(const mg_order *order, mg_buffer *query)
{
    const mg_named_preset *preset = &order->catalog->presets[order->values[MG_ARG_PRESET]];
    mg_query_add(query, "seed", order->seed.text);
    if (preset != order->catalog->presets)
        mg_query_add(query, "preset", preset->name);
    for (size_t i = 0; i < MG_SETTING_COUNT; i++)
        add_if_changed(query, &mg_world_params[i], order->world.settings[i], preset->settings[i]);
    for (const mg_route_param *const *row = order->route->params; *row; row++)
        if ((*row)->arg == MG_ARG_STYLE)
            add_if_changed(query, &(*row)->param, order->values[MG_ARG_STYLE], (*row)->param.fallback);
    mg_query_add(query, "version", order->version);
}
