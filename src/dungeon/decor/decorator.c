/* The decor pass: first what blocks the way, such as lakes, then furniture, then what grows over the floor.
 */
#include "dungeon/decor/decorator.h"

#include "content/prefab/prefab.h"
#include "dungeon/algorithm.h"
#include "dungeon/grid/body.h"
#include "dungeon/grid/ring.h"
#include "dungeon/grid/scan.h"
#include "dungeon/passes/passes.h"
#include "map/colors.h"

#include <string.h>

enum { SHARED_GROUPS = MG_GROUP_WALL | MG_GROUP_DOOR | MG_GROUP_FLOOR };

/* A tile that the level's legend already has by that name is used if it behaves alike; if not, none is. */
static mg_status adopt_tile(const mg_level *level, const mg_legend_entry *tile, mg_legend *legend,
                            mg_legend_entry *entries, uint8_t *id)
{
    const int known = mg_legend_find(legend, tile->name);
    if (known >= 0) {
        const bool alike = entries[known].movement == tile->movement && entries[known].kind == tile->kind;
        if (alike && !entries[known].properties)
            entries[known].properties = tile->properties;
        *id = alike ? (uint8_t)known : MG_NO_DECOR;
        return MG_OK;
    }
    if (legend->count == MG_MAX_TILES)
        return mg_fail(level->error, MG_TOO_LARGE,
                       "decor: its tiles and those of the prefabs are more than the %d that a level may have",
                       MG_MAX_TILES);
    entries[legend->count] = *tile;
    entries[legend->count].movement &= MG_GROUND_LAYER;
    entries[legend->count].groups &= SHARED_GROUPS;
    entries[legend->count].joins &= SHARED_GROUPS;
    mg_separate_color(entries, legend->count);
    *id = (uint8_t)legend->count++;
    return MG_OK;
}

static mg_status extend_legend(mg_decorator *d)
{
    mg_level *level = d->level;
    const mg_legend *own = &d->decor->legend;
    mg_legend *legend = MG_TAKE(level->arena, mg_legend, 1);
    mg_legend_entry *entries = MG_TAKE(level->arena, mg_legend_entry, level->legend->count + own->count);
    if (!legend || !entries)
        return mg_no_memory(level->error);
    *legend = *level->legend;
    legend->entries = memcpy(entries, legend->entries, legend->count * sizeof *entries);
    for (size_t id = 0; id < own->count; id++)
        if (d->decor->used[id])
            MG_TRY(adopt_tile(level, &own->entries[id], legend, entries, &d->tiles[id]));
    mg_level_use_legend(level, legend);
    return MG_OK;
}

/* A passage is floor that is part of no open square of four cells. */
static void find_passages(mg_decorator *d)
{
    mg_cell_search floor = mg_search_tiles(d->level, MG_TRAIT_OPEN);
    for (mg_cell cell = 0; mg_search_next(&floor, &cell); d->floor_cells++)
        if (!(mg_fold_corners(mg_ring_with(d->level, cell, MG_TRAIT_OPEN)) & ~MG_RING_SIDES))
            d->plan[cell] = MG_PLAN_PASSAGE;
}

static void mark_aisle_to(const mg_decorator *d, mg_point *at, mg_point end)
{
    for (;; at->x += (end.x > at->x) - (end.x < at->x), at->y += (end.y > at->y) - (end.y < at->y)) {
        d->plan[mg_cell_of(d->level, *at)] |= MG_PLAN_AISLE;
        if (at->x == end.x && at->y == end.y)
            return;
    }
}

static void find_aisles(const mg_decorator *d, mg_patch box)
{
    const mg_point middle = {box.x + box.width / 2, box.y + box.height / 2};
    for (mg_threshold door = {0}; mg_next_threshold(d->level, box, &door);) {
        mg_point at = door.point;
        const bool upright = door.inward == MG_UP || door.inward == MG_DOWN;
        mark_aisle_to(d, &at, upright ? (mg_point){at.x, middle.y} : (mg_point){middle.x, at.y});
        mark_aisle_to(d, &at, middle);
    }
}

