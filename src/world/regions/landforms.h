/* Continents, seas, islands, ranges and the like: what there is to name at one scale. */
#pragma once

#include "world/terrain/survey.h"

/* Every other level between these has landforms, some 6 to 20 of its samples across. */
enum { MG_FINEST_LANDFORM_LEVEL = 5, MG_COARSEST_LANDFORM_LEVEL = 15 };

/* Samples round a rectangle that are surveyed to find them. */
enum { MG_LANDFORM_MARGIN = 16 };

/* Adds those of a level whose names stand in a rectangle of cells, in ground coordinates. The survey need
 * only have begun. False if memory runs out. */
bool mg_find_landforms(const mg_survey *survey, mg_rect cells, int level, mg_places *places);
