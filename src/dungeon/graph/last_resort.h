/* The way of placing a room that always works, at the price of a long corridor. */
#pragma once

#include "dungeon/graph/floor_plan.h"

/* Places the head of the half-edge, with escapes of its own. The half-edge's two escapes then make one clear
 * line, so a strict route will join them. False only without memory. */
bool mg_place_outside(mg_level_plan *plan, int32_t half, const mg_outline *outline);

/* Gives a room that has nothing round it its escapes, straight out from its walls. */
bool mg_radiate_escapes(mg_level_plan *plan, int32_t node);
