/* Finds a route over the road graph and the cells together. */
#pragma once

#include "world/query/routing/graph.h"
#include "world/query/routing/grid.h"

typedef enum {
    MG_SEARCH_ON,
    MG_SEARCH_FOUND,
    MG_SEARCH_START_ENCLOSED, /* All that can be reached from there has been. */
    MG_SEARCH_GOAL_ENCLOSED,
    MG_SEARCH_NOT_IN_AREA,
    MG_SEARCH_GAVE_UP,
    MG_SEARCH_NO_MEMORY,
} mg_search_outcome;

/* A search gives up when it has looked at more than either of these, and goes across country through no more
 * chunks than mg_most_chunks. */
enum { MG_SEARCH_MAX_WAYS = 100000, MG_SEARCH_MAX_BLOCKS = 80 };

static inline int32_t mg_most_chunks(int64_t steps)
{
    enum { LEAST = 85, STEPS_A_CHUNK = 125 };
    return LEAST + (int32_t)(steps / STEPS_A_CHUNK);
}

/* One part of a route: a step onto a cell, or a stretch of a way that ends there. */
typedef struct {
    mg_point to;
    const mg_graph_way *way; /* NULL for a step. */
} mg_leg;

typedef struct {
    mg_leg *items;
    size_t count, capacity;
} mg_legs;

/* Both ends must be walkable. A direct search leaves the graph alone. */
mg_search_outcome mg_search_route(mg_grid *grid, mg_road_graph *graph, bool direct, mg_legs *legs);
