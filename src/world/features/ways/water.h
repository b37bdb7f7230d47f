/* Which cells are water, for any small rectangle and without a scene. It may count a pond that the lake layer
 * then drops, which does no harm. Here false means that memory ran out. */
#pragma once

#include "world/features/course.h"
#include "world/features/ways/way.h"
#include "world/raster/canvas.h"

/* The lakes or the sea. */
typedef struct {
    mg_plane plane; /* Finer than the survey's, so that a glance at it says more. No values if there is no
                       water. */
    const mg_noise *noise;
    mg_band band;
    bool fills_wells;
} mg_still_water;

/* A stretch of river, which is traced when it is first painted. */
typedef struct {
    mg_rect box;
    mg_point *dabs;    /* From the corner of `known`. */
    int32_t dab_count; /* 0 until then. */
} mg_traced_stretch;

typedef struct {
    const mg_survey *survey;
    mg_rect known; /* The cells that the rest is for. Others cost more. */
    mg_stretches rivers;
    mg_traced_stretch *traced; /* For each of those. */
    /* For each column and then each row of squares, a set of bits: the stretches whose boxes reach it. */
    uint64_t *sets;
    int32_t columns, set_words;
    mg_still_water lakes, sea;
} mg_waters;

/* Wells cost much to find, and count as sea unless `fills_wells`. */
bool mg_waters_open(mg_waters *waters, const mg_survey *survey, mg_rect cells, bool fills_wells);

/* A canvas of MG_RIVER, MG_LAKE, MG_SEA, and 0 for land. It has no tiles if a glance shows that all is land.
 */
bool mg_waters_paint(const mg_waters *waters, mg_rect cells, mg_canvas *canvas);

/* The same waters, less their rivers. */
static inline mg_waters mg_still_waters(mg_waters waters)
{
    waters.set_words = 0;
    return waters;
}

/* On such a canvas, which holds both: whether the straight line between two cells is all land. They are
 * counted from the start of a way. */
bool mg_is_dry_between(const mg_canvas *water, const mg_way *way, mg_point a, mg_point b);
