/* Weighted A*, on two levels. The graph's nodes are cheap to look at and far apart; cells are dear, since the
 * map must be made. A walk from the start enters the graph at each way that it steps on, and every node that
 * is settled may start a walk of its own:
 *
 *     start . . . o=======o=======o . . . . o=======o . . goal
 *            walk   roads and trails   a gap            walk
 *
 * Near the two ends, cells are taken in the same order as nodes, which gives nearly the cheapest route.
 * Elsewhere a walk waits until the roads have proved much longer than the straight line, and then heads
 * greedily for the goal. So most routes make only the chunks at their ends. */
#include "world/query/routing/search.h"

#include "base/heap.h"
#include "world/features/ways/path.h"
#include "world/query/routing/chart.h"

enum {
    /* A priority is UNIT times the cost so far, plus a weight times the steps that are left at least. */
    UNIT = 8,
    WEIGHT = 9,
    /* Roads wind, which adds few steps to a diagonal trip and many to one along an axis. A long trip must
     * allow for that, or it would look at a whole continent: so much more for each step that is not diagonal,
     * by the trip's length. */
    MOST_HASTE = 5,
    STEPS_A_HASTE = 2500,
    GREEDY_WEIGHT = 26,
    LEEWAY = 8,      /* Steps by which a greedy walk may fall behind the nearest, off the skeleton. */
    RELUCTANCE = 12, /* What a walk waits, for each step that is left, */
    MOST_RELUCTANCE = 800 * UNIT,
    /* and for the work that walks have done already, so that the roads are given as much. */
    CELLS_A_RELUCTANCE = 16,
    CHUNK_RELUCTANCE = 50 * UNIT,

    SHORT_TRIP = 200, /* Steps within which every cell is near an end. */
    NEAR_GOAL = 64,
    NEAR_START = 160,        /* The cost up to which a cell is, until a way is found. */
    CHUNKS_BEFORE_CHART = 6, /* Then it asks whether the sea is in the way, */
    WAYS_BEFORE_CHART = 300,
    CHUNKS_BEFORE_DOUBT = 12, /* and then whether the goal is shut in. */
    WAYS_BEFORE_DOUBT = 5000,
    ENCLOSURE_RADIUS = 720,
    MOST_CELLS =
        1500000, /* Only a pack that bars cells all over comes to this before its chunks are spent. */

    /* A cell's marks: how the walk came there, which is 1 + its direction or one of these, and a flag. */
    BY_NODE = 5,
    AT_START = 6,
    CAME_MASK = 7,
    FLOODED = 8,

    CAME_BITS = 3,
    PLACE_SHIFT = CAME_BITS,
    ASIDE_SHIFT = PLACE_SHIFT + 2 * MG_AREA_BITS,
    PRIORITY_SHIFT = ASIDE_SHIFT + 1,
};

