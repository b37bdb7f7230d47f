/* The order in which to draw a planar graph, so that all that is still to come lies outside what is drawn. */
#pragma once

#include "content/graph/graph.h"
#include "dungeon/grid/level.h"

/* Draws one edge: either to a new room, or between two that are placed, which closes a cycle. A cycle is
 * drawn as an ear: a chain of new rooms from one placed room to another, with the cycle's inside on its left.
 */
typedef struct {
    int32_t half; /* Its tail is placed. */
    bool closes;
    int32_t goal; /* For a room of an ear, the half-edge at the ear's far end; else MG_GRAPH_NONE. */
    int32_t hops; /* With a goal, the edges of the ear that are left, this one included. */
} mg_plan_step;

typedef struct {
    int32_t first_node;
    mg_plan_step *steps;      /* One for each edge. */
    int32_t *next, *previous; /* For each half-edge, its neighbours clockwise round its tail. */
    int32_t *followers;       /* For each node, how many rooms are placed by way of it. */
    int32_t most_waiting;     /* Half-edges at one time that leave a placed room and are not yet drawn. */
} mg_schedule;

/* The graph is connected and planar. It is a different one each time. Branches grow side by side, or with
 * `depth_first` one after another, clockwise. */
MG_MUST_USE mg_status mg_schedule_graph(mg_level *level, const mg_graph *graph, bool depth_first,
                                        mg_schedule *schedule);
