/* Levels from a designer's graph. */
#include "probe.h"

#include "base/numbers.h"
#include "base/random.h"
#include "content/graph/graph.h"

typedef struct {
    mg_dungeon dungeon;
    int32_t nodes, cycles;
    int32_t children; /* Of each node of a tree; 0 for a grid. */
    mg_arena arena;
} graph_work;

/* The nodes stand in a grid. Each is joined to one of those above it and to its left, and some to another. */
static void join_nodes(mg_graph *graph, int32_t cycles, mg_rng *rng)
{
    const int32_t root = (int32_t)mg_isqrt((uint64_t)graph->node_count);
    const int32_t columns = MG_MAX(root, 1);
    int32_t chances = 0;
    for (int32_t node = columns; node < graph->node_count; node++)
        chances += node % columns ? 2 : 0;
    for (int32_t node = 1; node < graph->node_count; node++) {
        const int32_t earlier[] = {node - 1, node - columns, node - columns - 1};
        const bool inside = node >= columns && node % columns;
        const int32_t first = inside ? mg_rng_below(rng, 2) : node >= columns;
        graph->edges[graph->edge_count++] = (mg_graph_edge){.ends = {earlier[first], node}};
        for (int32_t other = 1; inside && other < 3; other++) {
            if (mg_rng_below(rng, chances--) >= cycles)
                continue;
            graph->edges[graph->edge_count++] = (mg_graph_edge){.ends = {earlier[(first + other) % 3], node}};
            cycles--;
        }
    }
}

/* Each round has a new graph, and checks it as a request would. */
static size_t lay_out(void *context, int round)
{
    (void)round;
    graph_work *work = context;
    mg_arena_reset(&work->arena, SIZE_MAX);
    mg_graph graph = {.nodes = MG_TAKE(&work->arena, mg_graph_node, work->nodes),
                      .node_count = work->nodes,
                      .exit = MG_GRAPH_NONE};
    graph.edges = MG_TAKE(&work->arena, mg_graph_edge, work->nodes + work->cycles);
    if (!graph.nodes || !graph.edges)
        give_up("out of memory");
    for (int32_t node = 0; node < work->nodes; node++)
        graph.nodes[node] = (mg_graph_node){.id = "room"};
    work->dungeon.seed++;
    for (int32_t node = 1; work->children > 0 && node < work->nodes; node++)
        graph.edges[graph.edge_count++] = (mg_graph_edge){.ends = {(node - 1) / work->children, node}};
    if (work->children == 0)
        join_nodes(&graph, work->cycles, &(mg_rng){work->dungeon.seed});
    if (!mg_graph_index(&graph, &work->arena))
        give_up("out of memory");
    MUST(mg_graph_check(&graph, &work->arena, &error));
    mg_dungeon dungeon = work->dungeon;
    dungeon.graph = &graph;
    mg_map map;
    MUST(mg_dungeon_generate(&dungeon, MG_WANT_LISTS, &work->arena, &map, &error));
    return (size_t)map.width * map.height;
}

static void time_graph(graph_work work, double seconds)
{
    mg_arena pack_arena = {0};
    char algo[] = "graph";
    work.dungeon = read_dungeon((char *[]){algo, NULL}, &pack_arena);
    measure(lay_out, &work, seconds);
    mg_arena_reset(&work.arena, 0);
    mg_arena_reset(&pack_arena, 0);
}

void probe_graph(char **words, double seconds)
{
    time_graph((graph_work){.nodes = read_number(words[0]), .cycles = read_number(words[1])}, seconds);
}

void probe_graph_tree(char **words, double seconds)
{
    time_graph((graph_work){.nodes = read_number(words[0]), .children = read_number(words[1])}, seconds);
}
