/* A city with an organic plan is at its best as a port or on a river, so the home city of such a world is put
 * beside water instead of away from it. */
#pragma once

#include "world/terrain/origin.h"

enum {
    MG_WATERSIDE_LEVEL = 8, /* From here down, the search for the origin seeks water. */
    MG_WATERSIDE_SIGHT = 4, /* Samples round a candidate that it reads. */
};

static inline bool mg_home_is_waterside(const mg_world *world)
{
    return world->content->cities.plan == MG_PLAN_ORGANIC;
}

/* Moves `at` to the best sample within `stride` of it. False if memory runs out. */
bool mg_seek_waterside(mg_work work, const mg_world *world, const mg_ground *ground, int32_t stride,
                       mg_position *at);
