/* The rectangles that a floor plan has drawn, in that order, so that the latest are dropped by lowering the
 * count. */
#pragma once

#include "dungeon/graph/bounds.h"

typedef struct {
    struct mg_solid_batch *batches;
    int32_t count;
    size_t capacity; /* In batches. */
} mg_solids;

/* Corridors keep clear of its cells, and of `margin` more on every side. False without memory. */
MG_MUST_USE bool mg_solids_add(mg_solids *solids, mg_bounds cells, int32_t margin, mg_arena *arena);

/* Whether any of them, with its margin, meets the area. */
bool mg_solids_meet(const mg_solids *solids, mg_bounds area);

/* Lists those that do, with or without their margins, and returns how many. The list has room for all. */
int32_t mg_solids_list(const mg_solids *solids, mg_bounds area, bool with_margins, mg_bounds *list);
