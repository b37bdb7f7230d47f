/* Sprites for buildings of any size: a drawing that fits or stretches, then a door and a sign. */
#include "render/stage.h"

#include "base/numbers.h"
#include "base/random.h"

#include <stdio.h>

/* Buildings of a kind share its name, so each look is seldom searched for twice. */
enum { KNOWN_KINDS = 64 };

typedef struct {
    const char *name;
    const mg_building_look *look;
} known_kind;

typedef struct {
    mg_stage *stage;
    known_kind *known;
    const mg_building *building;
    int64_t left, top; /* From the map's first cell. */
    uint8_t terrain;
    uint64_t bits;
} plot;

/* Which of a drawing's `drawn` columns shows at a place along a side. Its middle one is repeated or left out.
 */
static int32_t stretched(int32_t place, int32_t length, int32_t drawn)
{
    int32_t middle = drawn / 2, from_end = length - place;
    if (2 * place < length)
        return MG_MIN(place, middle);
    return MG_MAX(drawn - from_end, middle);
}

/* 0 if it does not fit; otherwise more for a drawing that is nearer the length. */
static int32_t side_fit(int32_t length, int32_t drawn, bool stretches)
{
    enum { EXACT = 100 };
    if (length == drawn)
        return stretches ? EXACT - 1 : EXACT;
    return stretches && length >= drawn - 1 ? MG_MIN(drawn, length) : 0;
}

static const mg_sprite_set *best_fit(const plot *p, mg_family family, bool over)
{
    const mg_legend_entry *terrain = &p->stage->map->legend->entries[p->terrain];
    const mg_sprite_set *best = NULL;
    int32_t most = 0;
    for (size_t i = 0; i < family.count; i++) {
        const mg_sprite_set *set = family.sets[i];
        int32_t fit = side_fit(p->building->width, set->columns, set->widens) *
                      side_fit(p->building->height, set->rows, set->deepens);
        if (fit > most && (over || mg_set_suits(set, terrain))) {
            most = fit;
            best = set;
        }
    }
    return best;
}

/* By chance, among the look's families that have a drawing for its size. */
static const mg_sprite_set *choose_drawing(const plot *p, const mg_building_look *look)
{
    if (look && look->aside.count && p->building->facing != MG_FACING_SOUTH)
        return best_fit(p, look->aside, look->over);
    const mg_sprite_set *fitting[MG_MAX_FAMILIES];
    unsigned count = 0;
    for (size_t i = 0; look && i < look->family_count; i++)
        if ((fitting[count] = best_fit(p, look->families[i], look->over)))
            count++;
    if (count > 0)
        return fitting[mg_pick(p->bits >> 16, count)];
    return look ? best_fit(p, look->otherwise, look->over) : NULL;
}

/* `tiles` is NULL for a drawing whose sprites run on from `first`. */
static void put_drawing(const plot *p, mg_sprite_layer layer, mg_own_block drawing, mg_sprite first)
{
    for (int32_t y = 0; y < p->building->height; y++) {
        int32_t row = stretched(y, p->building->height, drawing.rows);
        for (int32_t x = 0; x < p->building->width; x++) {
            int32_t at = row * drawing.columns + stretched(x, p->building->width, drawing.columns);
            mg_stage_put(p->stage, p->left + x, p->top + y, layer,
                         (mg_sprite)(first + (drawing.tiles ? drawing.tiles[at] : at)));
        }
    }
}

/* A door's set has a tile for each facing. The sign hangs on the south wall, in a cell that has no door. */
static void put_door_and_sign(const plot *p, const mg_building_look *look)
{
    const mg_building *building = p->building;
    int64_t x = MG_CLAMP(building->entrance.x - building->x, 0, building->width - 1);
    int64_t y = MG_CLAMP(building->entrance.y - building->y, 0, building->height - 1);
    int64_t sign_x = x + 1 < building->width ? x + 1 : MG_MAX(x - 1, 0), sign_y = building->height - 1;
    if (sign_x == x && sign_y == y)
        sign_y = MG_MAX(y - 1, 0);
    if (look->sign)
        mg_stage_put(p->stage, p->left + sign_x, p->top + sign_y, MG_LAYER_DETAILS, look->sign->first);
    if (look->door)
        mg_stage_put(p->stage, p->left + x, p->top + y, MG_LAYER_DETAILS,
                     (mg_sprite)(look->door->first + building->facing % look->door->count));
}

