#include "world/raster/surface.h"

#include "world/raster/river_trace.h"
#include "world/raster/shortcuts.h"

bool mg_find_fresh_water(mg_lake_map *map, mg_rect cells, mg_fresh_water *water)
{
    const mg_survey *survey = mg_lake_survey(map, mg_course_support(map->world, cells));
    *water = (mg_fresh_water){.map = map};
    if (!survey ||
        !mg_courses_find(survey, &survey->ground.drainage, cells, survey->river_rank, &water->rivers))
        return false;
    mg_list_kept_patches(map, mg_rect_coarser(cells, map->shift), &water->lakes);
    for (size_t i = 0; i < water->rivers.count; i++) {
        mg_stretch *stretch = &water->rivers.items[i];
        mg_reach *reach = mg_reach_of(map, stretch->sample);
        if (!reach)
            return false;
        /* In an overview, a fork is too small to matter. */
        mg_fall fall = map->shift == 0 ? mg_final_fall(map, reach) : mg_fall_among_lakes(map, reach);
        stretch->top_height = fall.top;
        stretch->bottom_height = fall.bottom;
        stretch->cut = map->shift == 0 ? mg_find_cut(map, reach) : 0;
    }
    return !map->failed;
}

/* Where dabs overlap the lowest wins. Without its sign, MG_NO_WATER is above them all. */
static void add_river(const mg_plane *surface, const mg_stretch *stretch, mg_brush *brush)
{
    mg_canvas view = {.rect = surface->rect, .stride = surface->stride};
    mg_point dabs[MG_TRACE_MAX];
    int32_t count = mg_trace_river(&view, stretch, brush, dabs);
    for (int32_t i = 0; i < count; i++) {
        uint16_t metres = (uint16_t)mg_dab_metres(stretch, i, count);
        for (int32_t row = 0; row < brush->width; row++) {
            ptrdiff_t offset = 0;
            int32_t length = mg_brush_row(&view, brush, dabs[i], row, &offset);
            for (ptrdiff_t at = offset; at < offset + length; at++)
                surface->values[at] = (int16_t)MG_MIN((uint16_t)surface->values[at], metres);
        }
    }
}

static void add_patch(const mg_plane *surface, const mg_lake_patch *patch, int16_t level)
{
    for (mg_run_walk walk = {.patch = patch}; mg_next_run(&walk);) {
        mg_rect row = mg_rect_overlap(walk.run, surface->rect);
        if (row.width <= 0 || row.height <= 0)
            continue;
        int16_t *values = mg_plane_at(surface, row.x, row.y);
        for (int32_t x = 0; x < row.width; x++)
            values[x] = level;
    }
}

mg_plane mg_water_surface(const mg_fresh_water *water, mg_rect rect)
{
    mg_lake_map *map = water->map;
    mg_plane surface = mg_plane_new(map->work, rect, map->shift);
    if (!surface.values)
        return surface;
    memset(surface.values, MG_NO_WATER, sizeof *surface.values * surface.stride * rect.height);
    mg_brush brush = {0};
    for (size_t i = 0; map->shift == 0 && i < water->rivers.count; i++)
        add_river(&surface, &water->rivers.items[i], &brush);
    for (size_t i = 0; i < water->lakes.count; i++)
        if (mg_rect_meets(water->lakes.items[i]->box, rect))
            add_patch(&surface, water->lakes.items[i], (int16_t)mg_lake_level(map, water->lakes.items[i]));
    return map->failed ? (mg_plane){0} : surface;
}
