/* Islands, each named at the one level where it is small enough to be seen whole. */
#pragma once

#include "world/terrain/survey.h"

/* Samples round a rectangle that the survey must cover. */
enum { MG_ISLAND_MARGIN = 16 };

/* Adds those of the survey's level whose names stand in a rectangle of cells, in ground coordinates. False if
 * memory runs out. */
bool mg_find_islands(const mg_survey *survey, mg_rect cells, mg_places *places);
