#include "world/raster/wells.h"

#include "world/raster/lake_map.h"
#include "world/terrain/surveyor.h"

enum { WIDEST_WELL = 256 }; /* Cells. */

bool mg_stays_low(mg_work work, const mg_plane *heights, int level)
{
    return mg_plane_range(work, heights).high <= MG_HIGH_GROUND - mg_noise_swing(NULL, heights->level, level);
}

static void fill_if_high(const mg_plane *coast, const mg_plane *height, mg_rect row)
{
    row = mg_rect_overlap(row, coast->rect);
    for (int64_t x = row.x; row.height > 0 && x <= mg_rect_right(row); x++)
        if (*mg_plane_at(height, x, row.y) > MG_HIGH_GROUND)
            *mg_plane_at(coast, x, row.y) = INT16_MAX;
}

bool mg_fill_wells(const mg_survey *survey, const mg_plane *coast, const mg_plane *height, mg_rect high_sea)
{
    mg_lake_map *sea = mg_lake_map_new(survey, coast->level);
    if (!sea)
        return false;
    sea->of_sea = true;
    mg_lake_patches patches = {0};
    mg_list_patches(sea, high_sea, &patches);
    for (size_t i = 0; i < patches.count; i++) {
        mg_lake_patch *patch = patches.items[i];
        mg_plane under = mg_plane_part(*height, mg_rect_overlap(patch->box, height->rect));
        if (mg_plane_range(survey->work, &under).high <= MG_HIGH_GROUND ||
            !mg_lake_fits(sea, patch, WIDEST_WELL))
            continue;
        for (mg_run_walk walk = {.patch = patch}; mg_next_run(&walk);)
            fill_if_high(coast, height, walk.run);
    }
    return !sea->failed;
}

static bool has_high_sea(const mg_plane *coast, const mg_plane *height)
{
    mg_rect rect = coast->rect;
    bool found = false;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect) && !found; y++) {
        const int16_t *coasts = mg_plane_at(coast, rect.x, y);
        const int16_t *heights = mg_plane_at(height, rect.x, y);
        for (int32_t x = 0; x < rect.width; x++)
            found |= (coasts[x] <= 0) & (heights[x] > MG_HIGH_GROUND);
    }
    return found;
}

bool mg_fill_wells_alone(const mg_survey *survey, const mg_plane *coast)
{
    mg_work work = survey->work;
    mg_rect rect = mg_noise_support(coast->rect, MG_RELIEF_LEVEL);
    mg_ground ground = mg_survey_refine(survey, &survey->ground, rect, MG_RELIEF_LEVEL);
    mg_plane heights = mg_ground_heights(work, survey->world, &ground, rect);
    if (!heights.values || mg_stays_low(work, &heights, 0))
        return heights.values;
    heights = mg_noise_refine(work, NULL, heights, coast->rect, 0);
    return heights.values &&
           (!has_high_sea(coast, &heights) || mg_fill_wells(survey, coast, &heights, coast->rect));
}
