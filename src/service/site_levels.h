/* A site's `dungeon` holds parameters that only the service can read, so they are checked once a catalog is
 * open. */
#pragma once

#include "content/faults.h"
#include "service/catalog/catalog.h"

/* Reads the level of each kind of site that a user wrote and, if `makes_levels`, tries to make it. */
void mg_inspect_site_levels(mg_catalog *catalog, const mg_content *content, bool makes_levels,
                            mg_faults *faults);

/* Reads those of all the user's packs. */
MG_MUST_USE mg_status mg_check_site_levels(mg_catalog *catalog, mg_error *error);
