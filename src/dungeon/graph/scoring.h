/* How good a place is for the next room. A score is in steps of corridor, so less is better. */
#pragma once

#include "dungeon/graph/aiming.h"

/* Start with {.plan = ...}. It serves one step after another. */
typedef struct {
    mg_level_plan *plan;
    const mg_plan_step *step;
    int32_t node;
    int32_t pace; /* From the middle of one room to the middle of the next. */
    mg_aim aim;
    mg_port_range links[MG_DIRECTIONS]; /* Of placed rooms that the new one will be joined to next. */
    int32_t link_count;
    mg_bounds *near; /* The boxes and corridors in the area, and after `solid_count` the escapes. */
    size_t solid_count, near_count, near_capacity;
} mg_scorer;

/* `detour` is that of mg_aim_ear. */
void mg_scorer_begin(mg_scorer *scorer, const mg_plan_step *step, const mg_outline *outline, int32_t detour);

/* Until the next call, only boxes inside the area may be asked about. False without memory. */
bool mg_scorer_look_at(mg_scorer *scorer, mg_bounds area);

bool mg_is_free(const mg_scorer *scorer, mg_bounds box);

/* Apart from the corridor that leads to it. */
int32_t mg_score_box(const mg_scorer *scorer, mg_bounds box);

/* About how long a corridor from one of those ports to the box would be. */
int32_t mg_score_link(const mg_scorer *scorer, const mg_port_range *range, mg_bounds box);
