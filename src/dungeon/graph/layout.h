/* From a graph and its rooms to a floor plan. */
#pragma once

#include "dungeon/graph/casting.h"
#include "dungeon/graph/floor_plan.h"

/* MG_IMPOSSIBLE only if the plan is too large for a level. */
MG_MUST_USE mg_status mg_lay_out_graph(const mg_room_cast *cast, mg_level_plan *plan);

/* A plan with a schedule and its first room. One that is depth first sprawls more, but has few escapes at a
 * time, even in a bushy tree. */
MG_MUST_USE mg_status mg_begin_plan(const mg_room_cast *cast, bool depth_first, mg_level_plan *plan);
