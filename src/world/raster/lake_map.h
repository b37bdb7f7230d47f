/* The bodies of water that the survey's lake plane makes, followed as far beyond a window as a question
 * needs.
 *
 * The world is cut into blocks, and each is split into patches when it is first asked for. A lake starts as
 * one patch, and grows by taking in those that touch it in the next blocks:
 *
 *     +-----+-----+-----+
 *     |   aa|aa   |     |      a: the lake so far
 *     |  aaa|aaaaa|ff   |      f: its frontier, whose neighbours have not been looked at
 *     +-----+---aa+-----+
 *           |   ff|
 *
 * Two lakes that meet become one, so callers hold patches and not lakes. Rectangles are samples of the map's
 * shift. When memory runs out `failed` is set, and from then on the answers are harmless but wrong. */
#pragma once

#include "world/raster/patches.h"
#include "world/raster/position_table.h"
#include "world/terrain/survey.h"

enum {
    MG_LAKE_MAP_MAX_SHIFT = 2, /* Further out, lakes are not told apart. */
    MG_WIDEST_POND = 62,       /* Cells. */
    MG_WIDEST_LAKE = 3072,     /* Cells. A wider one is not followed to its end. */
    MG_LEVEL_UNKNOWN = -1,
};

typedef enum { MG_LAKE_UNJUDGED, MG_LAKE_KEPT, MG_LAKE_DROPPED } mg_lake_verdict;

typedef struct mg_lake {
    mg_lake_patch *patches, *frontier; /* It is whole once it has no frontier. */
    mg_rect box;
    int64_t samples;
    int32_t lowest_ground; /* Of some samples of the survey under it, in the units of a drain. */

    mg_lake_verdict verdict; /* Kept by lake_rivers.c. */
    /* Kept by lake_levels.c: the level that its rivers give it, and that which it has if there are none. */
    int32_t level, still_level;
    bool listed; /* Kept by regions/lake_names.c. */
} mg_lake;

typedef struct mg_survey_list {
    mg_survey survey;
    struct mg_survey_list *next;
} mg_survey_list;

typedef struct mg_lake_map {
    const mg_world *world;
    mg_work work;
    int shift;
    bool of_sea; /* Its lakes are the bodies of the sea instead. */
    bool failed;
    mg_survey_list surveys; /* The caller's, then any made for what lies beyond it. */
    mg_position_table blocks, reaches;
} mg_lake_map;

/* The survey need only be begun. NULL if memory runs out. */
mg_lake_map *mg_lake_map_new(const mg_survey *survey, int shift);

/* One that covers a rectangle of the survey's samples, or NULL. */
const mg_survey *mg_lake_survey(mg_lake_map *map, mg_rect rect);

typedef struct {
    mg_lake_patch **items;
    size_t count, capacity;
} mg_lake_patches;

void mg_add_patch(mg_lake_map *map, mg_lake_patches *list, mg_lake_patch *patch);

/* Adds those whose boxes meet the rectangle. */
void mg_list_patches(mg_lake_map *map, mg_rect rect, mg_lake_patches *list);

/* The lake so far. NULL only if the map has failed. */
mg_lake *mg_lake_of(mg_lake_map *map, mg_lake_patch *patch);

/* Takes in the neighbours of one patch of the lake's frontier, and returns that. NULL if the lake is whole.
 */
mg_lake_patch *mg_grow_lake(mg_lake_map *map, mg_lake_patch *patch);

/* Follows the lake to its end, unless it proves wider than that many cells. True if it is no wider. */
bool mg_lake_fits(mg_lake_map *map, mg_lake_patch *patch, int32_t cells);

/* The longer side of a box of the map, in cells. */
static inline int32_t mg_cells_across(const mg_lake_map *map, mg_rect box)
{
    return MG_MAX(box.width, box.height) << map->shift;
}
