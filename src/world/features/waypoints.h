/* Sites, and the junctions of forest trails, which share a lattice. */
#pragma once

#include "world/features/lattice.h"

enum { MG_WAYPOINT_SPACING = 113 };

bool mg_waypoints_open(mg_lattice *waypoints, const mg_survey *survey, mg_rect cells);

/* Whether a waypoint that is not yet judged can turn out to be a site. */
bool mg_may_be_site(const mg_survey *survey, const mg_spot *spot);

static inline bool mg_is_site(mg_lattice *waypoints, mg_spot *spot)
{
    return mg_may_be_site(waypoints->survey, spot) && mg_lattice_uses(waypoints, spot) && spot->size > 0;
}

static inline bool mg_in_great_wood(const mg_survey *survey, const mg_spot *spot)
{
    return mg_sample(&survey->woodland, spot->x, spot->y) > MG_GREAT_WOOD;
}
