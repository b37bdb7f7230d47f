/* The graphs that mapgen makes up itself. */
#pragma once

#include "content/graph/graph.h"
#include "dungeon/grid/level.h"

enum { MG_FLOW_LEAST_ROOMS = 6 };

/* A cyclic graph of exactly so many nodes and locks. */
MG_MUST_USE mg_status mg_draw_flow(mg_level *level, int32_t rooms, int32_t locks, mg_graph *graph);

/* Hangs side rooms with the tag "vault", and no id, from the nodes that have the fewest doors. The graph gets
 * lists of its own. */
MG_MUST_USE mg_status mg_add_vault_nodes(mg_level *level, int32_t count, mg_graph *graph);
