/* Where on the ground the world's cell (0,0) lies. */
#pragma once

#include "world/terrain/ground.h"

typedef struct {
    int64_t x, y;
} mg_position;

/* Picks somewhere worth starting: mild, level, dry land near a coast and within reach of mountains.
 * False if memory runs out. */
bool mg_find_origin(mg_work work, const mg_world *world, mg_position *origin);
