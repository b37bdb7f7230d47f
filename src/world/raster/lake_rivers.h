/* Where lakes and rivers meet: which lakes are kept for having a river, and which lakes a river touches. */
#pragma once

#include "world/features/course.h"
#include "world/raster/lake_map.h"

/* Whether the patch's lake is painted. It is not if it is too small, or large and without a river. */
bool mg_lake_is_kept(mg_lake_map *map, mg_patch *patch);

/* Adds the patches of those that are, whose boxes meet the rectangle. */
void mg_list_kept_patches(mg_lake_map *map, mg_rect rect, mg_patches *list);

/* A stretch of river, and what a map has found out about it. */
typedef struct {
    mg_entry entry;
    const mg_survey *survey; /* It covers the samples round this one. */
    mg_stretch stretch;

    bool shores_known;
    mg_patches shores; /* The patches of kept lakes that it covers or runs beside. */
    int32_t tail;      /* What is left of it once it has met the last of those lakes, of MG_WHOLE_STRETCH. */

    /* Kept by water_levels.c. */
    int32_t ceiling; /* The level at which a lake upstream holds it, or MG_HIGHEST_METRES. */
    int steps_searched;
} mg_reach;

/* That of a sample of the survey which has a river. NULL only if the map has failed. */
mg_reach *mg_reach_of(mg_lake_map *map, mg_position sample);

static inline mg_reach *mg_reach_below(mg_lake_map *map, const mg_reach *reach)
{
    return mg_reach_of(map, mg_downstream(&reach->survey->ground.drainage, reach->entry.key));
}

/* Those that flow straight into it. Returns how many. */
enum { MG_MOST_INFLOWS = 8 };
int mg_reaches_above(mg_lake_map *map, const mg_reach *reach, mg_reach *above[MG_MOST_INFLOWS]);

/* Sets `shores` and `tail`, and says whether there are any shores. */
bool mg_reach_meets_lake(mg_lake_map *map, mg_reach *reach);

/* A walk over the reaches whose water may touch a rectangle of the map. */
typedef struct {
    mg_lake_map *map;
    const mg_survey *survey;
    mg_rect rect, samples, near;
    int32_t next;
} mg_reach_walk;

mg_reach_walk mg_reaches_in(mg_lake_map *map, mg_rect rect);

/* NULL after the last. */
mg_reach *mg_next_reach(mg_reach_walk *walk);
