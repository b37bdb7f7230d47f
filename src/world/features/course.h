/* The exact line of each stretch of river. A stretch belongs to a sample of the drainage: it runs from
 * halfway to the next sample downstream to halfway to the one after, where that sample's own stretch takes
 * over. */
#pragma once

#include "world/features/curve.h"
#include "world/terrain/survey.h"

/* A stretch is drawn as 2^MG_RIVER_BITS straight pieces. */
enum { MG_RIVER_BITS = 4 };

enum { MG_WHOLE_STRETCH = 256 };

typedef struct {
    mg_curve curve;
    mg_position sample; /* The one that it belongs to. */
    uint64_t random;
    int32_t rank;
    int32_t width;                     /* In cells. */
    int32_t top_height, bottom_height; /* Of the water at its two ends, in the units of a node. */
    int32_t cut; /* How much of its end is dry, of MG_WHOLE_STRETCH. Only raster/water_levels.h sets any. */
} mg_stretch;

/* The width in cells of a river of that rank. */
int32_t mg_river_width(const mg_world *world, int32_t rank);

/* The least rank of the rivers that a picture at `shift` shows. */
int32_t mg_least_visible_rank(const mg_survey *survey, int shift);

/* How many cells beyond a rectangle mg_courses_find looks, at the survey's own level. */
int32_t mg_course_reach(const mg_world *world);

/* The samples of that level whose stretches can touch a rectangle of cells. */
mg_rect mg_course_owners(const mg_world *world, mg_rect cells, int level);

/* The survey's samples that shape those stretches. */
static inline mg_rect mg_course_support(const mg_world *world, mg_rect cells)
{
    return mg_rect_grow(mg_course_owners(world, cells, MG_SURVEY_LEVEL), 2);
}

/* Floods are counted on samples of this level. */
enum { MG_FLOOD_LEVEL = 2 };

/* How many cells from its banks a river's floods can turn forest to swamp. */
static inline int32_t mg_flood_reach(const mg_world *world)
{
    return MG_MAX(world->settings[MG_SET_FLOOD_RADIUS_MIN], world->settings[MG_SET_FLOOD_RADIUS_MAX]) +
           (3 << MG_FLOOD_LEVEL);
}

typedef struct {
    mg_stretch *items;
    size_t count;
} mg_stretches;

/* The stretches of at least that rank whose water can touch a rectangle of cells. False if memory runs out.
 */
bool mg_courses_find(const mg_survey *survey, const mg_drainage *streams, mg_rect cells, int32_t least_rank,
                     mg_stretches *found);

/* The stretch of one sample of the survey. */
mg_stretch mg_course_of(const mg_survey *survey, mg_position at);

/* Whether its water touches the cells. */
bool mg_stretch_touches(const mg_stretch *stretch, mg_rect cells);

/* Whether no sea, lake or river covers any of the cells. False if memory runs out. */
bool mg_check_dry(const mg_survey *survey, mg_rect cells, bool *dry);
