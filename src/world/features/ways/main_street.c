#include "world/features/ways/main_street.h"

#include "world/features/cities.h"
#include "world/features/city_exit.h"
#include "world/features/ways/soundings.h"

enum { STREET_COAST = 450 }; /* The coast value above which one may run. */

static bool can_carry_street(const mg_survey *survey, int64_t x, int64_t y)
{
    return mg_plane_between(&survey->coast, x, y) > STREET_COAST &&
           mg_plane_between(&survey->lake, x, y) <= survey->lake_level;
}

/* The arm of a cross of main streets that points most nearly at the other end. The line leaves it early for
 * water, or if the other end is close. */
static mg_main_street straight_street(const mg_survey *survey, mg_terrain terrain, const mg_way_end *end,
                                      const mg_way_end *other)
{
    enum { PACE = 3 };
    int64_t dx = other->x - end->x;
    int64_t dy = other->y - end->y;
    bool across = llabs(dx) >= llabs(dy);
    mg_position step = {across ? (dx > 0) - (dx < 0) : 0, across ? 0 : (dy > 0) - (dy < 0)};
    /* A trail that turned inside the city would cut through its blocks. */
    bool whole = terrain == MG_TRAIL && mg_ways_are_mended(survey->world);
    int64_t apart = MG_MAX(llabs(dx), llabs(dy));
    int64_t limit = MG_MIN(end->gate, whole ? apart - PACE : apart * 2 / 5);
    /* A look at the samples round the whole street is nearly always enough. */
    int64_t length = MG_MAX(limit, 0) / PACE * PACE;
    mg_rect street_cells =
        mg_rect_union(mg_rect_around(end->x, end->y, 0),
                      mg_rect_around(end->x + step.x * length, end->y + step.y * length, 0));
    if (!mg_is_inland(mg_shores_near(survey, street_cells, STREET_COAST + 1, 0)))
        length = 0;
    while (length + PACE <= limit &&
           can_carry_street(survey, end->x + step.x * (length + PACE), end->y + step.y * (length + PACE)))
        length += PACE;
    int64_t turn = whole ? MG_MIN(length, PACE) * MG_FINE : length * MG_FINE / 4;
    mg_main_street s = {.centre = mg_fine_position(end->x, end->y),
                        .gate = mg_fine_position(end->x + step.x * length, end->y + step.y * length)};
    s.knot = (mg_position){s.gate.x - step.x * turn, s.gate.y - step.y * turn};
    s.bend = mg_midway(s.centre, s.knot);
    return s;
}

static mg_main_street crooked_street(const mg_survey *survey, const mg_way_end *end, const mg_way_end *other)
{
    enum { SHORTEST = 4 };
    mg_point toward = {(int32_t)(other->x - end->x), (int32_t)(other->y - end->y)};
    mg_position centre = mg_fine_position(end->x, end->y);
    for (int32_t length = end->gate * 2 / 3; length >= SHORTEST; length /= 2) {
        mg_exit exit = mg_city_exit(end->random, length, toward);
        if (length > MG_MAX(abs(toward.x), abs(toward.y)) * 2 / 5 ||
            !can_carry_street(survey, end->x + exit.gate.x, end->y + exit.gate.y))
            continue;
        mg_position bend = mg_fine_position(end->x + exit.bend.x, end->y + exit.bend.y);
        mg_position gate = mg_fine_position(end->x + exit.gate.x, end->y + exit.gate.y);
        return (mg_main_street){centre, bend, mg_midway(bend, gate), gate};
    }
    return (mg_main_street){centre, centre, centre, centre};
}

mg_main_street mg_main_street_of(const mg_survey *survey, mg_terrain terrain, const mg_way_end *end,
                                 const mg_way_end *other)
{
    bool crooked = mg_city_style_of(survey->world)->plan == MG_PLAN_ORGANIC;
    return crooked ? crooked_street(survey, end, other) : straight_street(survey, terrain, end, other);
}
