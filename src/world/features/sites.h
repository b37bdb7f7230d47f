/* Which kind of site a waypoint is. */
#pragma once

#include "world/features/waypoints.h"

/* An index into the content's kinds, or -1 if none fits. */
int32_t mg_choose_site_kind(const mg_survey *survey, const mg_spot *spot);

static inline int32_t mg_site_kind_of(const mg_spot *site)
{
    return site->size - 1;
}

mg_place mg_site_place(const mg_survey *survey, const mg_spot *site);
