/* Reads RuleTile rules, which map/rules.h applies. */
#pragma once

#include "content/json/node.h"
#include "map/rules.h"

/* Clockwise from the north, as the bits of an autotile mask are. */
extern const mg_point mg_near_offsets[8];

/* Checks the names of tiles against the legend, if there is one. NULL after a fault. */
const mg_rules *mg_rules_read(const mg_node *node, const mg_legend *legend, mg_arena *arena);
