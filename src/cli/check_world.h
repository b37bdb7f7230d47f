/* The part of `mapgen check` that is about a pack's world. */
#pragma once

#include "content/faults.h"

/* Tries its sites' levels. `folder` is the pack's own, or NULL if it is built in. */
MG_MUST_USE mg_status mg_check_world_levels(const mg_content *content, const char *folder, mg_faults *faults,
                                            mg_error *error);

/* Prints how common everything comes out on a built-in preset, and warns of what never does. */
MG_MUST_USE mg_status mg_print_census(const mg_content *content, int preset, const mg_faults *faults,
                                      mg_error *error);
