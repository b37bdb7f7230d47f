/* The part of an order that names a world: its preset and settings. */
#include "base/hash.h"
#include "service/request/building_order.h"
#include "service/request/generator.h"
#include "service/request/route.h"

#include <string.h>

static const mg_named_preset *preset_of(const mg_order *order)
{
    return &order->catalog->presets[order->values[MG_ARG_PRESET]];
}

static void begin(mg_order *order, mg_generator_table *table)
{
    const mg_named_preset *preset = preset_of(order);
    if (preset->generation)
        order->generation = preset->generation;
    table->values = memcpy(order->world.settings, preset->settings, sizeof order->world.settings);
    table->count = MG_SETTING_COUNT;
    for (size_t i = 0; i < table->count; i++)
        table->params[i] = &mg_world_params[i];
}

static mg_status refuse_unknown(const mg_order *order, const mg_generator_table *table, mg_spelling *spelling,
                                mg_error *error)
{
    for (size_t i = 0; i < table->count; i++)
        mg_spelling_consider(spelling, table->params[i]->name);
    return mg_fail(error, MG_INVALID,
                   "unknown parameter \"%.60s\"%s; %s takes %s and the world settings in /algorithms",
                   spelling->word, spelling->hint, order->route->path, spelling->list);
}

/* Settings at their defaults are left out, so that a release can add one and keep every version. */
static uint64_t hash_world(const mg_world *world)
{
    uint64_t hash = mg_hash_text("world", world->seed);
    for (size_t i = 0; i < MG_SETTING_COUNT; i++)
        if (world->settings[i] != mg_world_params[i].fallback)
            hash = mg_hash_text(mg_world_params[i].name, hash + (uint64_t)world->settings[i]);
    return world->content->hash ? mg_hash_text("pack", hash + world->content->hash) : hash;
}

/* The least carries the preset's greatest up with it, but never one that the request gives. */
static mg_status check_range(const mg_order *order, const mg_generator_table *table, mg_setting least,
                             mg_setting most, mg_error *error)
{
    const int32_t *settings = order->world.settings;
    if (order->generation < MG_GENERATION_2 || !table->given[most] || settings[least] <= settings[most])
        return MG_OK;
    return mg_fail(error, MG_INVALID, "%s (%d) must not be more than %s (%d)", mg_world_params[least].name,
                   (int)settings[least], mg_world_params[most].name, (int)settings[most]);
}

static mg_status finish(mg_order *order, const mg_generator_table *table, mg_error *error)
{
    MG_TRY(check_range(order, table, MG_SET_CITY_SIZE_MIN, MG_SET_CITY_SIZE_MAX, error));
    MG_TRY(check_range(order, table, MG_SET_FLOOD_RADIUS_MIN, MG_SET_FLOOD_RADIUS_MAX, error));
    MG_TRY(mg_catalog_world(order->catalog, (size_t)order->values[MG_ARG_PRESET], order->values[MG_ARG_PACK],
                            &order->world_packs, error));
    order->world.content = mg_pack_world(order->world_packs.world);
    if (order->world.content->hash)
        MG_TRY(mg_order_needs(order, MG_GENERATION_2, "a pack's own world", error));
    order->world.seed = order->seed.value;
    order->world.generation = order->generation;
    mg_version_format(order->generation, MG_GENERATION_1, hash_world(&order->world), order->version);
    return MG_OK;
}

static void add_to_key(const mg_order *order, mg_key_numbers *key)
{
    for (int i = 0; i < MG_SETTING_COUNT; i++) {
        if (order->world.settings[i] != mg_world_params[i].fallback) {
            mg_key_add(key, i);
            mg_key_add(key, order->world.settings[i]);
        }
    }
    mg_key_add(key, MG_SETTING_COUNT);
    mg_key_add(key, (int64_t)order->world.content->hash);
    mg_key_add(key, (int64_t)mg_pack_part_hash(order->world_packs.art, MG_PART_ART));
    /* Links in a reply name the pack. */
    const char *pack =
        order->given[MG_ARG_PACK] ? order->catalog->packs[order->values[MG_ARG_PACK]].name : NULL;
    mg_key_add(key, pack ? (int64_t)mg_hash_text(pack, 0) : 0);
    mg_key_add(key, mg_furnishing_preset_hash(order));
    mg_key_add(key, (int64_t)mg_pack_part_hash(order->world_packs.world, MG_PART_INTERIORS));
}

const mg_generator mg_world_generator = {begin, refuse_unknown, finish, add_to_key, NULL};

void mg_order_world_query(const mg_order *order, mg_buffer *query)
{
    const mg_named_preset *preset = preset_of(order);
    mg_query_add(query, "seed", order->seed.text);
    if (preset != order->catalog->presets)
        mg_query_add(query, "preset", preset->name);
    if (order->given[MG_ARG_PACK])
        mg_query_add(query, "pack", order->catalog->packs[order->values[MG_ARG_PACK]].name);
    for (size_t i = 0; i < MG_SETTING_COUNT; i++)
        mg_query_add_changed(query, &mg_world_params[i], order->world.settings[i], preset->settings[i]);
    for (const mg_route_param *const *row = order->route->params; *row; row++)
        if ((*row)->arg == MG_ARG_STYLE)
            mg_query_add_changed(query, &(*row)->param, order->values[MG_ARG_STYLE], (*row)->param.fallback);
    mg_query_add(query, "version", order->version);
}
