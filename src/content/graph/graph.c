#include "content/graph/graph.h"

#include <string.h>

bool mg_graph_node_has_tag(const mg_graph_node *node, const char *tag)
{
    for (size_t i = 0; i < node->tag_count; i++)
        if (strcmp(node->tags[i], tag) == 0)
            return true;
    return false;
}

bool mg_graph_index(mg_graph *graph, mg_arena *arena)
{
    const int32_t half_count = 2 * graph->edge_count;
    graph->first = MG_ZEROED(arena, int32_t, graph->node_count + 1);
    graph->halves = MG_TAKE(arena, int32_t, half_count);
    if (!graph->first || !graph->halves)
        return false;
    for (int32_t half = 0; half < half_count; half++)
        graph->first[mg_tail(graph, half)]++;
    for (int32_t node = 0; node < graph->node_count; node++)
        graph->first[node + 1] += graph->first[node];
    for (int32_t half = half_count - 1; half >= 0; half--)
        graph->halves[--graph->first[mg_tail(graph, half)]] = half;
    return true;
}
