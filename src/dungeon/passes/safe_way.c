/* For a body of one cell the way is found a run of cells at a time: what is left of a spanning tree of the
 * runs once every branch that leads to no goal is pruned. A wide body would be left too little room for traps
 * by whole runs, so it is given its shortest walk. */
#include "dungeon/passes/safe_way.h"

#include "dungeon/grid/body.h"
#include "dungeon/grid/regions.h"
#include "dungeon/grid/ring.h"
#include "dungeon/grid/scan.h"

#include <string.h>

/* What a way keeps off. Each is tried only if the one before left out a goal. */
typedef enum { TRAPS_AND_SECRETS, SECRETS, NOTHING } avoided;

typedef struct {
    mg_cell cells[MG_MAX_LOCKS + 1]; /* The exit and the keys. */
    int32_t count;
} goal_list;

static goal_list list_goals(const mg_level *level)
{
    goal_list goals = {{mg_cell_of(level, level->exit)}, 1};
    for (size_t i = 0; i < level->entity_count && goals.count <= MG_MAX_LOCKS; i++)
        if (level->entities[i].key)
            goals.cells[goals.count++] = mg_cell_of(level, mg_entity_point(&level->entities[i]));
    return goals;
}

static bool is_prefabs_trap(const mg_entity *entity)
{
    return !entity->kind && strcmp(entity->type, "trap") == 0;
}

/* The next trap from that index on, which it moves past. 0 after the last. */
static mg_cell next_trap(const mg_level *level, size_t *index)
{
    while (*index < level->entity_count) {
        const mg_entity *entity = &level->entities[(*index)++];
        if (is_prefabs_trap(entity))
            return mg_cell_of(level, mg_entity_point(entity));
    }
    return 0;
}

static void mark_safe(const mg_level *level, mg_cell corner, int32_t width, int32_t height)
{
    for (uint8_t *row = level->marks + corner; height > 0; height--, row += level->stride)
        for (int32_t x = 0; x < width; x++)
            row[x] |= MG_MARK_SAFE;
}

static mg_status span_runs(const mg_level *level, avoided off, mg_regions *regions, mg_run_links **links)
{
    uint8_t traits[MG_TILE_IDS];
    memcpy(traits, level->traits, sizeof traits);
    if (off != NOTHING)
        traits[MG_TILE_SECRET_DOOR] = 0;
    uint8_t *tiles = level->tiles;
    size_t index = 0;
    for (mg_cell trap = 0; off == TRAPS_AND_SECRETS && (trap = next_trap(level, &index));) {
        if (tiles == level->tiles) {
            tiles = MG_TAKE(level->arena, uint8_t, level->cell_count);
            if (!tiles)
                return mg_no_memory(level->error);
            memcpy(tiles, level->tiles, level->cell_count);
        }
        tiles[trap] = MG_TILE_WALL;
    }
    return mg_regions_span(level, tiles, traits, MG_TRAIT_OPEN, regions, links);
}

/* Takes the goals that it reaches off the list. */
static mg_status mark_runs(const mg_level *level, avoided off, goal_list *goals)
{
    mg_regions regions;
    mg_run_links *links = NULL;
    MG_TRY(span_runs(level, off, &regions, &links));
    /* Two more links, to nothing, keep a run from ever being a leaf. */
    const int32_t start = mg_run_at(&regions, mg_cell_of(level, level->start));
    links[start].count += 2;
    for (int32_t i = goals->count - 1; i >= 0; i--) {
        const int32_t run = mg_run_at(&regions, goals->cells[i]);
        if (regions.runs[run].region == regions.runs[start].region) {
            links[run].count += 2;
            goals->cells[i] = goals->cells[--goals->count];
        }
    }
    for (int32_t first = 0; first < regions.run_count; first++) {
        for (int32_t leaf = first; links[leaf].count == 1;) {
            const int32_t parent = links[leaf].others;
            links[leaf].count = 0;
            links[parent] = (mg_run_links){links[parent].count - 1, links[parent].others ^ leaf};
            leaf = parent;
        }
    }
    for (int32_t i = 0; i < regions.run_count; i++)
        if (links[i].count > 0)
            mark_safe(level, regions.runs[i].first, regions.runs[i].end - regions.runs[i].first, 1);
    return MG_OK;
}

