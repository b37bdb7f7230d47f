#include "world/features/angles.h"

#include "base/numbers.h"

#include <stdlib.h>

enum { ONE_BITS = 8, HALF = 1 << (ONE_BITS - 1) };

static int32_t sine(int32_t angle)
{
    /* A quarter of a turn in 16 steps. */
    static const int16_t quarter[] = {0,   25,  50,  74,  98,  121, 142, 162, 181,
                                      198, 213, 226, 237, 245, 251, 255, 256};
    int32_t step = (angle + 2) >> 2 & 63;
    int32_t within = step & 31;
    int32_t value = quarter[MG_MIN(within, 32 - within)];
    return step < 32 ? value : -value;
}

mg_point mg_toward(int32_t angle, int32_t length)
{
    return (mg_point){(sine(angle + MG_TURN / 4) * length + HALF) >> ONE_BITS,
                      (sine(angle) * length + HALF) >> ONE_BITS};
}

int32_t mg_angle_of(mg_point vector)
{
    int32_t across = abs(vector.x);
    int32_t down = abs(vector.y);
    int32_t angle = MG_TURN / 4 * down / MG_MAX(across + down, 1);
    if (vector.x < 0)
        angle = MG_TURN / 2 - angle;
    return (vector.y < 0 ? -angle : angle) & (MG_TURN - 1);
}
