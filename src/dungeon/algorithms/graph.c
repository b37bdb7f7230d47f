/* A level from a graph of rooms: each node is given a prefab, the graph is laid out as a floor plan, and the
 * plan is built. The parts are in dungeon/graph. */
#include "dungeon/algorithm.h"
#include "dungeon/graph/build.h"
#include "dungeon/graph/flow.h"
#include "dungeon/graph/layout.h"
#include "dungeon/stamp/uses.h"

enum { MAX_VAULTS = 100 };
enum { ROOMS, LOCKS, VAULTS, PARAM_COUNT };
static const mg_param params[PARAM_COUNT] = {
    [ROOMS] = MG_INTEGER("rooms", MG_FLOW_LEAST_ROOMS, MG_GRAPH_MAX_NODES, 14,
                         "Rooms in the graph that is drawn when none is given."),
    [LOCKS] =
        MG_INTEGER("locks", 0, MG_GRAPH_MAX_KEYS, 2, "Locked doors in that graph, each with its own key."),
    [VAULTS] = MG_INTEGER("vaults", 0, MAX_VAULTS, 0, "Vaults from the pack to add as side rooms."),
};

static mg_status generate(mg_level *level)
{
    MG_TRY(mg_use_pack(level, &mg_use_graph));
    mg_graph graph;
    if (level->graph)
        graph = *level->graph;
    else
        MG_TRY(mg_draw_flow(level, level->values[ROOMS], level->values[LOCKS], &graph));
    if (level->values[VAULTS] > 0)
        MG_TRY(mg_add_vault_nodes(level, level->values[VAULTS], &graph));
    mg_room_cast cast;
    MG_TRY(mg_cast_rooms(level, &graph, &cast));
    mg_level_plan plan;
    MG_TRY(mg_lay_out_graph(&cast, &plan));
    return mg_build_plan(&plan);
}

/* Cycles take more tries than branches do, and so do rooms with many doors. */
static mg_estimate estimate(const mg_dungeon *dungeon)
{
    enum {
        CELLS_PER_ROOM = 450,
        US_PER_EDGE = 30,
        US_PER_CYCLE = 50,
        US_PER_EXTRA_DOOR = 200,
        EASY_DOORS = 3
    };
    const mg_graph *graph = dungeon->graph;
    const int64_t rooms = (graph ? graph->node_count : dungeon->values[ROOMS]) + dungeon->values[VAULTS];
    const int64_t cycles = graph ? graph->edge_count - graph->node_count + 1 : 0;
    int64_t extra_doors = 0;
    for (int32_t node = 0; graph && node < graph->node_count; node++)
        extra_doors += MG_MAX(mg_degree(graph, node) - EASY_DOORS, 0);
    return (mg_estimate){rooms * CELLS_PER_ROOM, (rooms + cycles) * US_PER_EDGE + cycles * US_PER_CYCLE +
                                                     extra_doors * US_PER_EXTRA_DOOR};
}

const mg_algorithm mg_algorithm_graph = {
    .name = "graph",
    .summary = "Prefab rooms joined as a graph says, with loops, locks, and secret and one-way doors.",
    .pack = "citadel",
    .drawn = true,
    .takes_graph = true,
    .params = params,
    .param_count = PARAM_COUNT,
    .passes = MG_PASS_DOORS | MG_PASS_SECRETS | MG_PASS_DECOR | MG_PASSES_ENTITIES,
    .wide_corridors = true,
    .estimate = estimate,
    .generate = generate,
};