static const mg_own_look *find_own_look(const plot *p)
{
    char name[MG_ID_SIZE * 3];
    snprintf(name, sizeof name, "%s_%s", p->building->kind, mg_compass_name(p->building->facing));
    const mg_own_look *look = mg_own_art_find(p->stage->art.own, name);
    look = look ? look : mg_own_art_find(p->stage->art.own, p->building->kind);
    return look ? look : p->stage->own[p->terrain].look;
}

/* Of the blocks that are nearest its size, one by chance. With no block, each cell has a tile. */
static void put_own_building(const plot *p, const mg_own_look *look, mg_sprite_layer layer)
{
    const mg_building *building = p->building;
    mg_own_block chosen = {
        1, 1, look->plain.count ? &look->plain.tiles[mg_pick(p->bits, look->plain.count)] : NULL};
    int32_t least = INT32_MAX;
    uint64_t ties = 0;
    for (const mg_own_block *block = look->blocks; block && block < look->blocks + look->block_count;
         block++) {
        int32_t wide = block->columns - building->width, deep = block->rows - building->height;
        int32_t misfit = wide * wide + deep * deep;
        ties = misfit < least ? 1 : ties + (misfit == least);
        if (misfit <= least && mg_salt(p->bits, ties) % ties == 0)
            chosen = *block;
        least = MG_MIN(least, misfit);
    }
    if (chosen.tiles && (look->blocks || look != p->stage->own[p->terrain].look))
        put_drawing(p, layer, chosen, mg_own_sprite(&p->stage->art, 0));
}

static const mg_building_look *find_look(const plot *p, const char *name)
{
    known_kind *known = &p->known[mg_mix((uintptr_t)name) % KNOWN_KINDS];
    if (known->name != name)
        *known = (known_kind){name, mg_tileset_building(p->stage->art.tileset, name, p->stage->map->legend)};
    return known->look;
}

/* A kind with no drawing for its size is drawn as the building that has its terrain's name. */
static void put_building(const plot *p)
{
    const mg_building_look *look = find_look(p, p->building->kind);
    bool over = look && look->over;
    mg_sprite_layer layer = over ? MG_LAYER_DETAILS : MG_LAYER_FEATURES;
    const mg_own_look *own = p->stage->art.own ? find_own_look(p) : NULL;
    if (own && !(over && own == p->stage->own[p->terrain].look)) {
        put_own_building(p, own, layer);
        return;
    }
    const mg_sprite_set *set = choose_drawing(p, look);
    if (!set && !over) {
        look = find_look(p, p->stage->map->legend->entries[p->terrain].name);
        set = choose_drawing(p, look);
    }
    if (!set || !look)
        return;
    unsigned tiles = set->columns * set->rows;
    unsigned designs = set->count / tiles;
    unsigned design = set->turns ? p->building->facing % designs : mg_pick(p->bits, designs);
    mg_sprite first = (mg_sprite)(set->first + design * tiles);
    put_drawing(p, layer, (mg_own_block){set->columns, set->rows, NULL}, first);
    put_door_and_sign(p, look);
}

void mg_put_buildings(mg_stage *stage)
{
    const mg_map *map = stage->map;
    known_kind known[KNOWN_KINDS] = {0};
    for (size_t i = 0; i < map->building_count + map->building_overhang; i++) {
        const mg_building *building = &map->buildings[i];
        plot p = {stage,
                  known,
                  building,
                  building->x - map->x,
                  building->y - map->y,
                  .bits = mg_hash_at(MG_CELL_SALT, building->x, building->y)};
        p.terrain = stage->tiles[MG_CLAMP(p.top, 0, map->height - 1) * stage->stride +
                                 MG_CLAMP(p.left, 0, map->width - 1)];
        put_building(&p);
    }
}
