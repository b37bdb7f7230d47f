/* Where a way would run beside another, it takes that one's cells. */
#pragma once

#include "world/features/ways/water.h"
#include "world/features/ways/way.h"

/* How many cells beyond a rectangle the ways must be true for the joins in it to be. */
enum { MG_JOIN_REACH = 46 };

/* The ways must have their crossings. False if memory runs out. */
bool mg_join_ways(const mg_waters *waters, mg_rect cells, mg_ways *ways);
