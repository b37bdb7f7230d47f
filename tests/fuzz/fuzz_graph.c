/* A graph that is read must be laid out, unless the pack cannot serve it, and the level must be that graph.
 */
#include "packs.h"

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

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    json_t *value = json_loadb((const char *)bytes, size, JSON_DECODE_ANY, NULL);
    if (!value)
        return 0;
    mg_arena arena = {0};
    mg_error error = {""};
    const mg_graph *graph = NULL;
    mg_status status = mg_graph_from_json(value, &arena, &graph, &error);
    json_decref(value);
    require_reason(status, &error);
    if (status == MG_OK)
        lay_out(graph);
    mg_arena_reset(&arena, 0);
    return 0;
}
