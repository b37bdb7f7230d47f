/* Random requests for whatever /algorithms describes, so that new routes and parameters join by themselves.
 */
#pragma once

#include "asking.h"
#include "base/random.h"

enum { TARGET_SIZE = 1024 };

/* For one member of the description's `routes`. It may be refused, as values are drawn one by one. */
void draw_request(json_t *description, json_t *route, mg_rng *rng, char target[TARGET_SIZE]);
