/* The elevation and shade layers of a map. Each returns false if memory runs out. */
#pragma once

#include "world/raster/scene.h"

bool mg_add_elevation(mg_scene *scene);
bool mg_add_shade(mg_scene *scene);
