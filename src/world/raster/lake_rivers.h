/* Where lakes and rivers meet: which lakes are kept for having a river, and which lakes a river touches. */
#pragma once

#include "world/raster/reaches.h"

/* Whether the patch's lake is painted. It is not if it is too small, or large and without a river. */
bool mg_lake_is_kept(mg_lake_map *map, mg_lake_patch *patch);

/* Adds the patches of those that are, whose boxes meet the rectangle. */
void mg_list_kept_patches(mg_lake_map *map, mg_rect rect, mg_lake_patches *list);

/* Sets the reach's `shores` and `tail`, and says whether there are any shores. */
bool mg_reach_meets_lake(mg_lake_map *map, mg_reach *reach);
