/* Draws one step of a schedule, as well as a few tries allow. */
#pragma once

#include "dungeon/graph/scoring.h"

enum { MG_NO_LIMIT = INT32_MAX };

typedef struct {
    const mg_plan_step *step;
    const mg_checkpoint *before; /* Of the plan as it is. */
    int32_t limit;               /* On the cost of the corridor, which is a little more than its length. */
    bool guided; /* An ear feels its way round what is drawn, which is slower than to head for its goal. */
} mg_attempt;

/* With MG_NO_LIMIT, each fails only without memory, or if the plan has outgrown any level.
 * After a failure the plan must be restored. */
bool mg_place_room(mg_scorer *scorer, const mg_attempt *attempt, const mg_outline *outline);
/* Between two rooms that are placed. */
bool mg_draw_corridor(mg_level_plan *plan, const mg_attempt *attempt);
