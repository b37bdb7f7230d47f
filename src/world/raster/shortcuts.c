/* The drainage says where a stream joins another or reaches the sea, but its curve may get there sooner. It
 * can cross the river that it is about to join, brush its own next bend, or clip an inlet:
 *
 *           |
 *     ------+--.        At + the stream from the west would fall into the river, and climb out again.
 *           |  /
 *           | /
 *
 * Such a stretch drops to the lower water, and the stream stays there until it has caught up with it. */
#include "world/raster/shortcuts.h"

#include "world/raster/canvas.h"

enum {
    RIVER_STEPS = 3, /* The most that a stream is held for, to catch up with another */
    SEA_STEPS = 6,   /* or with the sea. */
    POINTS = (1 << MG_RIVER_BITS) + 1,
    NO_DROP = INT32_MAX,
    INLAND = 700,   /* The coast value above which the sea all but never comes. */
    NEAR_CELLS = 3, /* Between the edges of two streams that count as one water. */
};

/* In cells from an origin, and the units of a drain. */
typedef struct {
    int32_t x[POINTS], y[POINTS], height[POINTS];
} profile;

static void find_profile(const mg_stretch *stretch, mg_fall fall, mg_rect origin, profile *out)
{
    for (int i = 0; i < POINTS; i++) {
        mg_position at = mg_curve_at(&stretch->curve, i, MG_RIVER_BITS);
        out->x[i] = (int32_t)((at.x >> MG_FINE_BITS) - origin.x);
        out->y[i] = (int32_t)((at.y >> MG_FINE_BITS) - origin.y);
        out->height[i] = fall.top - ((fall.top - fall.bottom) * i >> MG_RIVER_BITS);
    }
}

/* Two waters that differ by this height would have a cliff between them if they were closer than so many
 * cells. */
static int32_t cliff_width(int32_t height)
{
    enum { RISE_A_CELL = 8 * MG_METRE, WIDEST = 10 };
    return MG_MIN(height / RISE_A_CELL, WIDEST);
}

/* The lowest point of `other` that is close below some point of `own`. They touch at a distance of
 * `touching`. */
static int32_t lowest_contact(const profile *own, const profile *other, int32_t touching)
{
    for (int j = POINTS - 1; j >= 0; j--) {
        int contact = 0;
        for (int i = 0; i < POINTS; i++) {
            int32_t dx = own->x[i] - other->x[j];
            int32_t dy = own->y[i] - other->y[j];
            int32_t above = own->height[i] - other->height[j];
            int32_t near = touching + cliff_width(above);
            contact |= (dx * dx + dy * dy <= near * near) & (above > MG_METRE);
        }
        if (contact)
            return other->height[j];
    }
    return NO_DROP;
}

/* Whether a stream held at that height would soon be on its own bed again, with no lake in the way. */
static bool catches_up(mg_lake_map *map, mg_reach *reach, int32_t height, int steps)
{
    for (int step = 0; step < steps; step++, reach = mg_reach_below(map, reach)) {
        if (mg_fall_among_lakes(map, reach).bottom <= height)
            return true;
        if (mg_reach_meets_lake(map, reach))
            return false;
    }
    return false;
}

static int32_t drop_to_rivers(mg_lake_map *map, mg_reach *reach)
{
    mg_fall fall = mg_fall_among_lakes(map, reach);
    if (fall.top < MG_METRE || mg_reach_meets_lake(map, reach))
        return NO_DROP;
    const mg_stretch *own = &reach->stretch;
    mg_rect cells = mg_rect_grow(mg_curve_bounds(&own->curve),
                                 own->width / 2 + NEAR_CELLS + cliff_width(fall.top - fall.bottom));
    const mg_reach *below = mg_reach_below(map, reach);
    profile line;
    profile other_line;
    bool traced = false;
    int32_t drop = NO_DROP;
    mg_reach_walk walk = mg_reaches_in(map, mg_rect_coarser(cells, map->shift));
    for (mg_reach *other; (other = mg_next_reach(&walk));) {
        /* Those that share an end with it agree with it there. */
        const mg_reach *next = mg_reach_below(map, other);
        if (other == below || next == below || next == reach)
            continue;
        mg_fall other_fall = mg_fall_among_lakes(map, other);
        if (other_fall.bottom + MG_METRE >= fall.top)
            continue;
        if (!traced)
            find_profile(own, fall, cells, &line);
        traced = true;
        find_profile(&other->stretch, other_fall, cells, &other_line);
        int32_t height =
            lowest_contact(&line, &other_line, (own->width + other->stretch.width) / 2 + NEAR_CELLS);
        if (height < drop && catches_up(map, reach, height, RIVER_STEPS))
            drop = height;
    }
    return drop;
}

