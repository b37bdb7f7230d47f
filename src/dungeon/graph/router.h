/* Finds ways through a floor plan. A path that is returned lasts until the next search; NULL is none. */
#pragma once

#include "dungeon/graph/floor_plan.h"

MG_MUST_USE mg_status mg_router_open(mg_level_plan *plan);

/* From a port of one half-edge to a port of another, in about `limit` steps at most. With `strict` it keeps
 * clear of all escapes but theirs; otherwise it ignores them. */
const mg_plan_path *mg_route_between(mg_level_plan *plan, int32_t half, int32_t goal, bool strict,
                                     int32_t limit);

/* From a port of the half-edge to infinity, if there is an easy way. `strict` is the same. */
const mg_plan_path *mg_route_out(mg_level_plan *plan, int32_t half, bool strict);
