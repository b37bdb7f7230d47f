/* Trigonometry in integers, to within a few degrees, which is all that a crooked street needs. */
#pragma once

#include <mapgen/map.h>

enum { MG_TURN = 256 }; /* Angles are in these parts of a turn, clockwise from east. */

mg_point mg_toward(int32_t angle, int32_t length);
int32_t mg_angle_of(mg_point vector);

/* From half a turn anticlockwise to half a turn clockwise. */
static inline int32_t mg_angle_between(int32_t from, int32_t to)
{
    return ((to - from + MG_TURN / 2) & (MG_TURN - 1)) - MG_TURN / 2;
}
