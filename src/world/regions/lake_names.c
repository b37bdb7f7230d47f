#include "world/regions/lake_names.h"

#include "world/place_list.h"
#include "world/raster/draw.h"
#include "world/raster/lake_map.h"
#include "world/regions/naming.h"

/* Cells across. A smaller one is a pond, which has a name but is not listed. */
enum { LEAST_LISTED = 28 };

static mg_named name_of(const mg_survey *survey, mg_position anchor)
{
    return mg_name_feature(survey->world, MG_REGION_LAKE,
                           (mg_position){anchor.x - survey->origin.x, anchor.y - survey->origin.y});
}

/* The middle of the body's longest run of water, the northmost of any that tie. */
static mg_position heart_of(const mg_bodies *bodies, int32_t body)
{
    const mg_run *best = &bodies->runs[body];
    for (const mg_run *run = best; run < bodies->runs + bodies->rows[bodies->runs[body].greatest_y]; run++)
        if (run->body == body && run->right - run->left > best->right - best->left)
            best = run;
    mg_rect row = mg_rect_finer(mg_run_rect(bodies, best), MG_LAKE_MAP_SHIFT);
    return (mg_position){row.x + row.width / 2, row.y + row.height / 2};
}

/* The map of lakes has wet hollows too, which are never painted. */
static bool add_if_painted(const mg_survey *survey, const mg_lake *lake, mg_position heart, mg_places *places)
{
    mg_position at = {heart.x - survey->origin.x, heart.y - survey->origin.y};
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    mg_map map;
    if (!mg_draw_window(survey, (mg_window){at.x, at.y, 1, 1, 0}, MG_WANT_BARE_LAND, &map))
        return false;
    bool painted = *map.tiles == MG_LAKE || *map.tiles == MG_LAKE_SHORE;
    mg_arena_rewind(survey->work.arena, mark);
    mg_named named = name_of(survey, lake->anchor);
    mg_place place = mg_region_place(MG_REGION_LAKE, &named, at, MG_MAX(lake->box.width, lake->box.height));
    return !painted || mg_add_place(survey->work.arena, places, &place);
}

bool mg_list_lakes(const mg_survey *survey, mg_rect cells, mg_places *places)
{
    mg_lake_map map;
    if (!mg_lake_map_open(survey, cells, true, &map))
        return false;
    for (int32_t body = 0; body < (int32_t)map.bodies.count; body++) {
        if (map.bodies.runs[body].body != body)
            continue;
        const mg_lake *lake = &map.lakes[body];
        if (!lake->sought || lake->boundless || MG_MAX(lake->box.width, lake->box.height) < LEAST_LISTED)
            continue;
        mg_position heart = heart_of(&map.bodies, body);
        if (mg_rect_holds(cells, heart.x, heart.y) && !add_if_painted(survey, lake, heart, places))
            return false;
    }
    return true;
}

bool mg_name_lake_at(const mg_survey *survey, mg_position cell, mg_named *lake)
{
    mg_lake_map map;
    if (!mg_lake_map_open(survey, (mg_rect){cell.x, cell.y, 1, 1}, true, &map))
        return false;
    const mg_lake *found = mg_lake_at(&map, cell.x, cell.y);
    if (!found)
        return true;
    /* One too wide to follow is named in parts, as a sea is. */
    enum { PART = 1 << 14 };
    *lake = name_of(survey, found->boundless ? (mg_position){cell.x & -PART, cell.y & -PART} : found->anchor);
    return true;
}
