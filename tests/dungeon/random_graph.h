/* Random planar graphs, as a designer would post them. */
#pragma once

#include "base/random.h"
#include "content/graph/read.h"

/* Connected, with at most 8 edges at a node, and that many cycles if there is room for them. The caller
 * releases it. */
json_t *random_planar_graph(mg_rng *rng, int32_t nodes, int32_t cycles);

/* Adds tags, keys, locks, and secret and one-way doors at random, so it may no longer be playable. */
void complicate_graph(mg_rng *rng, json_t *graph);

/* Releases the JSON. NULL if it is refused. */
const mg_graph *graph_from(json_t *value, mg_arena *arena);
