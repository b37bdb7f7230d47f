#include "dungeon/stamp/stamp.h"

#include "base/numbers.h"
#include "dungeon/grid/ring.h"
#include "dungeon/stamp/sockets.h"

#include <stdlib.h>
#include <string.h>

mg_pack *mg_copy_pack(const mg_pack *pack, mg_arena *arena)
{
    mg_pack *copy = MG_TAKE(arena, mg_pack, 1);
    mg_symbol *symbols = MG_TAKE(arena, mg_symbol, UINT8_MAX + 1);
    mg_prefab *prefabs = MG_TAKE(arena, mg_prefab, pack->prefab_count);
    if (!copy || !symbols || !prefabs)
        return NULL;
    *copy = *pack;
    copy->symbols = memcpy(symbols, pack->symbols, pack->symbol_count * sizeof *symbols);
    copy->prefabs = memcpy(prefabs, pack->prefabs, pack->prefab_count * sizeof *prefabs);
    return copy;
}

mg_view mg_random_view(mg_level *level, const mg_prefab *prefab)
{
    unsigned transform = (unsigned)mg_rng_below(&level->rng, MG_TRANSFORM_COUNT);
    return mg_prefab_view(prefab, transform & level->pack->groups[prefab->group].transforms);
}

mg_status mg_stamp_entity(mg_level *level, const mg_symbol *symbol, mg_cell cell)
{
    if (!mg_rng_percent(&level->rng, symbol->chance))
        return MG_OK;
    MG_TRY(mg_level_add_entity(level, symbol->entity, cell));
    level->entities[level->entity_count - 1].properties = symbol->properties;
    return MG_OK;
}

static mg_status stamp_drawn_entity(mg_level *level, const mg_prefab *prefab, int32_t drawn, mg_cell cell)
{
    const size_t before = level->entity_count;
    MG_TRY(mg_stamp_entity(level, &level->pack->symbols[prefab->cells[drawn]], cell));
    if (level->entity_count > before && mg_own_properties(prefab, drawn))
        level->entities[before].properties = mg_own_properties(prefab, drawn);
    return MG_OK;
}

static mg_status add_painted_room(mg_level *level, const mg_view *view, mg_point corner)
{
    level->painted_rooms = mg_arena_grow(level->arena, level->painted_rooms, level->painted_room_count,
                                         &level->painted_room_capacity, sizeof *level->painted_rooms);
    if (!level->painted_rooms)
        return mg_no_memory(level->error);
    level->painted_rooms[level->painted_room_count++] =
        (mg_painted_room){view->prefab->painting, corner, (uint8_t)view->transform};
    return MG_OK;
}

static void lay_tiles_under(const mg_level *level, const mg_view *view, mg_point corner)
{
    for (int32_t y = 0; y < view->height; y++)
        for (int32_t x = 0; x < view->width; x++)
            if (view->prefab->under[mg_view_cell(view, x, y)])
                level->tiles[mg_cell_at(level, corner.x + x, corner.y + y)] =
                    view->prefab->under[mg_view_cell(view, x, y)];
}

mg_status mg_stamp(mg_level *level, const mg_view *view, mg_point corner)
{
    /* Copies, which the writes below cannot be taken to change. */
    const mg_symbol *symbols = level->pack->symbols;
    const mg_view seen = *view;
    const uint8_t *cells = seen.prefab->cells;
    for (int32_t y = 0; y < seen.height; y++) {
        mg_cell row = mg_cell_at(level, corner.x, corner.y + y);
        uint8_t *tiles = level->tiles + row;
        uint8_t *marks = level->marks + row;
        for (int32_t x = 0, drawn = mg_view_cell(&seen, 0, y); x < seen.width; x++, drawn += seen.step_x) {
            const mg_symbol *symbol = &symbols[cells[drawn]];
            if (symbol->kind == MG_SYMBOL_EMPTY)
                continue;
            tiles[x] = symbol->tile;
            marks[x] |= MG_MARK_AUTHORED;
            if (symbol->entity)
                MG_TRY(stamp_drawn_entity(level, seen.prefab, drawn, row + x));
        }
    }
    if (view->prefab->has_sockets)
        mg_guard_walls(level, view, corner);
    if (view->prefab->under && level->generation >= MG_GENERATION_2)
        lay_tiles_under(level, view, corner);
    if (view->prefab->painting)
        MG_TRY(add_painted_room(level, view, corner));
    return mg_seal_cells(level, view, corner);
}

mg_patch mg_floor_box(const mg_view *view, mg_point corner)
{
    if (view->prefab->floor_box[0] == MG_NO_CELL)
        return (mg_patch){corner.x, corner.y, 0, 0};
    mg_point a = mg_view_locate(view, view->prefab->floor_box[0]);
    mg_point b = mg_view_locate(view, view->prefab->floor_box[1]);
    return (mg_patch){corner.x + MG_MIN(a.x, b.x), corner.y + MG_MIN(a.y, b.y), abs(a.x - b.x) + 1,
                      abs(a.y - b.y) + 1};
}

bool mg_has_open_floor(const mg_level *level, const mg_view *view, mg_point corner)
{
    const mg_patch floor = mg_floor_box(view, corner);
    if (floor.width == 0 || !view->prefab->seals)
        return floor.width > 0;
    return mg_is_open(level, mg_cell_of(level, mg_nearest_floor(level, floor, (mg_point){floor.x, floor.y})));
}

