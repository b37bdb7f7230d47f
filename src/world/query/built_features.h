/* What people have made, as geometry. */
#pragma once

#include "map/features.h"
#include "world/world.h"

/* Adds the ways that a picture of the window shows and, if it is close enough, the buildings and the ground
 * that is built over: streets, walls, fields and the tiles of landmarks. */
MG_MUST_USE mg_status mg_add_built_features(const mg_world *world, mg_window window, const mg_memo *memo,
                                            mg_features *features, mg_error *error);
