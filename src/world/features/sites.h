/* Which kind of site a waypoint is. */
#pragma once

#include "world/features/waypoints.h"

/* Sets the `size` of a waypoint that has room for a site: to 0 if no kind fits there. If one is sure to, the
 * choice may be put off. False if memory runs out. */
bool mg_admit_site(const mg_survey *survey, mg_spot *spot);

/* Makes that choice, for the calls below. False if memory runs out, which the lattice notes. */
bool mg_settle_site(mg_lattice *waypoints, mg_spot *site);

/* An index into the content's kinds. */
static inline int32_t mg_site_kind_of(const mg_spot *site)
{
    return site->size - 1;
}

mg_place mg_site_place(const mg_survey *survey, const mg_spot *site);
