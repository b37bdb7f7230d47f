#include "world/regions/lake_names.h"

#include "world/place_list.h"
#include "world/raster/lake_rivers.h"
#include "world/regions/naming.h"

/* Cells across. A smaller one is a pond, which has a name but is not listed. */
enum { LEAST_LISTED = 28 };

/* The westmost of a whole lake's northmost cells. */
static mg_position anchor_of(const mg_lake *lake)
{
    mg_position anchor = {INT64_MAX, lake->box.y};
    for (const mg_lake_patch *patch = lake->patches; patch; patch = patch->next_in_lake)
        if (patch->box.y == anchor.y)
            anchor.x = MG_MIN(anchor.x, patch->box.x + mg_lowest_bit(patch->rows[0]));
    return anchor;
}

static mg_named name_of(const mg_survey *survey, mg_position anchor)
{
    return mg_name_feature(survey->world, MG_REGION_LAKE,
                           (mg_position){anchor.x - survey->origin.x, anchor.y - survey->origin.y});
}

static mg_position centroid_of(const mg_lake *lake)
{
    mg_position sum = {0};
    for (const mg_lake_patch *patch = lake->patches; patch; patch = patch->next_in_lake) {
        sum.x += (patch->box.x - lake->box.x + patch->box.width / 2) * patch->samples;
        sum.y += (patch->box.y - lake->box.y + patch->box.height / 2) * patch->samples;
    }
    return (mg_position){lake->box.x + sum.x / lake->samples, lake->box.y + sum.y / lake->samples};
}

/* Where its name stands: the middle of a run of water that is long, and near the lake's centre. */
static mg_position heart_of(const mg_lake *lake)
{
    mg_position centre = centroid_of(lake);
    mg_position best = {0};
    int64_t best_score = INT64_MIN;
    for (const mg_lake_patch *patch = lake->patches; patch; patch = patch->next_in_lake) {
        for (mg_run_walk walk = {.patch = patch}; mg_next_run(&walk);) {
            mg_position at = {walk.run.x + walk.run.width / 2, walk.run.y};
            int64_t score = walk.run.width - mg_steps_apart(at, centre);
            /* The order of the patches depends on the window, so ties are settled by position. */
            bool earlier = at.y < best.y || (at.y == best.y && at.x < best.x);
            if (score > best_score || (score == best_score && earlier)) {
                best = at;
                best_score = score;
            }
        }
    }
    return best;
}

/* The sea is painted over lakes. */
static bool add_unless_at_sea(mg_lake_map *map, const mg_lake *lake, mg_position heart, mg_places *places)
{
    mg_rect cell = {heart.x, heart.y, 1, 1};
    const mg_survey *survey = mg_lake_survey(map, mg_noise_support(cell, MG_SURVEY_LEVEL));
    if (!survey)
        return false;
    mg_plane coast = mg_noise_refine(map->work, &survey->coast_noise, survey->coast, cell, 0);
    if (!coast.values || *coast.values <= 0)
        return coast.values;
    mg_named named = name_of(survey, anchor_of(lake));
    mg_position at = {heart.x - survey->origin.x, heart.y - survey->origin.y};
    mg_place place = mg_region_place(MG_REGION_LAKE, &named, at, mg_cells_across(map, lake->box));
    return mg_add_place(map->work.arena, places, &place);
}

bool mg_list_lakes(const mg_survey *survey, mg_rect cells, mg_places *places)
{
    mg_lake_map *map = mg_lake_map_new(survey, 0);
    if (!map)
        return false;
    mg_lake_patches patches = {0};
    mg_list_patches(map, cells, &patches);
    for (size_t i = 0; i < patches.count; i++) {
        mg_lake_patch *patch = patches.items[i];
        if (mg_lake_fits(map, patch, LEAST_LISTED - 1) || !mg_lake_is_kept(map, patch) ||
            patch->lake->listed || !mg_lake_fits(map, patch, MG_WIDEST_LAKE))
            continue;
        mg_lake *lake = patch->lake;
        lake->listed = true;
        mg_position heart = heart_of(lake);
        if (mg_rect_holds(cells, heart.x, heart.y) && !add_unless_at_sea(map, lake, heart, places))
            return false;
    }
    return !map->failed;
}

bool mg_name_lake_at(const mg_survey *survey, mg_position cell, mg_named *lake)
{
    enum { PART = 1 << 14 }; /* One too wide to follow is named in parts, as a sea is. */
    mg_lake_map *map = mg_lake_map_new(survey, 0);
    if (!map)
        return false;
    mg_lake_patches patches = {0};
    mg_list_patches(map, (mg_rect){cell.x, cell.y, 1, 1}, &patches);
    for (size_t i = 0; i < patches.count; i++) {
        mg_lake_patch *patch = patches.items[i];
        if (mg_patch_meets_row(patch, cell.y, cell.x, cell.x))
            *lake = name_of(survey, mg_lake_fits(map, patch, MG_WIDEST_LAKE)
                                        ? anchor_of(patch->lake)
                                        : (mg_position){cell.x & -PART, cell.y & -PART});
    }
    return !map->failed;
}
