/* The elevation and shade of a scene. */
#pragma once

#include "world/raster/scene.h"

/* Metres over the view. Callers use mg_scene_measure, which keeps the plane. */
mg_plane mg_find_elevation(mg_scene *scene);

/* Gives the map its shade layer. False if memory runs out. */
bool mg_add_shade(mg_scene *scene);
