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
static bool may_leave_lake(const mg_survey *survey, mg_position at)
{
    enum { SAMPLES = 3 }; /* Those that shape it. */
    for (int i = 0; i < SAMPLES; i++, at = mg_downstream(&survey->ground.drainage, at))
        if (*mg_plane_at(&survey->lake, at.x, at.y) > survey->lake_floor)
            return true;
    return false;
}

/* Whether it is the last of a run of reaches that meet lakes, and above the sea's level. */
static bool leaves_lake(mg_lake_map *map, mg_reach *reach)
{
    if (reach->stretch.bottom_height < MG_METRE || !may_leave_lake(reach->survey, reach->entry.key) ||
        !mg_reach_meets_lake(map, reach))
        return false;
    mg_reach *below = mg_reach_below(map, reach);
    return below && !mg_reach_meets_lake(map, below);
}

/* How many reaches below one that leaves a lake are held, or CANNOT_LEAVE. */
static int count_held(mg_lake_map *map, mg_reach *reach)
{
    int32_t level = mg_level_on(map, reach);
    for (int held = 0; held <= HELD_STEPS; held++) {
        if (mg_water_metres(reach->stretch.bottom_height) <= level || !(reach = mg_reach_below(map, reach)))
            return held;
        if (mg_reach_meets_lake(map, reach))
            return mg_level_on(map, reach) <= level ? held : CANNOT_LEAVE;
    }
    return CANNOT_LEAVE;
}

static int32_t find_cut(mg_lake_map *map, mg_reach *reach)
{
    return reach && leaves_lake(map, reach) && count_held(map, reach) == CANNOT_LEAVE ? reach->tail : 0;
}

void mg_end_rivers_in_lakes(mg_lake_map *map, mg_rect cells, const mg_stretches *rivers)
{
    for (size_t i = 0; i < rivers->count; i++) {
        mg_stretch *stretch = &rivers->items[i];
        if (may_leave_lake(&map->surveys.survey, stretch->sample) &&
            mg_rect_meets(mg_curve_bounds(&stretch->curve), mg_rect_grow(cells, stretch->width / 2 + 1)))
            stretch->cut = find_cut(map, mg_reach_of(map, stretch->sample));
    }
}

static void hold_below(mg_lake_map *map, mg_reach *reach)
{
    int32_t level = mg_level_on(map, reach);
    for (int held = count_held(map, reach); held > 0 && (reach = mg_reach_below(map, reach)); held--)
        reach->ceiling = MG_MIN(reach->ceiling, level);
}

/* Lets every lake up to that many steps upstream set the ceilings below it. */
static void find_ceilings(mg_lake_map *map, mg_reach *reach, int steps) // NOLINT(misc-no-recursion)
{
    if (reach->steps_searched >= steps)
        return;
    reach->steps_searched = steps;
    mg_reach *above[MG_MOST_INFLOWS];
    for (int i = mg_reaches_above(map, reach, above); i-- > 0;) {
        if (leaves_lake(map, above[i]))
            hold_below(map, above[i]);
        else
            find_ceilings(map, above[i], steps - 1);
    }
}

/* In the units of a drain. */
static int32_t height_at_top(mg_lake_map *map, mg_reach *reach)
{
    if (mg_reach_meets_lake(map, reach))
        return mg_level_on(map, reach) * MG_METRE;
    if (reach->stretch.top_height >= MG_METRE)
        find_ceilings(map, reach, HELD_STEPS);
    return MG_MIN(reach->stretch.top_height, reach->ceiling * MG_METRE);
}

void mg_level_rivers(mg_lake_map *map, const mg_stretches *rivers)
{
    for (size_t i = 0; i < rivers->count; i++) {
        mg_stretch *stretch = &rivers->items[i];
        mg_reach *reach = mg_reach_of(map, stretch->sample);
        mg_reach *below = reach ? mg_reach_below(map, reach) : NULL;
        if (!below)
            return;
        int32_t top = height_at_top(map, reach);
        int32_t bottom = mg_reach_meets_lake(map, reach) ? top : height_at_top(map, below);
        stretch->top_height = top;
        stretch->bottom_height = MG_MIN(top, bottom);
        stretch->cut = map->shift == 0 ? find_cut(map, reach) : 0;
    }
}
