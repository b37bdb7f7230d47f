/* The level as a graph. A gate is a straight line of cells from wall to wall, which could be walled up or
 * narrowed to a door; a doorway is a gate of one cell. The areas are what the gates leave. */
#pragma once

#include "dungeon/grid/regions.h"

enum { MG_MAX_GATE_COST = 31 };

typedef struct {
    mg_cell first, door; /* `door` is the first cell to keep if it is locked. */
    int32_t length, step;
    int32_t areas[2];
    int32_t cost; /* Of building it: 0 for a door that is there already. */
} mg_gate;

/* The part that a cell plays in the graph. */
enum {
    MG_PART_OPEN = 1,
    MG_PART_AREA = 2, /* Open and in no gate. */
    MG_PART_ROOM = 4,
    MG_PART_BUILDABLE = 8,
};

/* Two walkable cells that a diagonal step joins and no other short way does. No wall can be built between
 * them, so they must end in the same zone. */
typedef struct {
    mg_cell cells[2];
} mg_pinch;

typedef struct {
    mg_gate *gates; /* Each has just one area along each of its sides. */
    int32_t gate_count;
    uint8_t *parts;
    int32_t *areas;     /* For each cell with MG_PART_AREA. */
    int32_t *vacancies; /* For each area, its cells that could hold a key. */
    int32_t area_count;
    mg_pinch *pinches; /* Their cells lie in areas. */
    size_t pinch_count;
} mg_gate_graph;

/* Lists the graph's pinches, and takes MG_PART_BUILDABLE from their cells. */
MG_MUST_USE mg_status mg_find_pinches(const mg_level *level, mg_gate_graph *graph);

/* Doors and narrow necks are gates whichever way they lie; longer gates run along `step`. Without
 * `may_build`, only doorways are, and with wide corridors only doorways of that width. */
MG_MUST_USE mg_status mg_find_gates(const mg_level *level, int32_t step, bool may_build,
                                    mg_gate_graph *graph);

/* An area in a spanning tree. The start's is first, and each comes after its parent. */
typedef struct {
    int32_t parent, gate;
    int32_t vacancies;
    int32_t bypass_cost; /* Of walling up every other gate out of this branch; 0 if there is none. */
    int32_t pinches;     /* That lead out of this branch. It can be locked only if there is none. */
    uint8_t gate_cost;
    bool leads_to_exit;
} mg_branch;

/* The tree keeps the widest gates, so that those it leaves out are cheap to close. `branch_of` maps areas to
 * indices in `branches`. */
typedef struct {
    mg_branch *branches;
    int32_t *branch_of;
    int32_t count;
} mg_gate_tree;

MG_MUST_USE mg_status mg_span_gates(const mg_level *level, const mg_gate_graph *graph, mg_gate_tree *tree);
