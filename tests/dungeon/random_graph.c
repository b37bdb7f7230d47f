#include "random_graph.h"

#include "base/numbers.h"

#include <stdlib.h>

enum { MOST_EDGES_AT_A_NODE = 8 };

typedef struct {
    int32_t ends[3 * MG_GRAPH_MAX_NODES][2];
    int32_t degrees[MG_GRAPH_MAX_NODES];
    int32_t count;
} edge_list;

static void offer(edge_list *list, int32_t a, int32_t b)
{
    list->ends[list->count][0] = a;
    list->ends[list->count++][1] = b;
    list->degrees[a]++;
    list->degrees[b]++;
}

/* A grid with one diagonal in each square. */
static void offer_mesh(edge_list *list, mg_rng *rng, int32_t nodes)
{
    const int32_t columns = (int32_t)mg_isqrt((uint64_t)nodes) + mg_rng_below(rng, 3);
    for (int32_t node = 0; node < nodes; node++) {
        const bool left = node % columns > 0;
        const bool up = node >= columns;
        if (left)
            offer(list, node - 1, node);
        if (up)
            offer(list, node - columns, node);
        if (left && up && mg_rng_percent(rng, 50))
            offer(list, node - columns - 1, node);
        else if (left && up)
            offer(list, node - columns, node - 1);
    }
}

/* Triangles inside triangles, which is the deepest that faces can nest. */
static void offer_nest(edge_list *list, mg_rng *rng, int32_t nodes)
{
    int32_t corners[3] = {0, 1, 2};
    for (int32_t i = 0; i < 3; i++)
        offer(list, i, (i + 1) % 3);
    for (int32_t node = 3; node < nodes; node++) {
        int32_t replaced = mg_rng_below(rng, 3);
        for (int32_t i = 0; i < 3; i++) {
            offer(list, corners[i], node);
            replaced = list->degrees[corners[i]] > MOST_EDGES_AT_A_NODE - 3 &&
                               list->degrees[corners[i]] > list->degrees[corners[replaced]]
                           ? i
                           : replaced;
        }
        corners[replaced] = node;
    }
}

static int32_t root_of(const int32_t *parents, int32_t node)
{
    while (parents[node] != node)
        node = parents[node];
    return node;
}

json_t *random_planar_graph(mg_rng *rng, int32_t nodes, int32_t cycles)
{
    edge_list list = {0};
    (nodes > 3 && nodes <= 60 && mg_rng_percent(rng, 25) ? offer_nest : offer_mesh)(&list, rng, nodes);
    json_t *node_list = json_array();
    json_t *edges = json_array();
    int32_t parents[MG_GRAPH_MAX_NODES];
    for (int32_t node = 0; node < nodes; node++) {
        parents[node] = node;
        json_array_append_new(node_list, json_pack("{si}", "id", node));
    }
    while (list.count > 0) {
        int32_t *ends = list.ends[mg_rng_below(rng, list.count--)];
        const int32_t a = root_of(parents, ends[0]);
        const int32_t b = root_of(parents, ends[1]);
        const int turned = mg_rng_below(rng, 2);
        if (a != b || cycles-- > 0)
            json_array_append_new(edges, json_pack("{sisi}", "from", ends[turned], "to", ends[!turned]));
        parents[MG_MAX(a, b)] = MG_MIN(a, b);
        ends[0] = list.ends[list.count][0];
        ends[1] = list.ends[list.count][1];
    }
    return json_pack("{soso}", "nodes", node_list, "edges", edges);
}

static json_t *any_of(mg_rng *rng, const json_t *list)
{
    return json_array_get(list, mg_rng_below(rng, (int32_t)json_array_size(list)));
}

static void tag_nodes(mg_rng *rng, const json_t *nodes)
{
    static const char *const tags[] = {"boss", "shop", "treasure", "vault", "combat", "start", "exit"};
    for (size_t i = 0; i < MG_COUNT(tags); i++)
        if (mg_rng_percent(rng, 40))
            json_object_set_new(any_of(rng, nodes), "tags", json_string(tags[i]));
}

void complicate_graph(mg_rng *rng, json_t *graph)
{
    const json_t *edges = json_object_get(graph, "edges");
    tag_nodes(rng, json_object_get(graph, "nodes"));
    for (int32_t key = mg_rng_below(rng, 4); key > 0; key--) {
        json_t *holder = any_of(rng, json_object_get(graph, "nodes"));
        if (json_object_get(holder, "holds"))
            continue;
        json_object_set_new(holder, "holds", json_integer(key));
        for (int32_t locks = mg_rng_between(rng, 1, 2); locks > 0; locks--)
            json_object_set_new(any_of(rng, edges), "lock", json_integer(key));
    }
    for (int32_t count = mg_rng_below(rng, 4); count > 0; count--)
        json_object_set_new(any_of(rng, edges), "one_way", json_true());
    for (int32_t count = mg_rng_below(rng, 3); count > 0; count--)
        json_object_set_new(any_of(rng, edges), "secret", json_true());
}

const mg_graph *graph_from(json_t *value, mg_arena *arena)
{
    const mg_graph *graph = NULL;
    mg_error error;
    const mg_status status = mg_graph_from_json(value, arena, &graph, &error);
    json_decref(value);
    if (status != MG_OK && status != MG_IMPOSSIBLE)
        abort();
    return graph;
}
