#include "world/features/city_exit.h"

#include "base/random.h"
#include "world/features/angles.h"

#include <stdlib.h>

mg_exit mg_city_exit(uint64_t random, int32_t length, mg_point toward)
{
    enum { STREETS = 5, PLAY = 4, CROOK = 14 }; /* The last two are angles. */
    mg_rng rng = {~random};
    int32_t first = mg_rng_below(&rng, MG_TURN);
    int32_t wanted = mg_angle_of(toward);
    int32_t least_turn = MG_TURN;
    mg_exit best = {0};
    for (int32_t i = 0; i < STREETS; i++) {
        int32_t angle = first + i * MG_TURN / STREETS + mg_rng_between(&rng, -PLAY, PLAY);
        int32_t crook = mg_rng_between(&rng, -CROOK, CROOK);
        int32_t turn = abs(mg_angle_between(angle, wanted));
        if (turn < least_turn) {
            least_turn = turn;
            best = (mg_exit){mg_toward(angle + crook, length / 2), mg_toward(angle, length)};
        }
    }
    return best;
}
