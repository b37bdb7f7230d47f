/* Requests for levels, written as queries or drawn at random. */
#pragma once

#include "base/random.h"
#include "dungeon/dungeon.h"

enum { QUERY_SIZE = 512 };

/* Every parameter at its default, and the algorithm's built-in pack. */
mg_dungeon request_for(const mg_algorithm *algorithm, uint64_t seed);

/* Such as "algo=cave&locks=2". `graph`, `prefabs` and `spawns` may be "random", after the seed from which
 * they follow. `pack` names a built-in one, for its decor and spawn tables. Aborts on what it does not know.
 */
mg_dungeon request_from(const char *query, uint64_t seed);

/* Small and lopsided sizes, the passes combined in counts that suit the size, and now and then a parameter
 * anywhere in its range, or content of every kind. The content lasts until the next call. */
mg_dungeon random_request(const mg_algorithm *algorithm, mg_rng *rng, int32_t max_cells);

/* -1 if the algorithm has no such parameter. */
int32_t request_value(const mg_dungeon *request, const char *name);

/* False if the algorithm has no such parameter. The value is brought into its range. */
bool request_set(mg_dungeon *request, const char *name, int32_t value);

/* Any but the algorithm's built-in one. */
bool request_has_own_pack(const mg_dungeon *request);

/* Apart from the size and the floor. */
bool request_is_default(const mg_dungeon *request);

/* The query that asks for it, in a buffer that the next call reuses. */
const char *request_text(const mg_dungeon *request);
