/* Whole lakes, however far they reach beyond a window, and the one level of each.
 *
 * They are followed on samples four cells apart, with a rim wide enough to hold every cell that the finer
 * noise could flood. So lakes a few cells apart count as one, and a puddle that is never painted counts too.
 * A lake's level is that of the lowest river water in it, which is where its outflow leaves. */
#pragma once

#include "world/features/course.h"
#include "world/raster/bodies.h"

enum {
    MG_LAKE_MAP_SHIFT = 2,
    MG_WIDEST_LAKE = 3072, /* Cells. A wider one is not followed to its end, and lies at sea level. */
};

typedef struct {
    bool sought;        /* Whether it comes near the cells asked about. If not, the rest is not set. */
    bool boundless;     /* Wider than MG_WIDEST_LAKE. Then the box and anchor are only of the part seen. */
    bool shallow;       /* It is small and all rim, so that next to none of it can be painted. */
    int32_t level;      /* In the units of a drain, and whole metres. */
    mg_rect box;        /* In cells. */
    mg_position anchor; /* A cell of its northern rim. */
} mg_lake;

/* A stretch of river that runs through a sought lake. All that touch the cells asked about are listed. */
typedef struct {
    mg_position owner;
    int32_t body;
} mg_lake_crossing;

typedef struct {
    mg_bodies bodies;
    mg_lake *lakes; /* Indexed by body. */
    mg_lake_crossing *crossings;
    size_t crossing_count;
} mg_lake_map;

/* Finds the lakes whose boxes meet a rectangle of cells. The survey need only be begun. Unless `whole` is
 * set, the search stops once it knows their levels, and boxes and anchors may be partial. False if memory
 * runs out. */
bool mg_lake_map_open(const mg_survey *survey, mg_rect cells, bool whole, mg_lake_map *map);

/* The lake at or beside one of those cells, or NULL. */
const mg_lake *mg_lake_at(const mg_lake_map *map, int64_t x, int64_t y);

/* False where the survey is so dry along the stretch of that sample that no lake is looked for. */
bool mg_may_cross_lake(const mg_survey *survey, mg_position owner);
