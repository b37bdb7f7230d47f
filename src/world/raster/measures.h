/* What can be measured at a cell. `include` returns these integers, and a pack's `where` tests them. */
#pragma once

#include "world/raster/scene.h"

/* A plane over the scene's view, at its shift, in units of its own: for elevation, metres. It is made on the
 * first call and kept in the scene, so make that call outside any arena mark that will be rewound. `values`
 * is NULL if memory runs out. Elevation must wait until the water has been painted. */
mg_plane mg_scene_measure(mg_scene *scene, mg_measure measure);

/* The samples of that plane that stand for a range of values. */
mg_range mg_measure_samples(mg_measure measure, mg_range values);

/* Limits that the values stay within, which cost next to nothing. They are closer once it has been measured.
 */
mg_range mg_measure_bounds(const mg_scene *scene, mg_measure measure);

/* Gives the map those of its layers that the scene wants. False if memory runs out. */
bool mg_add_measures(mg_scene *scene);
