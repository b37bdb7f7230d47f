/* A graph that is read must be laid out, unless the pack cannot serve it, and the level must be that graph.
 */
#include "json_input.h"

#include "content/graph/read.h"
#include "dungeon/verify.h"

static void lay_out(const mg_graph *graph)
{
    mg_arena arena = {0};
    mg_dungeon request = request_from("algo=graph", graph->hash);
    request.graph = graph;
    verdict result;
    judge(&request, &arena, &result);
    if (result.fault || (result.status != MG_OK && !strstr(result.error.detail, "prefab")))
        abort();
    mg_arena_reset(&arena, 0);
}

static mg_status try_graph(json_t *value, mg_arena *arena, mg_error *error)
{
    const mg_graph *graph = NULL;
    MG_TRY(mg_graph_from_json(value, arena, &graph, error));
    lay_out(graph);
    return MG_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    return try_json(bytes, size, try_graph);
}
