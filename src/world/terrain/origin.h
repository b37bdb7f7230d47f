/* Where on the ground the world's cell (0,0) lies. */
#pragma once

#include "world/terrain/ground.h"

typedef struct {
    int64_t x, y;
} mg_position;

/* Picks somewhere worth starting: mild, level, dry land near a coast and within reach of mountains.
 * It leaves in the arena, and in `descent` by level, the ground that it came down by. False if memory runs
 * out. */
bool mg_find_origin(mg_work work, const mg_world *world, mg_position *origin,
                    mg_ground descent[MG_CONTINENT_LEVEL + 1]);