static bool crosses_sea(mg_lake_map *map, const mg_reach *reach)
{
    if (reach->stretch.top_height < MG_METRE ||
        mg_range_along(reach->survey, &reach->survey->coast, &reach->stretch).low > INLAND)
        return false;
    mg_canvas cells = {.rect = mg_curve_bounds(&reach->stretch.curve)};
    const mg_survey *survey = mg_lake_survey(map, mg_noise_support(cells.rect, MG_SURVEY_LEVEL));
    if (!survey)
        return false;
    mg_arena_mark mark = mg_arena_here(map->work.arena);
    mg_plane coast = mg_noise_refine(map->work, &survey->coast_noise, survey->coast, cells.rect, 0);
    map->failed |= !coast.values;
    mg_point points[MG_TRACE_MAX];
    bool wet = false;
    for (int32_t i = mg_trace(&cells, &reach->stretch.curve, MG_RIVER_BITS, points); coast.values && i-- > 0;)
        wet |= coast.values[points[i].y * coast.stride + points[i].x] <= 0;
    mg_arena_rewind(map->work.arena, mark);
    return wet;
}

/* That of a reach which lies so many steps upstream. */
static int32_t drop_of(mg_lake_map *map, mg_reach *reach, int distance)
{
    if (!reach->sea_known)
        reach->drops_to_sea = crosses_sea(map, reach) && catches_up(map, reach, MG_METRE - 1, SEA_STEPS);
    reach->sea_known = true;
    if (reach->drops_to_sea || distance >= RIVER_STEPS)
        return reach->drops_to_sea ? 0 : NO_DROP;
    if (!reach->drop_known)
        reach->drop = drop_to_rivers(map, reach);
    reach->drop_known = true;
    return reach->drop;
}

/* The lowest drop of such a reach and of those above it. None is held through a lake. */
static int32_t lowest_drop(mg_lake_map *map, mg_reach *reach, int distance) // NOLINT(misc-no-recursion)
{
    int32_t lowest = drop_of(map, reach, distance);
    for (mg_reach *above = distance + 1 < SEA_STEPS ? mg_reach_above(map, reach) : NULL; above;
         above = above->beside) {
        int32_t drop = lowest_drop(map, above, distance + 1);
        lowest = MG_MIN(lowest, drop);
    }
    return lowest == NO_DROP || mg_reach_meets_lake(map, reach) ? NO_DROP : lowest;
}

static int32_t held_height(mg_lake_map *map, mg_reach *reach)
{
    if (!reach->held_known)
        reach->held = lowest_drop(map, reach, 0);
    reach->held_known = true;
    return reach->held;
}

static mg_fall fall_with_drops(mg_lake_map *map, mg_reach *reach)
{
    mg_fall fall = mg_fall_among_lakes(map, reach);
    if (fall.top < MG_METRE || mg_reach_meets_lake(map, reach))
        return fall;
    int32_t own = held_height(map, reach);
    int32_t next = held_height(map, mg_reach_below(map, reach));
    fall.top = MG_MIN(fall.top, own);
    fall.bottom = MG_MIN(MG_MIN(fall.bottom, fall.top), next);
    return fall;
}

/* Streams that join share a slope again, now that lakes and drops may have lowered one of them. */
static int32_t final_top(mg_lake_map *map, mg_reach *reach)
{
    mg_fall own = fall_with_drops(map, reach);
    int32_t fall = own.top - own.bottom;
    for (mg_reach *other = mg_reach_above(map, mg_reach_below(map, reach)); other && fall > 0;
         other = other->beside) {
        int32_t gentler =
            other == reach ? fall : mg_fall_like(reach, other, fall_with_drops(map, other).top - own.bottom);
        fall = MG_CLAMP(gentler, 0, fall);
    }
    return own.bottom + fall;
}

mg_fall mg_final_fall(mg_lake_map *map, mg_reach *reach)
{
    int32_t top = final_top(map, reach);
    int32_t bottom = mg_reach_meets_lake(map, reach) ? top : final_top(map, mg_reach_below(map, reach));
    return (mg_fall){top, MG_MIN(top, bottom)};
}
