/* Random packs and spawn tables, as a designer might write them. The caller releases each. */
#pragma once

#include "base/random.h"

#include <jansson.h>

/* Rooms with pillars, pools, sealed cells, doors and sockets anywhere, and perhaps a wall and floor of their
 * own. With `pieces` they are all of one size and have no walls, as jigsaw needs. */
json_t *random_pack(mg_rng *rng, bool pieces);

/* Entries with every kind of tie. No two have the same type. */
json_t *random_spawns(mg_rng *rng);
