/* The ways of a rectangle, for those who have no scene. */
#pragma once

#include "world/features/ways/laying.h"

/* It points into itself, so it must not be moved. */
typedef struct {
    mg_survey survey;
    mg_lattice cities, waypoints;
    mg_rect cells;
    mg_network network;
} mg_district;

/* Surveys all that the ways of a rectangle of cells depend on. `begun` needs only mg_survey_begin. Here and
 * below, false means that memory ran out. */
bool mg_district_open(mg_district *district, const mg_survey *begun, mg_rect cells);

/* The lines of the ways that may touch a part of it. */
bool mg_district_lines(mg_district *district, mg_rect cells, mg_ways *ways);

/* The same with their cells, which are true in that part. */
bool mg_district_ways(mg_district *district, mg_rect cells, mg_ways *ways);