static const mg_point directions[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

typedef struct {
    const mg_search_area *area;
    mg_grid *grid;
    mg_road_graph *graph; /* NULL in a direct search. */
    mg_heap nodes, near_cells, far_cells;
    int32_t haste, near_start;
    int32_t least_left; /* The steps from the goal of the nearest cell that a greedy walk has reached. */
    int32_t cell_count, most_chunks;
    bool met_rim, charted, doubted, spent;
} search;

/* What a queue holds. `aside` breaks ties in favour of the step that points more nearly at the goal. */
typedef struct {
    int32_t total;
    mg_point at;
    int came;
    bool aside;
} entry;

static int32_t steps_left(const search *s, mg_point at)
{
    return mg_cells_apart(at, s->area->goal);
}

static int32_t guess_for(const search *s, const mg_heap *queue, mg_point at)
{
    int32_t dx = abs(at.x - s->area->goal.x);
    int32_t dy = abs(at.y - s->area->goal.y);
    return queue == &s->far_cells ? GREEDY_WEIGHT * (dx + dy) : WEIGHT * (dx + dy) + s->haste * abs(dx - dy);
}

MG_INLINE bool push(search *s, mg_heap *queue, entry e)
{
    uint64_t priority = (uint64_t)(UNIT * e.total + guess_for(s, queue, e.at));
    uint64_t place = (uint64_t)e.at.y << MG_AREA_BITS | (uint64_t)e.at.x;
    return mg_heap_push(queue, s->area->kept,
                        priority << PRIORITY_SHIFT | (uint64_t)e.aside << ASIDE_SHIFT | place << PLACE_SHIFT |
                            (uint64_t)e.came);
}

static entry first_of(const search *s, const mg_heap *queue)
{
    enum { MASK = (1 << MG_AREA_BITS) - 1 };
    uint64_t word = queue->items[0];
    mg_point at = {(int32_t)(word >> PLACE_SHIFT & MASK),
                   (int32_t)(word >> (PLACE_SHIFT + MG_AREA_BITS) & MASK)};
    return (entry){((int32_t)(word >> PRIORITY_SHIFT) - guess_for(s, queue, at)) / UNIT, at,
                   (int)(word & CAME_MASK), false};
}

static bool is_near(const search *s, entry e)
{
    return e.total <= s->near_start || steps_left(s, e.at) <= NEAR_GOAL;
}

static bool reach_node(search *s, mg_graph_node *node, const mg_route_edge *edge, int32_t total)
{
    s->met_rim |= !mg_area_holds(s->area, node->at);
    if (node->settled || (node->reached && node->total <= total) || !mg_area_holds(s->area, node->at))
        return true;
    node->reached = true;
    node->total = total;
    node->came_by = edge;
    return push(s, &s->nodes, (entry){total, node->at, 0, false});
}

static mg_point gate_at(const mg_graph_way *way, mg_point end)
{
    return mg_same_cell(end, way->ends[0])   ? way->gates[0]
           : mg_same_cell(end, way->ends[1]) ? way->gates[1]
                                             : end;
}

/* A route that leaves a city by the street that it came in on need not go to the centre. */
static int32_t steps_saved(const mg_route_edge *in, const mg_route_edge *out)
{
    if (!in || in->way == out->way)
        return 0;
    mg_point gate = gate_at(in->way, in->to->at);
    int32_t street = MG_MIN(mg_cells_apart(gate, in->to->at), MG_MIN(in->length, out->length));
    return mg_same_cell(gate, gate_at(out->way, in->to->at)) ? 2 * street : 0;
}

static bool reach_new_nodes(search *s)
{
    while (s->graph->new_count > 0) {
        const mg_graph_node *node = s->graph->new_nodes[--s->graph->new_count];
        for (const mg_route_edge *back = node->edges; back; back = back->next)
            if (back->to->settled &&
                !reach_node(s, back->from, back->reverse, back->to->total + back->length))
                return false;
    }
    return true;
}

static bool settle_node(search *s, mg_graph_node *node)
{
    if (node->settled)
        return true;
    node->settled = true;
    entry walk = {node->total, node->at, BY_NODE, false};
    if (!mg_graph_complete(s->graph, node) || !reach_new_nodes(s) ||
        (node->came_by && !push(s, is_near(s, walk) ? &s->near_cells : &s->far_cells, walk)))
        return false;
    for (const mg_route_edge *edge = node->edges; edge; edge = edge->next)
        if (!reach_node(s, edge->to, edge,
                        MG_MAX(node->total + edge->length - steps_saved(node->came_by, edge), 0)))
            return false;
    return true;
}

static bool has_been_entered(const search *s, const mg_graph_way *way)
{
    for (const mg_way_stop *stop = way->stops; stop; stop = stop->next) {
        const mg_graph_node *node = mg_graph_node_at(s->graph, stop->at);
        if (node->reached && !node->came_by)
            return true;
    }
    return false;
}

static bool enter_ways(search *s, entry e)
{
    mg_grid_chunk *chunk = mg_grid_chunk_at(s->grid, e.at);
    if (!chunk->has_ways && !mg_graph_learn_cells(s->graph, chunk->ground))
        return false;
    chunk->has_ways = true;
    for (const mg_way_stop *stop = mg_graph_stops_at(s->graph, e.at); stop; stop = stop->next) {
        if (steps_left(s, s->area->start) > SHORT_TRIP)
            s->near_start = MG_MIN(s->near_start, 2 * e.total);
        if (has_been_entered(s, stop->way))
            continue;
        mg_graph_node *node = mg_graph_add_stop(s->graph, *stop);
        if (!node || !reach_node(s, node, NULL, e.total))
            return false;
    }
    return true;
}

static bool step_from(search *s, entry e, int direction)
{
    mg_point step = directions[direction];
    mg_point left = {s->area->goal.x - e.at.x, s->area->goal.y - e.at.y};
    entry next = {e.total,
                  {e.at.x + step.x, e.at.y + step.y},
                  1 + direction,
                  (step.x != 0) != (abs(left.x) > abs(left.y))};
    if (!mg_area_holds(s->area, next.at))
        return s->met_rim = true;
    mg_grid_cell *cell = mg_grid_at(s->grid, next.at);
    if (!cell || cell->marks & CAME_MASK || s->grid->costs[cell->terrain] == MG_COST_BARRED)
        return cell;
    next.total += MG_MAX(s->grid->costs[cell->terrain], s->graph ? MG_COST_WAY : MG_COST_OPEN);
    if (is_near(s, next))
        return push(s, &s->near_cells, next);
    /* Off the skeleton it goes only to come nearer than any has, or it would fill every bay that it enters.
     */
    int32_t steps = steps_left(s, next.at);
    if (!(cell->marks & MG_ON_SKELETON) && steps > s->least_left + LEEWAY)
        return true;
    s->least_left = MG_MIN(s->least_left, steps);
    /* A greedy walk keeps the first way to a cell, which spares its queue the others. */
    cell->marks |= (uint8_t)next.came;
    next.came = 0;
    return push(s, &s->far_cells, next);
}

static mg_search_outcome settle_cell(search *s, entry e)
{
    mg_grid_cell *cell = mg_grid_at(s->grid, e.at);
    if (!cell)
        return MG_SEARCH_NO_MEMORY;
    if (e.came && cell->marks & CAME_MASK)
        return MG_SEARCH_ON;
    cell->marks |= (uint8_t)e.came;
    s->cell_count++;
    if (mg_same_cell(e.at, s->area->goal))
        return MG_SEARCH_FOUND;
    if (s->graph && e.came != BY_NODE && s->grid->costs[cell->terrain] == MG_COST_WAY && !enter_ways(s, e))
        return MG_SEARCH_NO_MEMORY;
    for (int direction = 0; direction < (int)MG_COUNT(directions); direction++)
        if (!step_from(s, e, direction))
            return MG_SEARCH_NO_MEMORY;
    return MG_SEARCH_ON;
}

/* Floods the land round the goal, depth first, until it gets far away or to where the search has been. */
static mg_search_outcome flood_from_goal(search *s)
{
    mg_point *stack = NULL;
    size_t count = 0;
    size_t capacity = 0;
    for (mg_point at = s->area->goal;; at = stack[--count]) {
        for (size_t i = 0; i < MG_COUNT(directions); i++) {
            mg_point next = {at.x + directions[i].x, at.y + directions[i].y};
            if (!mg_area_holds(s->area, next) || steps_left(s, next) > ENCLOSURE_RADIUS)
                return MG_SEARCH_ON;
            mg_grid_cell *cell = mg_grid_at(s->grid, next);
            if (!cell || !(stack = mg_arena_grow(s->area->kept, stack, count, &capacity, sizeof *stack)))
                return MG_SEARCH_NO_MEMORY;
            if (cell->marks & CAME_MASK)
                return MG_SEARCH_ON;
            if (!(cell->marks & FLOODED) && s->grid->costs[cell->terrain] != MG_COST_BARRED)
                stack[count++] = next;
            cell->marks |= FLOODED;
        }
        if (count == 0)
            return MG_SEARCH_GOAL_ENCLOSED;
    }
}

static mg_search_outcome check_work(search *s)
{
    size_t ways = s->graph ? s->graph->ways.count : 0;
    if (!s->charted && (s->grid->chunk_count > CHUNKS_BEFORE_CHART || ways > WAYS_BEFORE_CHART)) {
        s->charted = true;
        return mg_consult_chart(s->area);
    }
    if (!s->doubted && (s->grid->chunk_count > CHUNKS_BEFORE_DOUBT || ways > WAYS_BEFORE_DOUBT)) {
        s->doubted = true;
        return flood_from_goal(s);
    }
    /* The roads cost far less to follow, so the search goes on with those alone. */
    if (s->grid->chunk_count > s->most_chunks || s->cell_count > MOST_CELLS) {
        s->far_cells.count = 0;
        s->spent = true;
    }
    return ways > MG_SEARCH_MAX_WAYS || (s->graph && s->graph->blocks.count > MG_SEARCH_MAX_BLOCKS)
               ? MG_SEARCH_GAVE_UP
               : MG_SEARCH_ON;
}

MG_INLINE int64_t urgency_of(const search *s, const mg_heap *queue)
{
    if (queue->count == 0)
        return INT64_MAX;
    if (queue != &s->far_cells)
        return (int64_t)(queue->items[0] >> PRIORITY_SHIFT);
    entry e = first_of(s, queue);
    int32_t left = steps_left(s, e.at);
    int32_t work = s->cell_count / CELLS_A_RELUCTANCE + s->grid->chunk_count * CHUNK_RELUCTANCE;
    return UNIT * e.total + guess_for(s, &s->nodes, e.at) + MG_MIN(RELUCTANCE * left, MOST_RELUCTANCE) + work;
}

static mg_search_outcome advance(search *s)
{
    int64_t nodes = urgency_of(s, &s->nodes);
    int64_t near = urgency_of(s, &s->near_cells);
    mg_heap *queue = nodes <= near ? &s->nodes : &s->near_cells;
    queue = urgency_of(s, &s->far_cells) < MG_MIN(nodes, near) ? &s->far_cells : queue;
    if (queue->count == 0)
        return s->spent ? MG_SEARCH_GAVE_UP : s->met_rim ? MG_SEARCH_NOT_IN_AREA : MG_SEARCH_START_ENCLOSED;
    entry e = first_of(s, queue);
    mg_heap_pop(queue);
    if (queue != &s->nodes)
        return settle_cell(s, e);
    return settle_node(s, mg_graph_node_at(s->graph, e.at)) ? MG_SEARCH_ON : MG_SEARCH_NO_MEMORY;
}

static bool add_leg(const search *s, mg_legs *legs, mg_leg leg)
{
    legs->items = mg_arena_grow(s->area->kept, legs->items, legs->count, &legs->capacity, sizeof leg);
    if (legs->items)
        legs->items[legs->count++] = leg;
    return legs->items;
}

static bool retrace(const search *s, mg_legs *legs)
{
    mg_point at = s->area->goal;
    for (int came; (came = mg_grid_at(s->grid, at)->marks & CAME_MASK) != AT_START;) {
        if (came != BY_NODE) {
            if (!add_leg(s, legs, (mg_leg){at, NULL}))
                return false;
            at = (mg_point){at.x - directions[came - 1].x, at.y - directions[came - 1].y};
            continue;
        }
        for (const mg_route_edge *edge = mg_graph_node_at(s->graph, at)->came_by; edge;
             edge = edge->from->came_by) {
            if (!add_leg(s, legs, (mg_leg){at, edge->way}))
                return false;
            at = edge->from->at;
        }
    }
    for (size_t i = 0; i < legs->count / 2; i++) {
        mg_leg leg = legs->items[i];
        legs->items[i] = legs->items[legs->count - 1 - i];
        legs->items[legs->count - 1 - i] = leg;
    }
    return true;
}

mg_search_outcome mg_search_route(mg_grid *grid, mg_road_graph *graph, bool direct, mg_legs *legs)
{
    const mg_search_area *area = grid->area;
    int32_t steps = mg_cells_apart(area->start, area->goal);
    search s = {.area = area,
                .grid = grid,
                .graph = direct ? NULL : graph,
                .least_left = steps,
                .most_chunks = mg_most_chunks(steps),
                .haste = MG_MIN(steps / STEPS_A_HASTE, MOST_HASTE),
                .near_start = steps <= SHORT_TRIP ? MG_COST_ROUGH * SHORT_TRIP : NEAR_START};
    *legs = (mg_legs){0};
    if ((!direct && !mg_graph_add_stops_near(graph, area->goal, NEAR_GOAL)) ||
        !push(&s, &s.near_cells, (entry){0, area->start, AT_START, false}))
        return MG_SEARCH_NO_MEMORY;
    mg_search_outcome outcome = MG_SEARCH_ON;
    while (outcome == MG_SEARCH_ON)
        if ((outcome = advance(&s)) == MG_SEARCH_ON)
            outcome = check_work(&s);
    return outcome != MG_SEARCH_FOUND || retrace(&s, legs) ? outcome : MG_SEARCH_NO_MEMORY;
}
