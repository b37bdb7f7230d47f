/* Where the next room of an ear should stand, for the ear to end at its goal. */
#pragma once

#include "dungeon/graph/floor_plan.h"

typedef struct {
    mg_point middle;
    bool stretched; /* The ear has too few rooms for the way that it has to go. */
} mg_aim;

/* `pace` is from the middle of one room to the middle of the next. With a `detour` above 0 it feels its way
 * round what is drawn, if that takes no more than so many steps a room beyond the pace. */
mg_aim mg_aim_ear(mg_level_plan *plan, const mg_plan_step *step, int32_t pace, int32_t detour);

/* The point so many steps along a half-edge's legs. */
mg_point mg_point_along(const mg_plan_legs *legs, int32_t half, int32_t steps);
