/* Rivers as named lines. */
#pragma once

#include "map/features.h"
#include "world/terrain/survey.h"

/* Adds the rivers that a picture at `shift` shows in a rectangle of cells, in ground coordinates. The survey
 * need only have begun. False if memory runs out. */
bool mg_trace_rivers(const mg_survey *survey, mg_rect cells, int shift, mg_features *features);

/* The river whose water is nearest to a cell, among those that can touch it. Its id is empty if there is
 * none. */
bool mg_river_at(const mg_survey *survey, mg_position cell, mg_named *river);

/* Adds each river that runs on land in the rectangle, once, at a cell of its greatest stretch there. */
bool mg_list_rivers(const mg_survey *survey, mg_rect cells, mg_places *places);
