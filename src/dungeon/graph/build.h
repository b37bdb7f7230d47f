/* From a floor plan to tiles. */
#pragma once

#include "dungeon/graph/floor_plan.h"

/* Begins the level, and gives it its rooms in the order of the nodes, its corridors, doors, keys and stairs.
 */
MG_MUST_USE mg_status mg_build_plan(const mg_level_plan *plan);