static void mark_walk_back(const mg_walk *walk, mg_cell place)
{
    for (; place; place = mg_walk_back(walk, place))
        mark_safe(walk->level, place, walk->level->corridor_width, walk->level->corridor_width);
}

/* Takes the goals that it reaches off the list. */
static mg_status mark_walks(const mg_level *level, avoided off, goal_list *goals)
{
    mg_walk walk;
    MG_TRY(mg_walk_open(level, &walk));
    mg_walk_allow(&walk, mg_level_patch(level));
    size_t index = 0;
    for (mg_cell trap = 0; off == TRAPS_AND_SECRETS && (trap = next_trap(level, &index));)
        mg_walk_forbid(&walk, trap);
    mg_cell_search secrets = mg_search_flags(level, level->marks, MG_MARK_SECRET);
    for (mg_cell cell = 0; off != NOTHING && mg_search_next(&secrets, &cell);)
        mg_walk_forbid(&walk, cell);
    mg_walk_from_cell(&walk, mg_cell_of(level, level->start));
    for (int32_t i = goals->count - 1; i >= 0; i--) {
        mg_cell place = mg_walk_over(&walk, goals->cells[i]);
        if (place)
            goals->cells[i] = goals->cells[--goals->count];
        mark_walk_back(&walk, place);
    }
    return MG_OK;
}

/* Marks the walk to a cell. Returns whether it had to begin a new one there. */
static bool mark_walk_to(mg_walk *walk, mg_cell cell)
{
    const bool apart = !mg_walk_over(walk, cell);
    if (apart)
        mg_walk_from_cell(walk, cell);
    mark_walk_back(walk, mg_walk_over(walk, cell));
    return apart;
}

/* Leaves safe only the walks between a room's doors, keys and stairs, which keep off the cells that have one
 * of `shunned` for a mark. False if they are not all joined. */
static bool mark_room(mg_walk *walk, mg_patch room, const goal_list *goals, unsigned shunned)
{
    const mg_level *level = walk->level;
    const mg_patch walls = mg_patch_grown(room, 1);
    mg_walk_allow(walk, walls);
    for (int32_t y = room.y; y < room.y + room.height; y++) {
        for (mg_cell cell = mg_cell_at(level, room.x, y), end = cell + room.width; cell < end; cell++) {
            level->marks[cell] &= (uint8_t)~MG_MARK_SAFE;
            if (level->marks[cell] & shunned)
                mg_walk_forbid(walk, cell);
        }
    }
    int32_t walks = 0;
    for (mg_point at = {0, walls.y}; at.y < walls.y + walls.height; at.y++)
        for (at.x = walls.x; at.x < walls.x + walls.width; at.x++)
            if (!mg_patch_holds(room, at) && mg_is_open(level, mg_cell_of(level, at)))
                walks += mark_walk_to(walk, mg_cell_of(level, at));
    for (int32_t i = 0; i < goals->count; i++)
        if (mg_patch_holds(room, mg_point_of(level, goals->cells[i])))
            walks += mark_walk_to(walk, goals->cells[i]);
    if (mg_patch_holds(room, level->start))
        walks += mark_walk_to(walk, mg_cell_of(level, level->start));
    return walks <= 1;
}

static void mark_traps_seen(const mg_level *level, bool seen)
{
    size_t index = 0;
    for (mg_cell trap = 0; (trap = next_trap(level, &index));)
        level->marks[trap] = (uint8_t)((level->marks[trap] & ~MG_MARK_SEEN) | seen * MG_MARK_SEEN);
}

