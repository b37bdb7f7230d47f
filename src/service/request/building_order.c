#include "service/request/building_order.h"

#include "base/hash.h"
#include "content/interior/interiors.h"
#include "content/prefab/prefab.h"

#include <string.h>

/* A pack of interiors and art may also draw a world, whose links then name it for every kind of building. */
static bool has_only_interiors(const mg_pack *pack, const char *kind)
{
    if (!pack || !pack->interiors || mg_pack_world(pack))
        return false;
    const mg_floor_plan *plan = NULL;
    mg_error unused;
    return !kind || !mg_pack_art(pack) || mg_floor_plan_named(pack->interiors, kind, &plan, &unused) == MG_OK;
}

/* The pack is the one that a world with the same `preset` and `pack` is built from, unless `pack` names one
 * that has only interiors. */
static mg_status choose_pack(mg_order *order, mg_error *error)
{
    mg_dungeon *dungeon = &order->dungeon;
    if (order->posted.pack && (order->given[MG_ARG_PACK] || order->given[MG_ARG_PRESET]))
        return mg_refuse_repeat("pack", error);
    dungeon->pack = order->posted.pack;
    if (order->given[MG_ARG_PACK])
        MG_TRY(mg_catalog_pack_at(order->catalog, (size_t)order->values[MG_ARG_PACK], &dungeon->pack, error));
    order->art_pack = dungeon->pack && mg_pack_art(dungeon->pack) ? dungeon->pack : NULL;
    if (order->posted.pack || has_only_interiors(dungeon->pack, order->texts[MG_ARG_KIND]))
        return MG_OK;
    mg_world_packs packs;
    mg_status status = mg_catalog_world(order->catalog, (size_t)order->values[MG_ARG_PRESET],
                                        order->values[MG_ARG_PACK], &packs, error);
    if (status == MG_OK) {
        dungeon->pack = packs.world;
        order->art_pack = mg_pack_art(packs.art) ? packs.art : NULL;
    }
    /* A pack of rooms has no interiors, which the caller says better. */
    return status == MG_INVALID && dungeon->pack ? MG_OK : status;
}

mg_status mg_choose_floor_plan(mg_order *order, mg_error *error)
{
    mg_dungeon *dungeon = &order->dungeon;
    MG_TRY(choose_pack(order, error));
    order->rules = order->posted.rules;
    const mg_interiors *interiors = dungeon->pack->interiors;
    const char *kind = order->texts[MG_ARG_KIND];
    if (!interiors || interiors->plan_count == 0)
        return MG_OK; /* The algorithm refuses it. */
    dungeon->floor_plan = interiors->plans;
    mg_error cause;
    if (kind && mg_floor_plan_named(interiors, kind, &dungeon->floor_plan, &cause) != MG_OK)
        return mg_fail(error, MG_INVALID, "kind: %s", cause.detail);
    return MG_OK;
}

mg_status mg_refuse_floor_plan(const mg_order *order, mg_error *error)
{
    if (!order->given[MG_ARG_KIND] && !order->given[MG_ARG_PRESET])
        return MG_OK;
    return mg_fail(error, MG_INVALID, "%s is only for algo=building",
                   order->given[MG_ARG_KIND] ? "kind" : "preset");
}

const char *mg_furnishing_preset(const mg_order *order)
{
    const mg_named_preset *preset = &order->catalog->presets[order->values[MG_ARG_PRESET]];
    const mg_named_preset *usual = order->catalog->presets;
    bool same = !preset->pack && !usual->pack && strcmp(preset->builtin_pack, usual->builtin_pack) == 0;
    return preset == usual || same ? NULL : preset->name;
}

int64_t mg_furnishing_preset_hash(const mg_order *order)
{
    const char *name = mg_furnishing_preset(order);
    return name ? (int64_t)mg_hash_text(name, 0) : 0;
}
