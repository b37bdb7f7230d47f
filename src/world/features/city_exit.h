/* How the roads leave a city that has an organic plan. */
#pragma once

#include <mapgen/map.h>

/* In cells from the centre. A way runs from there, curving at `bend`, to `gate`. */
typedef struct {
    mg_point bend, gate;
} mg_exit;

/* The one of the city's five crooked main streets that points most nearly along `toward`, which is within 45
 * degrees. `random` is the city's, and `length` how far the gate is from the centre. Ways that share a street
 * get the same answer. */
mg_exit mg_city_exit(uint64_t random, int32_t length, mg_point toward);