bool mg_put_decor(const mg_decorator *d, mg_cell cell, uint8_t tile)
{
    if (!mg_is_bare(d, cell))
        return false;
    if (!mg_tile_is_walkable(d->level, tile) &&
        (d->plan[cell] & MG_PLAN_PASSAGE || !mg_may_block(d->level, d->room_at, cell, MG_ROUND_THE_CELL)))
        return false;
    d->level->tiles[cell] = tile;
    return true;
}

bool mg_is_by_a_wall(const mg_decorator *d, mg_cell cell)
{
    const unsigned walls = mg_sides_with(d->level, cell, MG_TRAIT_WALL);
    return mg_count_bits(walls) == 1 && !(d->plan[cell] & MG_PLAN_AISLE) &&
           !mg_ring_with(d->level, cell, MG_TRAIT_DOOR);
}

static void lay_features(const mg_decorator *d, bool early)
{
    const mg_decor *decor = d->decor;
    for (const mg_decor_feature *f = decor->features; f < decor->features + decor->feature_count; f++) {
        const uint8_t tile = d->tiles[f->tile];
        const bool blocks = f->shape == MG_FEATURE_STREAM ||
                            (f->shape == MG_FEATURE_PATCH && !mg_tile_is_walkable(d->level, tile));
        if (tile != MG_NO_DECOR && blocks == early && d->level->floor >= f->floors.low &&
            d->level->floor <= f->floors.high)
            mg_lay_feature(d, f);
    }
}

static void replace_tile(const mg_level *level, uint8_t *usual, uint8_t tile)
{
    const uint8_t old = *usual;
    /* A tile that is on other movement layers would take them with it. */
    if (tile == MG_NO_DECOR || level->legend->entries[old].movement != level->legend->entries[tile].movement)
        return;
    uint8_t *tiles = level->tiles;
    for (mg_cell cell = 0, end = level->cell_count; cell < end; cell++)
        tiles[cell] = tiles[cell] == old ? tile : tiles[cell];
    *usual = tile;
}

static void decorate(mg_decorator *d)
{
    mg_level *level = d->level;
    const mg_decor *decor = d->decor;
    d->bare[level->floor_tile] = level->traits[level->floor_tile] & MG_TRAIT_PLAIN;
    for (size_t i = 0; i < decor->room_count; i++)
        d->bare[d->tiles[decor->rooms[i].floor]] =
            level->traits[d->tiles[decor->rooms[i].floor]] & MG_TRAIT_PLAIN;
    find_passages(d);
    for (size_t i = 0; i < level->room_count; i++)
        find_aisles(d, mg_room_patch(&level->rooms[i]));
    lay_features(d, true);
    for (size_t i = 0; i < level->room_count; i++)
        if (!level->rooms[i].prefab && mg_rng_percent(&level->rng, d->amount))
            mg_decorate_room(d, &level->rooms[i]);
    lay_features(d, false);
    replace_tile(level, &level->wall_tile, d->tiles[decor->wall]);
    replace_tile(level, &level->floor_tile, d->tiles[decor->floor]);
}

mg_status mg_decorate(mg_level *level, int32_t amount)
{
    const mg_dungeon *dungeon = level->dungeon;
    if (!dungeon->decor_pack || !dungeon->decor_pack->decor)
        return mg_fail(level->error, MG_INVALID, "decor: there is no pack that has any");
    /* A vault stays as it was drawn. Where prefabs make the whole level, their plain floor is all there is.
     */
    mg_decorator d = {.level = level,
                      .decor = dungeon->decor_pack->decor,
                      .amount = amount,
                      .spared = dungeon->algorithm->drawn ? 0 : MG_MARK_AUTHORED};
    MG_TRY(extend_legend(&d));
    const mg_arena_mark scratch = mg_arena_here(level->arena);
    d.room_at = mg_level_map_rooms(level);
    d.plan = MG_ZEROED(level->arena, uint8_t, level->cell_count);
    if (!d.room_at || !d.plan)
        return mg_no_memory(level->error);
    decorate(&d);
    mg_arena_rewind(level->arena, scratch);
    return mg_mark_narrow_floor(level);
}
