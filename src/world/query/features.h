/* The world as geometry, for vector tiles and GeoJSON. */
#pragma once

#include "map/features.h"
#include "world/world.h"

/* Adds what a picture of the window would show, thinned to suit its shift. Points lie in the window, and
 * lines and polygons touch it. The features' arena holds the work too. */
MG_MUST_USE mg_status mg_world_features(const mg_world *world, mg_window window, const mg_memo *memo,
                                        mg_features *features, mg_error *error);

/* The higher, the more its name matters. */
int32_t mg_place_priority(const mg_place *place);