void mg_name_prefab_room(const mg_level *level, const mg_view *view, mg_point corner)
{
    if (level->generation == MG_GENERATION_1)
        return;
    mg_room *room = &level->rooms[level->room_count - 1];
    room->prefab = view->prefab->file;
    room->transform = (uint8_t)view->transform;
    room->origin = corner;
}

mg_status mg_add_prefab_room(mg_level *level, const mg_view *view, mg_point corner, const char *type)
{
    MG_TRY(mg_level_add_room(level, mg_floor_box(view, corner), type));
    mg_name_prefab_room(level, view, corner);
    return MG_OK;
}

const char *mg_room_type(const mg_pack *pack, const mg_prefab *prefab, const char *untagged)
{
    const mg_group *group = &pack->groups[prefab->group];
    switch (prefab->role) {
    case MG_ROLE_VAULT:
        return "vault";
    case MG_ROLE_BOSS:
        return "boss";
    case MG_ROLE_REWARD:
        return mg_group_has_tag(group, "treasure") ? "treasure" : "shop";
    case MG_ROLE_PLAIN:
        return group->tag_count > 0 ? group->tags[0] : untagged;
    default: /* Only the rooms that come to hold the stairs are typed start and exit. */
        return untagged;
    }
}

static int32_t pick_drawn(mg_level *level, const mg_prefab *prefab, mg_symbol_kind kind)
{
    int32_t chosen = MG_NO_CELL;
    int32_t seen = 0;
    for (int32_t cell = kind == MG_SYMBOL_START ? prefab->start : prefab->exit;
         cell < prefab->width * prefab->height; cell++)
        if (level->pack->symbols[prefab->cells[cell]].kind == kind && !mg_is_sealed(level, prefab, cell) &&
            mg_rng_below(&level->rng, ++seen) == 0)
            chosen = cell;
    return chosen;
}

static bool has_way_round(const mg_pack *pack, const mg_prefab *prefab, int32_t cell)
{
    unsigned open = 0;
    for (int i = 0; i < MG_RING_CELLS; i++) {
        const mg_point at = {cell % prefab->width + mg_ring_offset(i).x,
                             cell / prefab->width + mg_ring_offset(i).y};
        if (mg_patch_holds((mg_patch){0, 0, prefab->width, prefab->height}, at))
            open |= (pack->symbols[prefab->cells[at.y * prefab->width + at.x]].movement & MG_GROUND_LAYER)
                    << i;
    }
    return mg_ring_is_joined(open);
}

/* Ground that the stairs can be drawn on comes before any other, and then ground on which they plug nothing.
 */
static int32_t find_middle_ground(const mg_level *level, const mg_prefab *prefab)
{
    int32_t chosen = MG_NO_CELL;
    int32_t least = INT32_MAX;
    for (int32_t cell = 0; cell < prefab->width * prefab->height; cell++) {
        const mg_symbol *symbol = &level->pack->symbols[prefab->cells[cell]];
        if (!mg_can_hold_stairs(level, prefab, cell))
            continue;
        int32_t cost = abs(2 * (cell % prefab->width) + 1 - prefab->width) +
                       abs(2 * (cell / prefab->width) + 1 - prefab->height) +
                       (level->traits[symbol->tile] & MG_TRAIT_PLAIN ? 0 : 2 * MG_PREFAB_MAX_SIDE);
        if (cost < least && level->generation >= MG_GENERATION_2 && !has_way_round(level->pack, prefab, cell))
            cost += MG_PREFAB_MAX_SIDE;
        if (cost < least) {
            least = cost;
            chosen = cell;
        }
    }
    return chosen;
}

mg_status mg_find_stairs(mg_level *level, const mg_prefab *prefab, mg_symbol_kind kind, int32_t *cell)
{
    bool is_start = kind == MG_SYMBOL_START;
    bool drawn = (is_start ? prefab->start : prefab->exit) != MG_NO_CELL;
    *cell = drawn ? pick_drawn(level, prefab, kind) : MG_NO_CELL;
    if (*cell == MG_NO_CELL)
        *cell = find_middle_ground(level, prefab);
    if (*cell == MG_NO_CELL)
        return mg_fail(level->error, MG_IMPOSSIBLE, "%s: there is no free ground for the %s", prefab->file,
                       is_start ? "start" : "exit");
    return MG_OK;
}

mg_status mg_place_stairs(mg_level *level, const mg_view *view, mg_point corner, mg_symbol_kind kind)
{
    int32_t cell = MG_NO_CELL;
    MG_TRY(mg_find_stairs(level, view->prefab, kind, &cell));
    level->start_is_drawn |= kind == MG_SYMBOL_START && view->prefab->start != MG_NO_CELL;
    mg_point at = mg_view_locate(view, cell);
    *(kind == MG_SYMBOL_START ? &level->start : &level->exit) = (mg_point){corner.x + at.x, corner.y + at.y};
    return MG_OK;
}

mg_status mg_out_of_prefabs(const mg_level *level, const char *needed)
{
    return mg_fail(
        level->error, MG_IMPOSSIBLE,
        "the level needs another %s, but each group that could give one has reached its max or has a "
        "weight of 0",
        needed);
}
