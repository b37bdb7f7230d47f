/* What can be measured at a cell. `include` returns these integers, and a pack's `where` tests them. */
#pragma once

#include "world/raster/scene.h"

/* A plane over the scene's view, at its shift. It is made on the first call and kept in the scene, so make
 * that call outside any arena mark that will be rewound. `values` is NULL if memory runs out. Elevation must
 * wait until the water has been painted. */
mg_plane mg_scene_measure(mg_scene *scene, mg_measure measure);

/* Limits that the plane stays within, which cost next to nothing. */
mg_range mg_measure_bounds(const mg_scene *scene, mg_measure measure);

/* Gives the map those of its layers that the scene wants. False if memory runs out. */
bool mg_add_measures(mg_scene *scene);
