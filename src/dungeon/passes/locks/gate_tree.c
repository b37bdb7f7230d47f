/* The spanning tree of areas that locks are chosen from. It is grown by Prim's algorithm, with a queue for
 * each cost, always through the widest gate on offer. A gate that is left out closes a loop, so it would let
 * a player round a lock on any branch of that loop: each branch is given the cost of walling up all such
 * gates. */
#include "dungeon/passes/locks/gates.h"

#include <string.h>

enum { NONE = -1 };

/* Way 2 * g + side leads through gate g to its area on that side. Each is first in its own area's list, and
 * then in a queue. */
typedef struct {
    const mg_gate_graph *graph;
    int32_t *first_way, *next_way;
    int32_t heads[MG_MAX_GATE_COST + 1], tails[MG_MAX_GATE_COST + 1];
    uint32_t waiting; /* A bit for each queue that is not empty. */
} frontier;

/* For finding common ancestors in logarithmic time: `jump` skips 2^k - 1 generations. */
typedef struct {
    int32_t depth, jump;
} lineage;

static int32_t area_ahead(const frontier *f, int32_t way)
{
    return f->graph->gates[way / 2].areas[way % 2];
}

static void queue_ways(frontier *f, const mg_gate_tree *tree, int32_t area)
{
    for (int32_t way = f->first_way[area], next = 0; way != NONE; way = next) {
        next = f->next_way[way];
        if (tree->branch_of[area_ahead(f, way)] != NONE)
            continue;
        int32_t cost = f->graph->gates[way / 2].cost;
        *(f->waiting >> cost & 1 ? &f->next_way[f->tails[cost]] : &f->heads[cost]) = way;
        f->tails[cost] = way;
        f->waiting |= 1U << cost;
    }
}

static int32_t take_widest(frontier *f)
{
    int cost = mg_highest_bit(f->waiting);
    int32_t way = f->heads[cost];
    f->heads[cost] = f->next_way[way];
    if (way == f->tails[cost])
        f->waiting &= ~(1U << cost);
    return way;
}

static void grow(frontier *f, mg_gate_tree *tree, int32_t area, int32_t parent, int32_t gate)
{
    tree->branch_of[area] = tree->count;
    tree->branches[tree->count++] =
        (mg_branch){.parent = parent,
                    .gate = gate,
                    .vacancies = f->graph->vacancies[area],
                    .gate_cost = gate == NONE ? 0 : (uint8_t)f->graph->gates[gate].cost};
    queue_ways(f, tree, area);
}

static void trace_lineage(const mg_gate_tree *tree, lineage *lines)
{
    lines[0] = (lineage){0, 0};
    for (int32_t i = 1; i < tree->count; i++) {
        lineage parent = lines[tree->branches[i].parent];
        lineage above = lines[parent.jump];
        bool doubles = parent.depth - above.depth == above.depth - lines[above.jump].depth;
        lines[i] = (lineage){parent.depth + 1, doubles ? above.jump : tree->branches[i].parent};
    }
}

static int32_t common_ancestor(const mg_branch *branches, const lineage *lines, int32_t a, int32_t b)
{
    if (lines[a].depth < lines[b].depth)
        return common_ancestor(branches, lines, b, a);
    while (lines[a].depth > lines[b].depth)
        a = lines[lines[a].jump].depth >= lines[b].depth ? lines[a].jump : branches[a].parent;
    while (a != b) {
        bool jump = lines[a].jump != lines[b].jump;
        a = jump ? lines[a].jump : branches[a].parent;
        b = jump ? lines[b].jump : branches[b].parent;
    }
    return a;
}

/* A gate outside the tree, or a pinch, bypasses each branch between its two areas and their common ancestor.
 */
static void price_bypasses(const mg_gate_graph *graph, const mg_gate_tree *tree, const lineage *lines)
{
    mg_branch *branches = tree->branches;
    for (int32_t i = 0; i < graph->gate_count; i++) {
        const mg_gate *gate = &graph->gates[i];
        int32_t a = tree->branch_of[gate->areas[0]];
        int32_t b = tree->branch_of[gate->areas[1]];
        if (branches[a].gate == i || branches[b].gate == i)
            continue;
        branches[a].bypass_cost += gate->cost + 1;
        branches[b].bypass_cost += gate->cost + 1;
        branches[common_ancestor(branches, lines, a, b)].bypass_cost -= 2 * (gate->cost + 1);
    }
    for (size_t i = 0; i < graph->pinch_count; i++) {
        int32_t a = tree->branch_of[graph->areas[graph->pinches[i].cells[0]]];
        int32_t b = tree->branch_of[graph->areas[graph->pinches[i].cells[1]]];
        branches[a].pinches++;
        branches[b].pinches++;
        branches[common_ancestor(branches, lines, a, b)].pinches -= 2;
    }
    for (int32_t i = tree->count - 1; i > 0; i--) {
        branches[branches[i].parent].bypass_cost += branches[i].bypass_cost;
        branches[branches[i].parent].pinches += branches[i].pinches;
    }
}

mg_status mg_span_gates(const mg_level *level, const mg_gate_graph *graph, mg_gate_tree *tree)
{
    frontier f = {.graph = graph, .first_way = MG_TAKE(level->arena, int32_t, graph->area_count)};
    f.next_way = MG_TAKE(level->arena, int32_t, 2 * graph->gate_count);
    *tree = (mg_gate_tree){.branches = MG_TAKE(level->arena, mg_branch, graph->area_count)};
    tree->branch_of = MG_TAKE(level->arena, int32_t, graph->area_count);
    lineage *lines = MG_TAKE(level->arena, lineage, graph->area_count);
    if (!f.first_way || !f.next_way || !tree->branches || !tree->branch_of || !lines)
        return mg_no_memory(level->error);
    memset(f.first_way, NONE, graph->area_count * sizeof *f.first_way);
    memset(tree->branch_of, NONE, graph->area_count * sizeof *tree->branch_of);
    for (int32_t way = 0; way < 2 * graph->gate_count; way++) {
        int32_t behind = area_ahead(&f, way ^ 1);
        f.next_way[way] = f.first_way[behind];
        f.first_way[behind] = way;
    }

    grow(&f, tree, graph->areas[mg_cell_of(level, level->start)], NONE, NONE);
    while (f.waiting) {
        int32_t way = take_widest(&f);
        if (tree->branch_of[area_ahead(&f, way)] == NONE)
            grow(&f, tree, area_ahead(&f, way), tree->branch_of[area_ahead(&f, way ^ 1)], way / 2);
    }
    if (tree->count < graph->area_count)
        return mg_fail(level->error, MG_IMPOSSIBLE,
                       "locks: some of the level cannot be reached from its start");
    trace_lineage(tree, lines);
    price_bypasses(graph, tree, lines);
    int32_t exit = tree->branch_of[graph->areas[mg_cell_of(level, level->exit)]];
    for (int32_t i = exit; i != NONE; i = tree->branches[i].parent)
        tree->branches[i].leads_to_exit = true;
    return MG_OK;
}
