/* How far each sample is from water, a road or a building. */
#pragma once

#include "world/raster/scene.h"

/* The square of that distance in cells, over the scene's view, from the tiles of `built`. It is exact as far
 * as the content's `reach`, and so true only that far inside the view; beyond, it is merely greater. */
mg_plane mg_find_nearness(const mg_scene *scene, const mg_canvas *built, mg_where what);
