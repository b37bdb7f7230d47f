#pragma once

#include "world/raster/scene.h"

/* Gives the map, which has its `elevation`, its `eighths`. False if memory runs out. */
bool mg_add_eighths(mg_scene *scene);
