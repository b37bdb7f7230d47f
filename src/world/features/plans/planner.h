/* What the planners share: the square of lots, and the choice of what to build. */
#pragma once

#include "world/features/plans/plan.h"

#include <stdlib.h>

static inline uint8_t *mg_lot_at(mg_city_plan *plan, int32_t x, int32_t y)
{
    return plan->lots + mg_lot_offset(plan, x, y);
}

/* Sets each lot within reach to `lot_of` its terrain, and those in the margin to `barred`. */
void mg_read_lots(mg_city_plan *plan, const mg_city_view *ground, const uint8_t lot_of[256], uint8_t barred);

/* Within a few percent of the true distance. */
static inline int32_t mg_rough_distance(int32_t x, int32_t y)
{
    return (31 * MG_MAX(abs(x), abs(y)) + 13 * MG_MIN(abs(x), abs(y))) / 32;
}

static inline mg_facing mg_facing_towards(int32_t dx, int32_t dy)
{
    /* By whether it is north, east and south, in that order of precedence. */
    static const uint8_t facings[2][2][2] = {
        {{MG_FACING_WEST, MG_FACING_SOUTH}, {MG_FACING_EAST, MG_FACING_EAST}},
        {{MG_FACING_NORTH, MG_FACING_NORTH}, {MG_FACING_NORTH, MG_FACING_NORTH}}};
    return (mg_facing)facings[dy < 0][dx > 0][dy > 0];
}

/* Whether the city is of the size for this kind, and has not yet its fill of it. */
bool mg_may_build(const mg_city_plan *plan, int32_t kind);

/* One of the kinds with odds in a zone, by the low 12 bits of `random`; -1 if there is none. */
static inline int32_t mg_choose_kind(const mg_city_plan *plan, mg_zone zone, uint64_t random)
{
    const mg_zone_kinds *choice = &plan->zones[zone];
    int32_t draw = (int32_t)((random & 0xfff) * (uint64_t)choice->total_odds >> 12);
    for (int32_t i = 0; i < choice->count; i++) {
        draw -= plan->style->buildings[choice->kinds[i]].odds;
        if (draw < 0)
            return choice->kinds[i];
    }
    return -1;
}

/* The first of a kind's sizes to try, by the low 4 bits of `random`. */
static inline int32_t mg_choose_size(const mg_building_kind *kind, uint64_t random)
{
    return (int32_t)(random & 15) * kind->size_count / 16;
}

/* Whether max(radius, normal(radius, spread)) passes the distance. The normal is a sum of four nibbles. */
static inline bool mg_within_zone(uint64_t random, int32_t radius, int32_t spread, int32_t distance)
{
    enum { MEAN = 30, DEVIATION = 9 };
    int32_t sum = (int32_t)((random & 15) + (random >> 4 & 15) + (random >> 8 & 15) + (random >> 12 & 15));
    /* The same as radius + max(sum - MEAN, 0) * spread / DEVIATION > distance, with no branch. */
    return (radius > distance) | ((sum - MEAN) * spread >= (distance - radius + 1) * DEVIATION);
}

/* Takes a kind out of the choice for its zones. */
void mg_withdraw_kind(mg_city_plan *plan, uint8_t kind);

/* Adds the plot to the plan, and sets its lots to `lot`. */
static inline void mg_add_plot(mg_city_plan *plan, mg_plot plot, uint8_t lot)
{
    uint8_t *lots = mg_lot_at(plan, plot.x, plot.y);
    ptrdiff_t stride = plan->stride;
    for (int32_t column = 0; column < plot.width; column++)
        for (int32_t row = 0; row < plot.height; row++)
            lots[row * stride + column] = lot;
    plan->plots[plan->plot_count++] = plot;
    if (++plan->built[plot.kind] == plan->style->buildings[plot.kind].max_per_city)
        mg_withdraw_kind(plan, plot.kind);
}

void mg_plan_grid(mg_city_plan *plan, const mg_city_view *ground);
void mg_plan_organic(mg_city_plan *plan, const mg_city_view *ground);

/* The memory that the organic planner works in, or NULL. */
struct mg_layout *mg_layout_new(mg_arena *arena);
