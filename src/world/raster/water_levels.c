/* A river that crosses a lake comes down to its level. If it leaves on a high side, it is held at that level
 * until its own bed has fallen as low, or until it comes to a lake that is no higher:
 *
 *     bed   \_                     water   \
 *             \__                           \
 *                \___                        \________
 *            [lake]  \__                     [lake]   \__
 *
 * A lake can also touch a higher valley, whose stream does neither soon. That stream could only leave by
 * running uphill, so it ends in the lake, and what lies beyond has a spring of its own. */
#include "world/raster/water_levels.h"

enum {
    HELD_STEPS = 12, /* How many stretches below a lake a river can be held at its level. */
    CANNOT_LEAVE = -1,
};

/* False where the survey is so dry along a stretch that no more than a pond can lie on it. */
static bool may_leave_lake(const mg_survey *survey, const mg_stretch *stretch)
{
    return stretch->bottom_height >= MG_METRE &&
           mg_range_along(survey, &survey->lake, stretch).high > survey->lake_floor;
}

/* Whether it is the last of a run of reaches that meet lakes, and above the sea's level. */
static bool leaves_lake(mg_lake_map *map, mg_reach *reach)
{
    return may_leave_lake(reach->survey, &reach->stretch) && mg_reach_meets_lake(map, reach) &&
           !mg_reach_meets_lake(map, mg_reach_below(map, reach));
}

/* How many reaches below one that leaves a lake are held, or CANNOT_LEAVE. */
static int count_held(mg_lake_map *map, mg_reach *reach)
{
    int32_t level = mg_level_on(map, reach);
    for (int held = 0; held <= HELD_STEPS; held++) {
        if (mg_water_metres(mg_bed_at_bottom(map, reach)) <= level)
            return held;
        reach = mg_reach_below(map, reach);
        if (mg_reach_meets_lake(map, reach))
            return mg_level_on(map, reach) <= level ? held : CANNOT_LEAVE;
    }
    return CANNOT_LEAVE;
}

int32_t mg_find_cut(mg_lake_map *map, mg_reach *reach)
{
    return leaves_lake(map, reach) && count_held(map, reach) == CANNOT_LEAVE ? reach->tail : 0;
}

void mg_end_rivers_in_lakes(mg_lake_map *map, mg_rect cells, const mg_stretches *rivers)
{
    for (size_t i = 0; i < rivers->count; i++) {
        mg_stretch *stretch = &rivers->items[i];
        if (!may_leave_lake(&map->surveys.survey, stretch) ||
            !mg_rect_meets(mg_curve_bounds(&stretch->curve), mg_rect_grow(cells, stretch->width / 2 + 1)))
            continue;
        mg_reach *reach = mg_reach_of(map, stretch->sample);
        stretch->cut = reach ? mg_find_cut(map, reach) : 0;
    }
}

static void hold_below(mg_lake_map *map, mg_reach *reach)
{
    int32_t level = mg_level_on(map, reach);
    for (int held = count_held(map, reach); held > 0; held--) {
        reach = mg_reach_below(map, reach);
        reach->ceiling = MG_MIN(reach->ceiling, level);
    }
}

/* Lets every lake up to that many steps upstream set the ceilings below it. */
static void find_ceilings(mg_lake_map *map, mg_reach *reach, int steps) // NOLINT(misc-no-recursion)
{
    if (reach->steps_searched >= steps)
        return;
    reach->steps_searched = steps;
    for (mg_reach *above = mg_reach_above(map, reach); above; above = above->beside) {
        if (leaves_lake(map, above))
            hold_below(map, above);
        else
            find_ceilings(map, above, steps - 1);
    }
}

static int32_t height_at_top(mg_lake_map *map, mg_reach *reach)
{
    if (mg_reach_meets_lake(map, reach))
        return mg_level_on(map, reach) * MG_METRE;
    int32_t bed = mg_bed_at_top(map, reach);
    if (bed >= MG_METRE)
        find_ceilings(map, reach, HELD_STEPS);
    return MG_MIN(bed, reach->ceiling * MG_METRE);
}

mg_fall mg_fall_among_lakes(mg_lake_map *map, mg_reach *reach)
{
    int32_t top = height_at_top(map, reach);
    int32_t bottom = mg_reach_meets_lake(map, reach) ? top : height_at_top(map, mg_reach_below(map, reach));
    return (mg_fall){top, MG_MIN(top, bottom)};
}