/* Which ways matter in a designer's graph depends on the order of play, so all are kept. */
static mg_status mark_every_way(const mg_level *level, const goal_list *goals)
{
    mg_walk walk;
    MG_TRY(mg_walk_open(level, &walk));
    mark_safe(level, mg_cell_at(level, 0, 0), level->width, level->height);
    mark_traps_seen(level, true);
    for (size_t i = 0; i < level->room_count; i++) {
        const mg_patch room = mg_room_patch(&level->rooms[i]);
        if (!mark_room(&walk, room, goals, MG_MARK_SEEN) && !mark_room(&walk, room, goals, 0))
            mark_safe(level, mg_cell_at(level, room.x, room.y), room.width, room.height);
    }
    mark_traps_seen(level, false);
    return MG_OK;
}

mg_status mg_mark_safe_way(mg_level *level)
{
    const mg_arena_mark scratch = mg_arena_here(level->arena);
    goal_list goals = list_goals(level);
    if (level->links_are_designed) {
        MG_TRY(mark_every_way(level, &goals));
        mg_arena_rewind(level->arena, scratch);
        return MG_OK;
    }
    for (int off = TRAPS_AND_SECRETS; off <= NOTHING && goals.count > 0; off++) {
        MG_TRY((level->corridor_width == 1 ? mark_runs : mark_walks)(level, (avoided)off, &goals));
        mg_arena_rewind(level->arena, scratch);
    }
    return MG_OK;
}

static bool is_bare(const mg_level *level, mg_patch rect)
{
    if (rect.x < 0 || rect.y < 0 || rect.x + rect.width > level->width ||
        rect.y + rect.height > level->height)
        return false;
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (mg_cell cell = mg_cell_at(level, rect.x, y), end = cell + rect.width; cell < end; cell++)
            if (!mg_is_vacant(level, cell))
                return false;
    return true;
}

bool mg_spare_safe_way(const mg_level *level, mg_cell cell)
{
    if (!(level->marks[cell] & MG_MARK_SAFE))
        return true;
    if (level->corridor_width == 1)
        return mg_has_way_round(level, cell); /* No entity is put in the ring round another. */
    const mg_point at = mg_point_of(level, cell);
    const mg_patch way_round = mg_patch_grown((mg_patch){at.x, at.y, 1, 1}, level->corridor_width);
    if (!is_bare(level, way_round))
        return false;
    mark_safe(level, mg_cell_at(level, way_round.x, way_round.y), way_round.width, way_round.height);
    return true;
}

/* A prefab's traps may be side by side. Those that are known to stay are marked as seen. */
static bool can_stay(const mg_level *level, mg_cell trap)
{
    if (level->corridor_width > 1 || !(level->marks[trap] & MG_MARK_SAFE))
        return mg_spare_safe_way(level, trap);
    unsigned open = 0;
    for (int i = 0; i < MG_RING_CELLS; i++) {
        const mg_cell cell = mg_ring_cell(level, trap, i);
        open |= (unsigned)(mg_is_open(level, cell) && !(level->marks[cell] & MG_MARK_SEEN)) << i;
    }
    return mg_ring_is_joined(open);
}

int32_t mg_clear_safe_way(mg_level *level)
{
    const size_t count = level->entity_count;
    size_t index = 0;
    for (mg_cell trap = 0; (trap = next_trap(level, &index));)
        level->marks[trap] |= level->marks[trap] & MG_MARK_SAFE ? 0 : MG_MARK_SEEN;
    level->entity_count = 0;
    for (size_t i = 0; i < count; i++) {
        const mg_entity *entity = &level->entities[i];
        const mg_cell cell = mg_cell_of(level, mg_entity_point(entity));
        if (is_prefabs_trap(entity)) {
            level->marks[cell] &= (uint8_t)~MG_MARK_TAKEN;
            if (!can_stay(level, cell))
                continue;
            level->marks[cell] |= MG_MARK_TAKEN | MG_MARK_SEEN;
        }
        level->entities[level->entity_count++] = *entity;
    }
    mark_traps_seen(level, false);
    return (int32_t)(count - level->entity_count);
}
