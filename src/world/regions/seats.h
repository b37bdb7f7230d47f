/* Provinces and realms as places. */
#pragma once

#include "world/terrain/survey.h"

/* Adds the provinces or realms whose names stand in a rectangle of cells, in ground coordinates. With
 * `seats`, each is given its greatest city, which costs a survey of all its land. The survey need only have
 * begun. False if memory runs out. */
bool mg_list_provinces(const mg_survey *survey, mg_rect cells, bool seats, mg_places *places);
bool mg_list_realms(const mg_survey *survey, mg_rect cells, bool seats, mg_places *places);
