/* Whether a graph can be drawn with no two edges crossing, and how. */
#pragma once

#include "base/random.h"
#include "content/graph/graph.h"

/* A block is a largest part that stays connected when any one node is taken out. An edge that lies on no
 * cycle is a block by itself. */
typedef struct {
    int32_t *next;   /* For each half-edge, the next one clockwise round its tail. */
    int32_t *blocks; /* For each edge. */
    int32_t block_count;
} mg_embedding;

/* One of the ways to draw a connected graph, at random. MG_IMPOSSIBLE, with no message, if there is none. */
MG_MUST_USE mg_status mg_graph_embed(const mg_graph *graph, mg_rng *rng, mg_arena *arena,
                                     mg_embedding *embedding);

/* Changes a drawing to one that has every node on the outside, if there is any: MG_IMPOSSIBLE, with no
 * message, if not. Its blocks stay as they are. */
MG_MUST_USE mg_status mg_graph_embed_outerplanar(const mg_graph *graph, mg_rng *rng, mg_arena *arena,
                                                 const mg_embedding *embedding);

/* Clears `kept`, a flag for each edge, until what is left is not planar but would be with any edge fewer.
 * MG_IMPOSSIBLE then, and MG_OK if the graph is planar. Neither sets a message. */
MG_MUST_USE mg_status mg_graph_find_crossing(const mg_graph *graph, mg_arena *arena, bool *kept);
