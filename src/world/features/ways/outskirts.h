/* The cities beyond those that a window knows, for the few ways that depend on them. */
#pragma once

#include "world/features/lattice.h"

/* The cells that both the survey and the lattice cover, with what a city needs round it. */
mg_rect mg_known_cells(const mg_lattice *cities);

/* It points into itself, so it must not be moved. */
typedef struct {
    mg_survey survey;
    mg_lattice cities;
} mg_outskirts;

/* Makes a rectangle of cells known. False if memory runs out. */
bool mg_outskirts_open(mg_outskirts *outskirts, const mg_survey *survey, mg_rect cells);

/* Sets `remote` if a city has plain land to no other within a road's reach, and so may be left without a
 * road. False if memory runs out. */
bool mg_check_remote(mg_lattice *cities, mg_position city, bool *remote);
