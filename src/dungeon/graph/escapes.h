/* Keeps a way out for every half-edge that is still to be drawn. */
#pragma once

#include "dungeon/graph/floor_plan.h"

/* Gives each lost escape a new way out, or returns false. */
bool mg_restore_escapes(mg_level_plan *plan);
