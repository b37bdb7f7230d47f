/* Sprites from a pack's own art, for levels and the world alike. */
#include "render/stage.h"

#include "map/autotile.h"
#include "map/rules.h"

static const uint8_t *find_kin(const mg_legend *legend, size_t id, const mg_own_look *look, mg_arena *arena)
{
    uint8_t *same = MG_ZEROED(arena, uint8_t, legend->count);
    if (!same)
        return NULL;
    for (size_t other = 0; other < legend->count; other++)
        same[other] = look->joins ? other == id : mg_legend_joins(legend, (uint8_t)id, (uint8_t)other);
    /* One tileset serves several legends, so a name may be missing from this one. */
    for (size_t i = 0; look->joins && i < look->join_count; i++) {
        int other = mg_legend_find(legend, look->joins[i]);
        if (other >= 0)
            same[other] = true;
    }
    return same;
}

bool mg_own_bind(mg_stage *stage)
{
    const mg_legend *legend = stage->map->legend;
    for (size_t id = 0; id < legend->count; id++) {
        const mg_own_look *look = mg_own_art_find(stage->art.own, legend->entries[id].name);
        stage->own[id] =
            (mg_own_binding){look, .on = look && look->on ? mg_legend_find(legend, look->on) : -1};
        if (look && !(stage->own[id].same = find_kin(legend, id, look, stage->arena)))
            return false;
    }
    return true;
}

static mg_sprite turned(const mg_stage *stage, int32_t x, int32_t tile, uint8_t turn)
{
    if (tile < 0 || tile >= stage->art.own->tile_count)
        return 0;
    stage->row.turns[x] = turn;
    return mg_own_sprite(&stage->art, tile);
}

static mg_choice piece_for(const mg_stage *stage, const mg_own_binding *bound, const uint8_t *cell)
{
    unsigned mask = 0;
    for (int i = 0; i < MG_NEIGHBOURS; i++)
        mask |= (unsigned)bound->same[cell[stage->steps[i]]] << i;
    bool is_path = bound->look->piece_count == MG_LINK_COUNT;
    return bound->look->pieces[is_path ? mg_link_index(mask) : mg_blob_index[mask]];
}

mg_sprite mg_own_choose(const mg_stage *stage, int32_t x, int32_t y, uint64_t bits)
{
    const mg_map *map = stage->map;
    size_t at = (size_t)y * map->width + x;
    mg_sprite sprite = map->rule_sprite ? turned(stage, x, map->rule_sprite[at], map->rule_transform[at]) : 0;
    const uint8_t *cell = stage->tiles + y * stage->stride + x;
    const mg_own_binding *bound = &stage->own[*cell];
    if (sprite || !bound->look)
        return sprite;
    if (bound->look->rules) {
        const mg_rule *rule = mg_rule_match(bound->look->rules, bound->same, cell, stage->stride);
        sprite =
            turned(stage, x, rule->sprites[mg_pick(bits, (unsigned)rule->sprite_count)], rule->transform);
    }
    if (sprite)
        return sprite;
    return mg_own_variant(&stage->art,
                          bound->look->pieces ? piece_for(stage, bound, cell) : bound->look->plain, bits);
}
