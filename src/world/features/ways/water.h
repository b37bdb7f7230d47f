/* Which cells are water, for any small rectangle and without a scene. It may count a pond that the lake layer
 * then drops, which does no harm. Here false means that memory ran out. */
#pragma once

#include "world/features/course.h"
#include "world/raster/canvas.h"

/* The lakes or the sea. */
typedef struct {
    mg_plane plane; /* Finer than the survey's, so that a glance at it says more. No values if there is no
                       water. */
    const mg_noise *noise;
    mg_band band;
} mg_still_water;

typedef struct {
    const mg_survey *survey;
    mg_rect known; /* The cells that the rest is for. Others cost more. */
    mg_stretches rivers;
    mg_rect *banks; /* The box round each stretch. */
    mg_still_water lakes, sea;
} mg_waters;

bool mg_waters_open(mg_waters *waters, const mg_survey *survey, mg_rect cells);

/* A canvas of MG_RIVER, MG_LAKE, MG_SEA, and 0 for land. It has no tiles if a glance shows that all is land.
 */
bool mg_waters_paint(const mg_waters *waters, mg_rect cells, mg_canvas *canvas);
