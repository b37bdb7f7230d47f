#include "world/raster/reaches.h"

mg_reach *mg_reach_of(mg_lake_map *map, mg_position sample)
{
    enum { SHAPING_SAMPLES = 2 }; /* How far downstream those lie that shape its stretch. */
    mg_reach *reach = mg_find_entry(&map->reaches, sample);
    if (reach)
        return reach;
    const mg_survey *survey = mg_lake_survey(map, mg_rect_around(sample.x, sample.y, SHAPING_SAMPLES));
    reach = survey ? mg_add_entry(map->work.arena, &map->reaches, sample, sizeof *reach) : NULL;
    map->failed |= !reach;
    if (!reach)
        return NULL;
    reach->survey = survey;
    reach->stretch = mg_course_of(survey, sample);
    reach->banks = mg_rect_grow(mg_rect_coarser(mg_curve_bounds(&reach->stretch.curve), map->shift),
                                (reach->stretch.width >> map->shift) / 2 + 2);
    reach->ceiling = MG_HIGHEST_METRES;
    return reach;
}

mg_reach *mg_reach_below(mg_lake_map *map, mg_reach *reach)
{
    if (!reach->below)
        reach->below = mg_reach_of(map, mg_downstream(&reach->survey->ground.drainage, reach->entry.key));
    return reach->below ? reach->below : reach;
}

mg_reach *mg_reach_above(mg_lake_map *map, mg_reach *reach)
{
    mg_position at = reach->entry.key;
    for (int dy = -1; !reach->above_known && dy <= 1; dy++) {
        const mg_drain *nodes = mg_drainage_at(&reach->survey->ground.drainage, at.x, at.y + dy);
        for (int dx = -1; dx <= 1; dx++) {
            bool flows_in = (mg_drain_heading(nodes[dx]) == mg_heading(-dx, -dy)) & ((dx | dy) != 0) &
                            (mg_drain_rank(nodes[dx]) >= reach->survey->river_rank);
            mg_reach *inflow = flows_in ? mg_reach_of(map, (mg_position){at.x + dx, at.y + dy}) : NULL;
            if (!inflow)
                continue;
            inflow->beside = reach->above;
            reach->above = inflow;
        }
    }
    reach->above_known = true;
    return reach->above;
}

static int64_t length_of(const mg_stretch *stretch)
{
    return MG_MAX(mg_steps_apart(stretch->curve.points[0], stretch->curve.points[3]), 1);
}

int32_t mg_fall_like(const mg_reach *reach, const mg_reach *other, int32_t other_fall)
{
    int64_t fall = other_fall * length_of(&reach->stretch) / length_of(&other->stretch);
    return (int32_t)MG_MIN(fall, MG_CEILING);
}

/* Streams that join run side by side for a while, so on their last stretch all slope as the gentlest does. */
int32_t mg_bed_at_top(mg_lake_map *map, mg_reach *reach)
{
    if (reach->bed_known)
        return reach->bed;
    int32_t fall = reach->stretch.top_height - reach->stretch.bottom_height;
    for (const mg_reach *other = mg_reach_above(map, mg_reach_below(map, reach)); other;
         other = other->beside) {
        int32_t gentler =
            other == reach
                ? fall
                : mg_fall_like(reach, other, other->stretch.top_height - other->stretch.bottom_height);
        fall = MG_MIN(fall, gentler);
    }
    reach->bed_known = true;
    return reach->bed = reach->stretch.bottom_height + fall;
}

mg_reach_walk mg_reaches_in(mg_lake_map *map, mg_rect rect)
{
    mg_rect samples =
        mg_course_owners(map->world, mg_rect_finer(mg_rect_grow(rect, 1), map->shift), MG_SURVEY_LEVEL);
    return (mg_reach_walk){map, mg_lake_survey(map, samples), rect, samples, {samples.x, samples.y}};
}

mg_reach *mg_next_reach(mg_reach_walk *walk)
{
    mg_rect samples = walk->samples;
    mg_rect near = mg_rect_grow(samples, -1); /* A stretch lies within a sample of the one below its own. */
    for (mg_position at = walk->next; walk->survey && at.y <= mg_rect_bottom(samples);
         at.y++, at.x = samples.x) {
        const mg_drain *node = mg_drainage_at(&walk->survey->ground.drainage, at.x, at.y);
        for (; at.x <= mg_rect_right(samples); at.x++, node++) {
            if (mg_drain_rank(*node) < walk->survey->river_rank ||
                !mg_rect_holds(near, at.x + mg_drain_dx(*node), at.y + mg_drain_dy(*node)))
                continue;
            mg_reach *reach = mg_reach_of(walk->map, at);
            walk->next = (mg_position){at.x + 1, at.y};
            if (reach && mg_rect_meets(reach->banks, walk->rect))
                return reach;
        }
    }
    return NULL;
}

mg_range mg_range_along(const mg_survey *survey, const mg_plane *plane, const mg_stretch *stretch)
{
    mg_position middle = mg_downstream(&survey->ground.drainage, stretch->sample);
    mg_range range = {INT16_MAX, INT16_MIN};
    for (int dy = -1; dy <= 1; dy++) {
        const int16_t *values = mg_plane_at(plane, middle.x, middle.y + dy);
        for (int dx = -1; dx <= 1; dx++)
            range = (mg_range){MG_MIN(range.low, values[dx]), MG_MAX(range.high, values[dx])};
    }
    return range;
}
