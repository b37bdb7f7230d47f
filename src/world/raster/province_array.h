#pragma once

#include "world/raster/scene.h"

/* Gives the map, whose tiles are drawn, its `province` and `provinces`. False if memory runs out. */
bool mg_add_provinces(const mg_scene *scene);
