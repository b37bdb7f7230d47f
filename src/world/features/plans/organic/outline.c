/* The polygon that holds the built-up part of a city. */
#include "world/features/plans/organic/layout.h"

mg_point mg_slope_at(const mg_layout *layout, mg_point at)
{
    enum { SAMPLE = 1 << MG_SURVEY_LEVEL };
    const mg_survey *survey = layout->plan->survey;
    int64_t x = layout->plan->spot->x + at.x;
    int64_t y = layout->plan->spot->y + at.y;
    int32_t heights[4];
    for (int side = 0; side < 4; side++)
        heights[side] = mg_drain_height(mg_survey_drain(survey, x + SAMPLE * mg_facing_steps[side].x,
                                                        y + SAMPLE * mg_facing_steps[side].y));
    return (mg_point){(heights[MG_FACING_EAST] - heights[MG_FACING_WEST]) / MG_METRE,
                      (heights[MG_FACING_SOUTH] - heights[MG_FACING_NORTH]) / MG_METRE};
}

static mg_point corner_at(const mg_layout *layout, int32_t index, int32_t first_angle)
{
    enum {
        ROUGHNESS = 14, /* These three are in percent of the radius. */
        LEAST_STRETCH = 8,
        MOST_STRETCH = 22,
        PAST_SHORE = 6, /* Cells. */
        RIM = 4,        /* Cells kept free of the edge of the city's reach. */
    };
    uint64_t random = mg_random_at(layout, MG_FOR_CORNER, index, 0);
    int32_t pace = MG_TURN / layout->corner_count;
    int32_t angle =
        first_angle + index * MG_TURN / layout->corner_count + mg_byte_between(random, -pace / 4, pace / 4);
    int32_t stretch =
        MG_CLAMP(mg_rough_distance(layout->slope.x, layout->slope.y), LEAST_STRETCH, MOST_STRETCH);
    int32_t percent = 100 + mg_byte_between(random >> 8, -ROUGHNESS, ROUGHNESS) -
                      mg_toward(2 * (angle - mg_angle_of(layout->slope)), stretch).x;
    int32_t radius = layout->radius * percent / 100;
    if (layout->shore_distance && abs(mg_angle_between(angle, layout->shore_angle)) <= pace)
        radius = MG_MAX(radius, layout->shore_distance * 9 / 8 + PAST_SHORE);
    return mg_toward(angle, MG_MIN(radius, layout->plan->reach - RIM));
}

/* Adds the cells from `at` up to, but without, `end`. */
static void trace(mg_layout *layout, mg_point at, mg_point end)
{
    int32_t across = abs(end.x - at.x);
    int32_t down = abs(end.y - at.y);
    int32_t lead = down - across; /* Negative while the line meets a column's edge before a row's. */
    for (int32_t left = across + down; left > 0 && layout->outline_count < MG_MAX_OUTLINE; left--) {
        layout->outline[layout->outline_count++] = at;
        if (lead < 0 || (lead == 0 && at.x != end.x)) {
            at.x += end.x < at.x ? -1 : 1;
            lead += 2 * down;
        } else {
            at.y += end.y < at.y ? -1 : 1;
            lead -= 2 * across;
        }
    }
}

static void fill_run(uint8_t *lots, int32_t count, uint8_t also)
{
    for (int32_t i = 0; i < count; i++)
        lots[i] = lots[i] == MG_LOT_COUNTRY || lots[i] == also ? MG_LOT_TOWN : lots[i];
}

/* By the even-odd rule: a row goes in or out wherever the outline steps down from it, or up to it. */
static void fill(mg_layout *layout)
{
    enum { WORDS = 2 };
    _Static_assert(2 * (MG_PLAN_RADIUS - MG_PLAN_MARGIN) < 64 * WORDS, "a row's crossings fit");
    uint64_t crossings[2 * MG_PLAN_RADIUS + 1][WORDS] = {{0}};
    int32_t reach = layout->plan->reach;
    uint8_t also = layout->rank >= MG_TOWN ? MG_LOT_BEACH : MG_LOT_COUNTRY;
    mg_point last = layout->outline[layout->outline_count - 1];
    for (int32_t i = 0; i < layout->outline_count; last = layout->outline[i++]) {
        mg_point at = layout->outline[i];
        if (at.y != last.y)
            crossings[MG_MIN(at.y, last.y) + reach][(at.x + reach) / 64] ^= 1ULL << (at.x + reach) % 64;
        fill_run(mg_lot_of(layout, at), 1, also);
    }
    for (int32_t row = 0; row <= 2 * reach; row++) {
        uint8_t *lots = mg_lot_of(layout, (mg_point){-reach, row - reach});
        int32_t entered = -1;
        for (int word = 0; word < WORDS; word++) {
            for (uint64_t bits = crossings[row][word]; bits; bits &= bits - 1) {
                int32_t column = 64 * word + mg_lowest_bit(bits);
                if (entered >= 0)
                    fill_run(lots + entered, column - entered, also);
                entered = entered < 0 ? column : -1;
            }
        }
    }
}

void mg_draw_outline(mg_layout *layout)
{
    enum { FEWEST_CORNERS = 7, SIDE = 14 /* Cells, about. */ };
    layout->corner_count = MG_CLAMP(layout->radius * 44 / 7 / SIDE, FEWEST_CORNERS, MG_MAX_CORNERS);
    int32_t first_angle = mg_byte_between(mg_random_at(layout, MG_FOR_CORNER, 0, 1), 0, MG_TURN - 1);
    mg_point first = corner_at(layout, 0, first_angle);
    mg_point at = first;
    layout->outline_count = 0;
    for (int32_t i = 0; i < layout->corner_count; i++) {
        mg_point next = i + 1 < layout->corner_count ? corner_at(layout, i + 1, first_angle) : first;
        layout->corners[i] = layout->outline_count;
        trace(layout, at, next);
        at = next;
    }
    fill(layout);
}
