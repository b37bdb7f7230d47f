/* Where a way would run beside another, it takes that one's cells. */
#pragma once

#include "world/features/ways/claims.h"

enum {
    MG_JOIN_STRAY = 15, /* The furthest that a way is moved. */
    MG_JOIN_REACH = 24, /* Cells from a rectangle within which claims matter to the joins in it. */
};

/* Moves the claimed cells. False if memory runs out. */
bool mg_join_ways(const mg_waters *waters, mg_claim *const *claims, mg_ways *ways);
