/* Where a way would run beside another, it takes that one's cells. */
#pragma once

#include "world/features/ways/water.h"
#include "world/features/ways/way.h"

/* How many cells from a join the ways must be true for it to be: along the way that moves, and to its sides.
 */
enum { MG_JOIN_REACH = 46, MG_JOIN_SIDE_REACH = 13 };

/* Makes the joins that touch `cells`. The ways' crossings are true in `fitted`. False if memory runs out. */
bool mg_join_ways(const mg_waters *waters, mg_rect cells, mg_rect fitted, mg_ways *ways);
