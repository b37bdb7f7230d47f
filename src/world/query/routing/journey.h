/* From the legs that a search found to every cell of the route, its cost, and the places on it. */
#pragma once

#include "world/query/routing/search.h"

/* The journey is in the arena of the area's survey. False if memory runs out. */
bool mg_make_journey(mg_grid *grid, mg_road_graph *graph, mg_legs legs, mg_journey *journey);
