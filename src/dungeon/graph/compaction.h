/* Takes the slack out of a finished floor plan. */
#pragma once

#include "dungeon/graph/floor_plan.h"

/* Moves its rooms and corridors, and shrinks its extent. No corridor gets longer or gains a bend. Nothing
 * more can be drawn on it afterwards. False without memory. */
MG_MUST_USE bool mg_compact_plan(mg_level_plan *plan);
