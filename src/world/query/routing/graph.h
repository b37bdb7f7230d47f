/* The roads and trails of a search area as a graph, planned a sector at a time as the search comes to them.
 * It is made of lines: only the ways that a route takes are ever laid whole. Here false and NULL mean that
 * memory ran out. */
#pragma once

#include "world/features/ways/district.h"
#include "world/query/routing/area.h"
#include "world/query/routing/lookup.h"

typedef struct mg_graph_node mg_graph_node;

/* A cell of a way, and about how far along it is. */
typedef struct mg_way_stop {
    const struct mg_way_stop *next;
    struct mg_graph_way *way;
    mg_point at;
    int32_t along;
} mg_way_stop;

typedef struct mg_graph_way {
    uint64_t key;
    mg_rect bounds;
    bool is_highway; /* It joins two cities. */
    int32_t length;  /* Roughly, in steps. */
    mg_point ends[2];
    mg_point gates[2];        /* Where it leaves the street that it may share with others. */
    const mg_way_stop *stops; /* The nodes along it. */
} mg_graph_way;

typedef struct mg_route_edge {
    const struct mg_route_edge *next, *reverse;
    const mg_graph_way *way;
    mg_graph_node *from, *to;
    int32_t length;
} mg_route_edge;

struct mg_graph_node {
    mg_point at;
    const mg_route_edge *edges;

    /* The search's own; 0 at first. */
    const mg_route_edge *came_by; /* NULL if it came on foot. */
    int32_t total;
    bool reached, settled;
};

typedef struct {
    const mg_search_area *area;
    int32_t sector_size;
    mg_point first_block; /* Its corner. */
    mg_lookup blocks, sectors, nodes, ways, way_cells, crossed;
    mg_graph_node *
        *new_nodes; /* Crossroads, which may lie beside nodes that were complete. The search takes them. */
    size_t new_count, new_capacity;
    char *spare; /* Small things are cut from this. */
    size_t spare_size;
} mg_road_graph;

void mg_graph_open(mg_road_graph *graph, const mg_search_area *area);

/* One that covers a rectangle of ground. If it is not one that the graph keeps, it is `temporary`, which the
 * caller can give back. */
mg_district *mg_graph_district(mg_road_graph *graph, mg_rect ground, mg_district *temporary,
                               mg_arena_mark *mark);

/* Gives the node all its edges. */
bool mg_graph_complete(mg_road_graph *graph, const mg_graph_node *node);

/* Makes the cells of the ways in a rectangle of ground known to mg_graph_stops_at. */
bool mg_graph_learn_cells(mg_road_graph *graph, mg_rect ground);
const mg_way_stop *mg_graph_stops_at(const mg_road_graph *graph, mg_point at);

/* Makes a node of the stop, joined to its way's ends and other nodes. */
mg_graph_node *mg_graph_add_stop(mg_road_graph *graph, mg_way_stop stop);

/* The same for the cell nearest to a point, of each way within `radius`. */
bool mg_graph_add_stops_near(mg_road_graph *graph, mg_point at, int32_t radius);

static inline mg_graph_node *mg_graph_node_at(const mg_road_graph *graph, mg_point at)
{
    return mg_lookup_find(&graph->nodes, mg_point_key(at));
}
