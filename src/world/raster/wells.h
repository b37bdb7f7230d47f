/* The noise that makes a coast ragged also leaves ponds of sea inland. On high ground they would be wells, so
 * from generation 2 they are filled in. Here false means that memory ran out. */
#pragma once

#include "world/raster/elevation.h"
#include "world/terrain/survey.h"

enum { MG_HIGH_GROUND = MG_HIGHEST_BEACH * MG_HEIGHT_METRE }; /* Of a height plane. */

/* Whether heights have no high ground, even once they are refined to that level. */
bool mg_stays_low(mg_work work, const mg_plane *heights, int level);

/* Raises the wells in a coast plane. `height` has the same samples, and `high_sea` holds all the sea that
 * lies on high ground. */
bool mg_fill_wells(const mg_survey *survey, const mg_plane *coast, const mg_plane *height, mg_rect high_sea);

/* The same for a plane of cells, where the caller has no heights. */
bool mg_fill_wells_alone(const mg_survey *survey, const mg_plane *coast);
