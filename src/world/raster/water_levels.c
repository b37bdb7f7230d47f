/* A river that crosses a lake comes down to its level. It then stays there until its own bed has fallen as
 * low, or until it comes back to the lake. A lake can also touch the head of a higher valley, whose stream
 * does neither soon. That one keeps its bed, so it rises beside the lake and runs both ways.
 *
 *     bed   \_                     water   \
 *             \__                           \
 *                \___                        \________
 *            [lake]  \__                     [lake]   \__
 */
#include "world/raster/water_levels.h"

#include "world/terrain/surveyor.h"

/* How many samples below a lake a river can be held at its level. */
enum { HELD_STEPS = 12 };

static bool flows_into(const mg_drainage *drainage, mg_position at, mg_rect owners)
{
    for (int step = 0; step < HELD_STEPS && !mg_rect_holds(owners, at.x, at.y); step++) {
        at = mg_downstream(drainage, at);
        if (!mg_rect_holds(mg_rect_grow(owners, HELD_STEPS), at.x, at.y))
            return false;
    }
    return mg_rect_holds(owners, at.x, at.y);
}

/* The cells in which a lake would matter: those asked about, and those along the streams that flow to them.
 * Empty if there can be none. */
static mg_rect find_interest(const mg_survey *survey, mg_rect cells, mg_rect owners)
{
    const mg_drainage *drainage = &survey->ground.drainage;
    bool wet = mg_noise_bounds(survey->work, &survey->lake_noise, &survey->lake,
                               mg_rect_grow(cells, 1 << MG_SURVEY_LEVEL), 0)
                   .high > survey->lake_level;
    mg_rect upstream = mg_rect_grow(owners, HELD_STEPS);
    int32_t half_width = mg_river_width(survey->world, MG_TOP_RANK) / 2;
    for (int64_t y = upstream.y; y <= mg_rect_bottom(upstream); y++) {
        for (int64_t x = upstream.x; x <= mg_rect_right(upstream); x++) {
            mg_position at = {x, y};
            if (mg_drain_rank(*mg_drainage_at(drainage, x, y)) < survey->river_rank ||
                !mg_may_cross_lake(survey, at) || !flows_into(drainage, at, owners))
                continue;
            at = mg_downstream(drainage, at);
            mg_rect stretch = mg_rect_finer(mg_rect_around(at.x, at.y, 1), MG_SURVEY_LEVEL);
            cells = mg_rect_union(cells, mg_rect_grow(stretch, half_width));
            wet = true;
        }
    }
    return wet ? cells : (mg_rect){0};
}

/* How many samples past a crossing the river stays at the lake's level. A walk that leaves the rectangle is
 * of no concern to the cells. */
static int count_held_steps(const mg_drainage *drainage, const mg_lake_map *lakes, mg_lake_crossing crossing,
                            mg_rect rect)
{
    enum { FINER = MG_SURVEY_LEVEL - MG_LAKE_MAP_SHIFT, SIDE = 1 << FINER };
    int32_t level = lakes->lakes[crossing.body].level;
    int held = 1;
    mg_position at = crossing.owner;
    for (int step = 0; step <= HELD_STEPS && mg_rect_holds(rect, at.x, at.y); step++) {
        mg_position next = mg_downstream(drainage, at);
        int32_t bed = (mg_drain_height(*mg_drainage_at(drainage, at.x, at.y)) +
                       mg_drain_height(*mg_drainage_at(drainage, next.x, next.y))) >>
                      1;
        if (bed < level + MG_METRE)
            return MG_MAX(step, held);
        /* A lake at sea level is not followed to its end, so its own cells are no guide. */
        if (level == 0 ||
            mg_body_at(&lakes->bodies, next.x * SIDE + SIDE / 2, next.y * SIDE + SIDE / 2) == crossing.body)
            held = MG_MAX(step, held);
        at = next;
    }
    return held;
}

/* Gives each sample the level, in metres, above which its stretch may not start. */
static mg_plane find_ceilings(const mg_survey *survey, const mg_lake_map *lakes, mg_rect rect)
{
    mg_plane ceilings = mg_plane_new(survey->work, rect, MG_SURVEY_LEVEL);
    for (int32_t i = 0; ceilings.values && i < ceilings.stride * rect.height; i++)
        ceilings.values[i] = MG_HIGHEST_METRES;
    for (size_t i = 0; ceilings.values && i < lakes->crossing_count; i++) {
        int32_t level = lakes->lakes[lakes->crossings[i].body].level / MG_METRE;
        mg_position at = lakes->crossings[i].owner;
        int held = count_held_steps(&survey->ground.drainage, lakes, lakes->crossings[i], rect);
        for (int step = 0; step <= held && mg_rect_holds(rect, at.x, at.y); step++) {
            int16_t *ceiling = mg_plane_at(&ceilings, at.x, at.y);
            *ceiling = (int16_t)MG_MIN(*ceiling, level);
            at = mg_downstream(&survey->ground.drainage, at);
        }
    }
    return ceilings;
}

bool mg_water_levels_find(const mg_survey *survey, mg_rect cells, mg_water_levels *water)
{
    enum { LOOK_AHEAD = 2 }; /* Samples that mg_may_cross_lake reads downstream. */
    /* The samples at both ends of every stretch that can touch the cells. */
    mg_rect owners = mg_course_owners(survey->world, cells, MG_SURVEY_LEVEL);
    mg_survey wide = *survey;
    *water = (mg_water_levels){0};
    if (!mg_survey_widen(&wide, mg_rect_grow(owners, HELD_STEPS + LOOK_AHEAD)) ||
        !mg_courses_find(&wide, &wide.ground.drainage, cells, wide.river_rank, &water->rivers))
        return false;
    mg_rect interest = find_interest(&wide, cells, owners);
    if (!interest.width)
        return true;
    if (!mg_lake_map_open(&wide, interest, false, &water->lakes))
        return false;
    mg_plane ceilings = find_ceilings(&wide, &water->lakes, mg_rect_grow(owners, HELD_STEPS));
    for (size_t i = 0; ceilings.values && i < water->rivers.count; i++) {
        mg_stretch *stretch = &water->rivers.items[i];
        mg_position next = mg_downstream(&wide.ground.drainage, stretch->sample);
        stretch->top_height = MG_MIN(
            stretch->top_height, *mg_plane_at(&ceilings, stretch->sample.x, stretch->sample.y) * MG_METRE);
        stretch->bottom_height =
            MG_MIN(stretch->bottom_height, *mg_plane_at(&ceilings, next.x, next.y) * MG_METRE);
    }
    return ceilings.values;
}
