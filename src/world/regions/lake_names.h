/* Which lake a cell is in. Positions are cells, in ground coordinates, and a survey need only have begun.
 * Each call is false if memory runs out. */
#pragma once

#include "world/terrain/survey.h"

/* Adds the lakes whose names stand in the rectangle. */
bool mg_list_lakes(const mg_survey *survey, mg_rect cells, mg_places *places);

/* For a cell of lake. */
bool mg_name_lake_at(const mg_survey *survey, mg_position cell, mg_named *lake);
