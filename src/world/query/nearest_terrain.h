/* The nearest cells of a terrain. */
#pragma once

#include "world/query/seeker.h"

/* How far a search for it can go. */
int32_t mg_terrain_search_radius(const mg_content *content, int terrain);

/* False if memory runs out. */
bool mg_seek_terrain(mg_seeker *seeker);
