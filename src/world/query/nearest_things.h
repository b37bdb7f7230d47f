/* The search for the nearest landmarks and their tiles, buildings and scatter. */
#pragma once

#include "world/query/seeker.h"

int32_t mg_thing_search_radius(const mg_content *content, const mg_nearest_query *query);

/* False if memory runs out. */
bool mg_seek_things(mg_seeker *seeker);
