/* The rectangle in which one route is sought, and the memory for the search. Points are cells from its
 * corner. */
#pragma once

#include "world/terrain/survey.h"

enum { MG_AREA_BITS = 16 };

typedef struct {
    mg_survey survey; /* Only begun. Its arena is for work that is given back, and for districts. */
    mg_arena *kept;   /* For what must outlast that work. */
    mg_rect cells;    /* In ground coordinates; at most 2^MG_AREA_BITS a side. */
    mg_point start, goal;
} mg_search_area;

static inline bool mg_area_holds(const mg_search_area *area, mg_point at)
{
    return (uint32_t)at.x < (uint32_t)area->cells.width && (uint32_t)at.y < (uint32_t)area->cells.height;
}

static inline mg_point mg_area_point(const mg_search_area *area, mg_position ground)
{
    return (mg_point){(int32_t)(ground.x - area->cells.x), (int32_t)(ground.y - area->cells.y)};
}

static inline mg_location mg_area_location(const mg_search_area *area, mg_point at)
{
    return (mg_location){area->cells.x + at.x - area->survey.origin.x,
                         area->cells.y + at.y - area->survey.origin.y};
}

static inline uint64_t mg_point_key(mg_point at)
{
    return (uint64_t)(uint32_t)at.y << 32 | (uint32_t)at.x;
}
