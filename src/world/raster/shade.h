/* Light from the north-west, for the relief style. */
#pragma once

#include "world/raster/scene.h"

/* Gives the map its shade layer. False if memory runs out. */
bool mg_add_shade(mg_scene *scene);
