/* Cities and sites as places. A call that returns false has run out of memory, unless it asks a question. */
#pragma once

#include "world/features/lattice.h"

/* For a lattice of cities, whether the spot is a city; for one of waypoints, whether it is a site. */
bool mg_is_place(mg_lattice *lattice, mg_spot *spot);
mg_place mg_place_of(const mg_lattice *lattice, const mg_spot *spot);

bool mg_list_places(mg_lattice *lattice, mg_rect cells, mg_places *places);
/* Those of each lattice in turn. */
bool mg_list_places_of(mg_lattice *lattices, size_t count, mg_rect cells, mg_places *places);

/* Surveys just enough to judge the spots in a rectangle of cells. */
bool mg_survey_spots(mg_survey *survey, mg_rect cells);
