#include "world/raster/reaches.h"

mg_reach *mg_reach_of(mg_lake_map *map, mg_position sample)
{
    enum { SHAPING_SAMPLES = 2 }; /* How far downstream those lie that shape its stretch. */
    mg_entry **link = mg_entry_link(map->reaches, sample);
    if (*link)
        return (mg_reach *)*link;
    const mg_survey *survey = mg_lake_survey(map, mg_rect_around(sample.x, sample.y, SHAPING_SAMPLES));
    mg_reach *reach = survey ? mg_lake_map_take(map, sizeof *reach) : NULL;
    if (!reach)
        return NULL;
    reach->entry.key = sample;
    reach->survey = survey;
    reach->stretch = mg_course_of(survey, sample);
    reach->banks = mg_rect_grow(mg_rect_coarser(mg_curve_bounds(&reach->stretch.curve), map->shift),
                                (reach->stretch.width >> map->shift) / 2 + 2);
    reach->ceiling = MG_HIGHEST_METRES;
    *link = &reach->entry;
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
    return MG_MAX(mg_steps_between(stretch->curve.points[0], stretch->curve.points[3]), 1);
}

/* Streams that join run side by side for a while, so on their last stretch all slope as the gentlest does. */
int32_t mg_bed_at_top(mg_lake_map *map, mg_reach *reach)
{
    if (reach->bed_known)
        return reach->bed;
    const mg_stretch *own = &reach->stretch;
    int64_t fall = own->top_height - own->bottom_height;
    for (const mg_reach *other = mg_reach_above(map, mg_reach_below(map, reach)); other;
         other = other->beside) {
        const mg_stretch *rival = &other->stretch;
        if (other != reach)
            fall =
                MG_MIN(fall, (rival->top_height - rival->bottom_height) * length_of(own) / length_of(rival));
    }
    reach->bed_known = true;
    return reach->bed = own->bottom_height + (int32_t)fall;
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
