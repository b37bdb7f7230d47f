/* The rivers as a network that can be walked up and down, as far beyond a window as a question needs. A reach
 * is a stretch of river together with what a lake map has found out about it. */
#pragma once

#include "world/features/course.h"
#include "world/raster/lake_map.h"

typedef struct mg_reach {
    mg_position_entry entry;
    const mg_survey *survey; /* It covers the samples round this one. */
    mg_stretch stretch;
    mg_rect banks; /* The samples of the map that it can cover or lie beside. */

    /* Each is set when it is first asked for. */
    struct mg_reach *below, *above, *beside;
    bool above_known, bed_known;
    int32_t bed;

    /* Kept by lake_rivers.c. */
    bool shores_known;
    mg_lake_patches shores; /* The patches of kept lakes that it covers or runs beside. */
    int32_t tail;           /* What is left of it once it has met the last of those, of MG_WHOLE_STRETCH. */

    /* Kept by water_levels.c. */
    int32_t ceiling; /* The level at which a lake upstream holds it, or MG_HIGHEST_METRES. */
    int steps_searched;

    /* Kept by shortcuts.c. */
    bool sea_known, drops_to_sea, drop_known, held_known;
    int32_t drop, held; /* Its own drop to another stream, and the lowest that holds it. */
} mg_reach;

/* That of a sample of the survey which has a river. NULL only if the map has failed. */
mg_reach *mg_reach_of(mg_lake_map *map, mg_position sample);

/* The next downstream, or itself if the map has failed. */
mg_reach *mg_reach_below(mg_lake_map *map, mg_reach *reach);

/* The first of those that flow straight into it, or NULL. Each leads to the next by `beside`. */
mg_reach *mg_reach_above(mg_lake_map *map, mg_reach *reach);

/* How far a reach would fall if it sloped as another does. */
int32_t mg_fall_like(const mg_reach *reach, const mg_reach *other, int32_t other_fall);

/* How high its water would start if there were no lakes, in the units of a drain. */
int32_t mg_bed_at_top(mg_lake_map *map, mg_reach *reach);

static inline int32_t mg_bed_at_bottom(mg_lake_map *map, mg_reach *reach)
{
    return mg_bed_at_top(map, mg_reach_below(map, reach));
}

/* A walk over the reaches whose banks meet a rectangle of the map. */
typedef struct {
    mg_lake_map *map;
    const mg_survey *survey;
    mg_rect rect, samples;
    mg_position next;
} mg_reach_walk;

mg_reach_walk mg_reaches_in(mg_lake_map *map, mg_rect rect);

/* NULL after the last. */
mg_reach *mg_next_reach(mg_reach_walk *walk);

/* The range of a survey's plane on the nine samples in which a stretch lies. */
mg_range mg_range_along(const mg_survey *survey, const mg_plane *plane, const mg_stretch *stretch);
