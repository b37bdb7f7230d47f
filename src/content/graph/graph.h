/* A level's flow, as its designer gives it: a node for each room and an edge for each corridor. */
#pragma once

#include "base/arena.h"
#include "base/status.h"

#include <stdbool.h>

enum {
    MG_GRAPH_MAX_NODES = 500,
    MG_GRAPH_MAX_EDGES = 1500,
    MG_GRAPH_MAX_DEGREE = 32,
    MG_GRAPH_MAX_KEYS = 32,
    MG_GRAPH_NONE = -1,
};

typedef struct {
    const char *id;
    const char *const *tags; /* In lower case. */
    size_t tag_count;
} mg_graph_node;

typedef struct {
    int32_t ends[2]; /* From, to. */
    int32_t lock;    /* The number of the key that opens it, or 0. */
    bool secret, one_way;
} mg_graph_edge;

typedef struct {
    const char *name;
    int32_t node;
} mg_graph_key;

/* An edge is two half-edges: 2 * edge leaves its `from` node, and 2 * edge + 1 leaves its `to` node. */
typedef struct mg_graph {
    const char *name; /* In a pack; else NULL. */
    mg_graph_node *nodes;
    mg_graph_edge *edges;
    mg_graph_key keys[MG_GRAPH_MAX_KEYS]; /* Key number n is keys[n - 1]. */
    int32_t node_count, edge_count, key_count;
    int32_t start, exit;
    bool tags_are_wishes;    /* A node may do without its tags if no prefab that has them will serve. */
    int32_t *first, *halves; /* Those that leave node n are halves[first[n]] to halves[first[n + 1] - 1]. */
    uint64_t hash;
} mg_graph;

static inline int32_t mg_tail(const mg_graph *graph, int32_t half)
{
    return graph->edges[half / 2].ends[half % 2];
}

static inline int32_t mg_head(const mg_graph *graph, int32_t half)
{
    return mg_tail(graph, half ^ 1);
}

static inline int32_t mg_degree(const mg_graph *graph, int32_t node)
{
    return graph->first[node + 1] - graph->first[node];
}

bool mg_graph_node_has_tag(const mg_graph_node *node, const char *tag);

/* Fills `first` and `halves` from the edges. False without memory. */
MG_MUST_USE bool mg_graph_index(mg_graph *graph, mg_arena *arena);

/* For each node, its place in the order in which a player who takes every key can first reach them, breadth
 * first; or MG_GRAPH_NONE. NULL without memory. */
int32_t *mg_graph_visiting_order(const mg_graph *graph, mg_arena *arena);

/* Refuses a graph that is not connected, not planar, or in which a player can get stuck, and names the nodes.
 * An exit of MG_GRAPH_NONE becomes the node farthest from the start. */
MG_MUST_USE mg_status mg_graph_check(mg_graph *graph, mg_arena *arena, mg_error *error);
