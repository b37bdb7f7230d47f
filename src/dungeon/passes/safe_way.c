#include "dungeon/passes/safe_way.h"

#include "dungeon/grid/body.h"
#include "dungeon/grid/ring.h"
#include "dungeon/grid/scan.h"

#include <string.h>

/* What a way keeps off. Each is tried only for the goals that the one before could not reach. */
enum { TRAPS_AND_SECRETS, SECRETS, NOTHING };

static void walk_from_start(mg_walk *walk, int avoided)
{
    const mg_level *level = walk->level;
    mg_walk_allow(walk, mg_level_patch(level));
    for (size_t i = 0; i < level->entity_count && avoided == TRAPS_AND_SECRETS; i++)
        if (strcmp(level->entities[i].type, "trap") == 0)
            mg_walk_forbid(walk, mg_cell_of(level, mg_entity_point(&level->entities[i])));
    mg_search secrets = mg_search_flags(level, level->marks, MG_MARK_SECRET);
    for (mg_cell cell = 0; avoided != NOTHING && mg_search_next(&secrets, &cell);)
        mg_walk_forbid(walk, cell);
    mg_walk_from_cell(walk, mg_cell_of(level, level->start));
}

static void mark_safe(const mg_level *level, mg_cell corner, int32_t side)
{
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++)
            level->marks[corner + y * level->stride + x] |= MG_MARK_SAFE;
}

/* False if the walk did not reach the goal. */
static bool mark_way_to(const mg_walk *walk, mg_point goal)
{
    const mg_level *level = walk->level;
    const int32_t side = level->corridor_width;
    const mg_cell cell = mg_cell_of(level, goal);
    for (mg_cell place = level->marks[cell] & MG_MARK_SAFE ? 0 : mg_walk_over(walk, cell); place;
         place = mg_walk_back(walk, place)) {
        if (side == 1 && level->marks[place] & MG_MARK_SAFE)
            break; /* The rest is the way to an earlier goal. */
        mark_safe(level, place, side);
    }
    return level->marks[cell] & MG_MARK_SAFE;
}

mg_status mg_mark_safe_way(mg_level *level)
{
    const mg_arena_mark scratch = mg_arena_here(level->arena);
    mg_walk walk;
    MG_TRY(mg_walk_open(level, &walk));
    bool done = level->links_are_designed;
    for (int avoided = TRAPS_AND_SECRETS; avoided <= NOTHING && !done; avoided++) {
        walk_from_start(&walk, avoided);
        done = mark_way_to(&walk, level->exit);
        for (size_t i = 0; i < level->entity_count; i++)
            if (level->entities[i].key)
                done &= mark_way_to(&walk, mg_entity_point(&level->entities[i]));
    }
    mg_arena_rewind(level->arena, scratch);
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
    /* Which ways matter in a designer's graph depends on the order of play, so all are kept. */
    if (!(level->marks[cell] & MG_MARK_SAFE) && !level->links_are_designed)
        return true;
    if (level->corridor_width == 1)
        return mg_has_way_round(level, cell); /* No entity is put in the ring round another. */
    const mg_point at = mg_point_of(level, cell);
    const mg_patch way_round = mg_patch_grown((mg_patch){at.x, at.y, 1, 1}, level->corridor_width);
    if (!is_bare(level, way_round))
        return false;
    mark_safe(level, mg_cell_at(level, way_round.x, way_round.y), way_round.width);
    return true;
}
