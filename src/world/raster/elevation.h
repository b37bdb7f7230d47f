/* The height of each cell: that of the ground, or of the river or lake on it. */
#pragma once

#include "world/raster/scene.h"

enum { MG_HIGHEST_BEACH = 10 }; /* Metres. */

/* Notes where the sea and beaches lie, before later layers cover any. False if memory runs out. */
bool mg_keep_waters(mg_scene *scene, bool has_coast);

/* Metres over the view. Callers use mg_scene_measure, which keeps the plane. */
mg_plane mg_find_elevation(mg_scene *scene);

/* The same, but for what rivers and lakes do to the ground, which is most of the cost. */
mg_plane mg_find_rough_elevation(mg_scene *scene);
