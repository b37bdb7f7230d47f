#include "render/casting.h"

#include <string.h>

enum { PERCENT = 100, ALL_ODDS = UINT16_MAX + 1, MAX_OWN_GROUNDS = MG_BORROWED_GROUND - MG_MAX_GROUNDS };

/* A stand-in that another terrain has is worth this much less, as a colour's distance. */
enum { SHARING_PENALTY = 9000 };

static uint8_t stand_in_ground(const mg_tileset *tileset, uint32_t color, int32_t uses[MG_MAX_GROUNDS])
{
    int best = 0;
    int32_t least = INT32_MAX;
    for (int i = 0; i < tileset->ground_count; i++) {
        int32_t cost = mg_color_distance(tileset->grounds[i].color, color) + uses[i] * SHARING_PENALTY;
        if (tileset->grounds[i].stands_in && cost < least) {
            least = cost;
            best = i;
        }
    }
    uses[best]++;
    return (uint8_t)best;
}

static const mg_sprite_set *single_cell_of(mg_family family)
{
    return family.count && family.sets[0]->columns * family.sets[0]->rows == 1 ? family.sets[0] : NULL;
}

static bool look_suits(const mg_terrain_look *look, const mg_legend_entry *terrain)
{
    const mg_sprite_set *set =
        look->set ? look->set : single_cell_of(look->peaks.count ? look->peaks : look->family);
    return set ? mg_set_suits(set, terrain) : !mg_is_solid(terrain);
}

static mg_terrain_look look_for(const mg_tileset *tileset, const mg_legend *legend, size_t id, int32_t *uses)
{
    const mg_legend_entry *terrain = &legend->entries[id];
    const mg_terrain_look *named = mg_tileset_terrain(tileset, terrain->name, legend);
    if (named && look_suits(named, terrain))
        return *named;
    mg_terrain_look look = {
        .ground = MG_BORROWED_GROUND, .otherwise = MG_BORROWED_GROUND, .density = PERCENT};
    look.set = mg_tileset_find(tileset, "tile_", terrain->name);
    if (mg_set_suits(look.set, terrain))
        return look;
    if (mg_is_solid(terrain) || terrain->kind != MG_CELL_GROUND) {
        look.set = mg_stand_in(tileset, terrain);
        return look;
    }
    return (mg_terrain_look){.ground = stand_in_ground(tileset, terrain->color, uses)};
}

static mg_role role_for(const mg_terrain_look *look)
{
    mg_role role = {.look = *look};
    const mg_sprite_set *set = look->set ? look->set : single_cell_of(look->family);
    if (single_cell_of(look->peaks)) {
        role.treatment = MG_PEAKS;
    } else if (set && set->form != MG_FORM_TILES) {
        role.treatment = set->form == MG_FORM_CLUSTER ? MG_CLUSTERED : MG_JOINED;
    } else if (set) {
        role.first = set->first;
        role.count = set->count;
        role.odds = (look->density * (uint32_t)ALL_ODDS + PERCENT - 1) / PERCENT;
    }
    return role;
}

/* Roads and the like are not lent to the cells beside them, however the pack draws them. */
static bool is_own_ground(const mg_stage *stage, size_t id, const mg_role *role)
{
    const mg_own_look *own = stage->own[id].look;
    const mg_legend_entry *terrain = &stage->map->legend->entries[id];
    bool lends = role->look.ground != MG_BORROWED_GROUND ||
                 !mg_tileset_terrain(stage->art.tileset, terrain->name, stage->map->legend);
    return own && lends && terrain->kind == MG_CELL_GROUND && !mg_is_solid(terrain) &&
           mg_choice_covers(stage->art.own, own->plain);
}

/* The tileset's grounds go after the places that are kept for the pack's. */
static void list_grounds(const mg_tileset *tileset, mg_cast *cast)
{
    for (int i = 0; i < tileset->ground_count; i++) {
        const mg_ground_look *look = &tileset->grounds[i];
        cast->grounds[MAX_OWN_GROUNDS + i] = (mg_cast_ground){look->fill->first,
                                                              look->fill->count,
                                                              NULL,
                                                              look->edge,
                                                              (uint8_t)(MAX_OWN_GROUNDS + look->patches),
                                                              look->kept};
    }
    cast->grounds[MG_BORROWED_GROUND] = (mg_cast_ground){.patches = MG_BORROWED_GROUND, .kept = true};
}

static void cast_own_art(const mg_stage *stage, mg_cast *cast)
{
    size_t terrain_count = stage->map->legend->count;
    uint8_t count = 0;
    for (size_t id = 0; id < terrain_count && count < MAX_OWN_GROUNDS; id++) {
        mg_role *role = &cast->roles[id];
        if (!is_own_ground(stage, id, role))
            continue;
        const mg_own_look *own = stage->own[id].look;
        bool kept = role->look.ground != MG_BORROWED_GROUND && cast->grounds[role->look.ground].kept;
        cast->grounds[count] = (mg_cast_ground){.count = (uint16_t)own->plain.count,
                                                .own_tiles = own->plain.tiles,
                                                .patches = count,
                                                .kept = kept};
        role->is_own_ground = !own->pieces && !own->rules;
        role->look.ground = count++;
    }
    for (size_t id = 0; id < terrain_count; id++) {
        mg_role *role = &cast->roles[id];
        if (stage->own[id].on >= 0)
            role->look.ground = cast->roles[stage->own[id].on].look.ground;
        if (stage->own[id].look && stage->own[id].look->plain.count)
            *role = (mg_role){
                .look = {.ground = role->look.ground, .otherwise = MG_BORROWED_GROUND, .in = role->look.in},
                .is_own_ground = role->is_own_ground && stage->own[id].on < 0};
    }
}

void mg_cast_world(const mg_stage *stage, mg_cast *cast)
{
    const mg_tileset *tileset = stage->art.tileset;
    const mg_legend *legend = stage->map->legend;
    int32_t uses[MG_MAX_GROUNDS] = {0};
    for (size_t id = 0; id < legend->count; id++) {
        const mg_terrain_look *named = mg_tileset_terrain(tileset, legend->entries[id].name, legend);
        if (named && named->ground != MG_BORROWED_GROUND)
            uses[named->ground] = uses[tileset->grounds[named->ground].patches] = 1;
    }
    list_grounds(tileset, cast);
    for (size_t id = 0; id < legend->count; id++) {
        mg_terrain_look look = look_for(tileset, legend, id, uses);
        if (look.ground != MG_BORROWED_GROUND)
            look.ground += MAX_OWN_GROUNDS;
        if (look.otherwise != MG_BORROWED_GROUND)
            look.otherwise += MAX_OWN_GROUNDS;
        cast->roles[id] = role_for(&look);
    }
    if (stage->art.own)
        cast_own_art(stage, cast);
    uint8_t first = cast->roles[0].look.ground;
    cast->usual_ground = first == MG_BORROWED_GROUND ? MAX_OWN_GROUNDS : first;
}
