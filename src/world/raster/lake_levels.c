/* Lakes that lie on one stretch of river, or on two that join, are too close to differ in level. Together
 * they are a pool. A pool lies as low as the lowest river in it, which is its outflow, so every other falls
 * to it.
 *
 * A pool keeps to one terrace (terrain/basins.h), and one that is too wide to follow lies at the foot of it.
 * In most worlds that is the sea's level, and only basins below it flood so far. */
#include "world/raster/lake_levels.h"

#include "world/terrain/basins.h"

enum {
    IN_POOL = -2, /* A lake's level while its pool is being followed. */
    NO_RIVER = MG_HIGHEST_METRES + 1,
    LOW_METRES = 6,        /* A pool that comes this near the foot of its terrace, */
    WIDEST_LOW_POOL = 512, /* is followed for only this many cells. */
    POND_REACH = 12,       /* Cells within which other water draws a lake with no river down. */
};

typedef struct {
    mg_lake_map *map;
    mg_lake_patches lakes; /* A patch of each. */
    mg_rect box;
    bool low, endless;
    int32_t foot, level;
} pool;

static int32_t foot_under(const mg_lake_map *map, const mg_lake_patch *patch)
{
    return mg_terrace_foot(&map->surveys.survey, patch->lake->lowest_ground);
}

static void add_lake(pool *all, mg_lake_patch *patch)
{
    if (all->endless || patch->lake->level == IN_POOL || foot_under(all->map, patch) != all->foot)
        return;
    mg_add_patch(all->map, &all->lakes, patch);
    do {
        const mg_lake *lake = patch->lake;
        all->box = mg_rect_union(all->box, lake->box);
        all->low |= lake->lowest_ground < (all->foot + LOW_METRES) * MG_METRE;
        /* Only a pool that was given up on can have left some of its lakes without a level. */
        all->endless = lake->level != MG_LEVEL_UNKNOWN ||
                       mg_cells_across(all->map, all->box) > (all->low ? WIDEST_LOW_POOL : MG_WIDEST_LAKE);
    } while (!all->endless && mg_grow_lake(all->map, patch));
    patch->lake->level = IN_POOL;
}

static void add_shores(pool *all, mg_reach *reach)
{
    for (size_t i = 0; mg_reach_meets_lake(all->map, reach) && i < reach->shores.count; i++)
        add_lake(all, reach->shores.items[i]);
}

static bool meets(mg_lake_map *map, mg_reach *reach, const mg_lake_patch *patch)
{
    for (size_t i = 0; mg_reach_meets_lake(map, reach) && i < reach->shores.count; i++)
        if (reach->shores.items[i] == patch)
            return true;
    return false;
}

static void add_rivers(pool *all, const mg_lake_patch *patch)
{
    mg_reach_walk walk = mg_reaches_in(all->map, patch->box);
    for (mg_reach *reach; (reach = mg_next_reach(&walk));) {
        if (!meets(all->map, reach, patch))
            continue;
        int32_t outflow = mg_water_metres(mg_bed_at_bottom(all->map, reach));
        all->level = MG_MIN(all->level, outflow);
        add_shores(all, reach);
        add_shores(all, mg_reach_below(all->map, reach));
        for (mg_reach *above = mg_reach_above(all->map, reach); above; above = above->beside)
            add_shores(all, above);
    }
}

/* Returns NO_RIVER if it has none. */
static int32_t level_by_rivers(mg_lake_map *map, mg_lake_patch *start)
{
    if (start->lake->level != MG_LEVEL_UNKNOWN)
        return start->lake->level;
    pool all = {map, .box = start->box, .foot = foot_under(map, start), .level = NO_RIVER};
    add_lake(&all, start);
    for (size_t i = 0; i < all.lakes.count; i++)
        for (const mg_lake_patch *patch = all.lakes.items[i]->lake->patches; patch && !all.endless;
             patch = patch->next_in_lake)
            add_rivers(&all, patch);
    for (size_t i = 0; i < all.lakes.count; i++)
        all.lakes.items[i]->lake->level = all.endless ? all.foot : all.level;
    return map->failed ? 0 : start->lake->level;
}

static int32_t lowest_shore(mg_lake_map *map, const mg_lake_patch *patch)
{
    mg_rect rect = mg_rect_grow(mg_rect_coarser(patch->box, MG_SURVEY_LEVEL - map->shift), 1);
    const mg_survey *survey = mg_lake_survey(map, rect);
    mg_plane heights =
        survey ? mg_ground_heights(map->work, map->world, &survey->ground, rect) : (mg_plane){0};
    map->failed |= !heights.values;
    int32_t lowest = INT16_MAX;
    for (mg_run_walk walk = {.patch = patch}; heights.values && mg_next_run(&walk);) {
        mg_rect run = mg_rect_finer(walk.run, map->shift);
        int32_t west = mg_plane_between(&heights, run.x, run.y);
        int32_t east = mg_plane_between(&heights, mg_rect_right(run), run.y);
        lowest = MG_MIN(lowest, MG_MIN(west, east));
    }
    return MG_MAX(lowest, 0) / MG_HEIGHT_METRE;
}

/* The level of the lowest river, or lake on a river, that is close to the patch. */
static int32_t lowest_water_near(mg_lake_map *map, const mg_lake_patch *patch)
{
    mg_rect near = mg_rect_grow(patch->box, POND_REACH >> map->shift);
    int32_t lowest = NO_RIVER;
    mg_lake_patches others = {0};
    mg_list_kept_patches(map, near, &others);
    for (size_t i = 0; i < others.count; i++) {
        int32_t level = level_by_rivers(map, others.items[i]);
        lowest = MG_MIN(lowest, level);
    }
    mg_reach_walk walk = mg_reaches_in(map, near);
    for (const mg_reach *reach; (reach = mg_next_reach(&walk));)
        if (mg_stretch_touches(&reach->stretch, mg_rect_finer(near, map->shift)))
            lowest = MG_MIN(lowest, mg_water_metres(reach->stretch.top_height));
    return lowest;
}

int32_t mg_lake_level(mg_lake_map *map, mg_lake_patch *patch)
{
    int32_t level = level_by_rivers(map, patch);
    mg_lake *lake = patch->lake;
    if (level != NO_RIVER)
        return level;
    if (lake->still_level != MG_LEVEL_UNKNOWN)
        return lake->still_level;
    for (const mg_lake_patch *each = lake->patches; each; each = each->next_in_lake) {
        int32_t shore = lowest_shore(map, each);
        int32_t water = lowest_water_near(map, each);
        level = MG_MIN(level, MG_MIN(shore, water));
    }
    return lake->still_level = level;
}

int32_t mg_level_on(mg_lake_map *map, const mg_reach *reach)
{
    int32_t lowest = MG_HIGHEST_METRES;
    for (size_t i = 0; i < reach->shores.count; i++) {
        int32_t level = level_by_rivers(map, reach->shores.items[i]);
        lowest = MG_MIN(lowest, level);
    }
    return lowest;
}
