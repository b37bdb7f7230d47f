/* Chooses a prefab for each node of a graph. */
#pragma once

#include "content/graph/graph.h"
#include "dungeon/graph/outline.h"

typedef struct {
    mg_level *level;
    const mg_graph *graph;
    const mg_outline **outlines; /* For each node, as it was first turned. */
    const mg_outline **known;    /* For each prefab and transform, once it has been needed. */
} mg_room_cast;

/* Refuses a node that no prefab can serve. */
MG_MUST_USE mg_status mg_cast_rooms(mg_level *level, const mg_graph *graph, mg_room_cast *cast);

/* The node's prefab under another of its transforms, at random. NULL without memory. */
const mg_outline *mg_cast_turn(const mg_room_cast *cast, int32_t node);
