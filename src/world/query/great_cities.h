#pragma once

#include "world/terrain/survey.h"

/* Adds the cities in a rectangle of cells, in ground coordinates, that are worth naming on a picture at
 * `shift`. One that is named stays so at every smaller shift. The survey need only have begun. False if
 * memory runs out. */
bool mg_list_great_cities(const mg_survey *survey, mg_rect cells, int shift, mg_places *places);
