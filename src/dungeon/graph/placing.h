/* Draws one step of a schedule, as well as a few tries allow. */
#pragma once

#include "dungeon/graph/floor_plan.h"

typedef struct {
    mg_floor_plan *plan;
    mg_checkpoint before;
    mg_bounds *near; /* What lies round the room that is being built on. */
    size_t near_count, near_capacity;
    bool guided; /* An ear feels its way round what is drawn, which is slower than to head for its end. */
} mg_placer;

/* Each fails only without memory, or if the plan has outgrown any level. */
bool mg_place_room(mg_placer *placer, const mg_step *step, const mg_outline *outline);
bool mg_close_cycle(mg_placer *placer, int32_t half);
