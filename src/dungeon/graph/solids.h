/* The rectangles that a floor plan has drawn, in that order, so that the latest are dropped by lowering the
 * count. */
#pragma once

#include "dungeon/graph/bounds.h"

typedef struct {
    mg_bounds kept_clear; /* Of corridors: its cells, and `margin` more on every side. */
    mg_bounds hull;       /* Of its group, up to itself. */
    int32_t margin;
} mg_solid;

typedef struct {
    mg_solid *items;
    int32_t count;
    size_t capacity;
} mg_solids;

/* False without memory. */
MG_MUST_USE bool mg_solids_add(mg_solids *solids, mg_bounds cells, int32_t margin, mg_arena *arena);

/* Whether any of them, with its margin, meets the area. */
bool mg_solids_meet(const mg_solids *solids, mg_bounds area);

/* Lists those that do, with or without their margins, and returns how many. The list has room for all. */
int32_t mg_solids_list(const mg_solids *solids, mg_bounds area, bool with_margins, mg_bounds *list);
