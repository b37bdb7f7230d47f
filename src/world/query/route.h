/* A walk from one cell of the world to another. */
#pragma once

#include "world/world.h"

/* How far apart the ends may be, in a straight line. */
enum { MG_ROUTE_MAX_DISTANCE = 20000, MG_DIRECT_ROUTE_MAX_DISTANCE = 2000 };

typedef struct {
    mg_location from, to;
    bool direct; /* Roads count as open ground. */
} mg_trip;

/* The journey lives in the arena. MG_IMPOSSIBLE if an end cannot be walked on, or if no way is found. */
MG_MUST_USE mg_status mg_world_route(const mg_world *world, mg_trip trip, const mg_memo *memo,
                                     mg_arena *arena, mg_journey *journey, mg_error *error);
