/* The left-right planarity test of de Fraysseix and Rosenstiehl, in linear time.
 *
 * A depth-first search makes each edge a tree edge or a back edge, which returns to an ancestor. In a drawing
 * a back edge passes to the left or to the right of the tree, and two whose spans interlace must take
 * different sides. A second search keeps such demands on a stack of conflict pairs, and fails if they
 * contradict each other. A third puts the edges round each node in order, by side and by how deep they nest.
 *
 * An edge is known by the half that points the way the first search went. */
#include "content/graph/planarity.h"

#include "base/numbers.h"

#include <string.h>

enum { NONE = MG_GRAPH_NONE, LEFT = 0, RIGHT = 1 };

/* Back edges that take one side, linked through `ref` from the highest return point to the lowest. */
typedef struct {
    int32_t low, high;
} interval;

typedef struct {
    interval sides[2];
} conflict_pair;

typedef struct {
    int32_t lowest, second_lowest; /* The heights that back edges return to, from it or from above it. */
    int32_t lowest_edge;
    int32_t nesting;
    int32_t ref; /* The edge that its side is relative to, or NONE. */
    bool seen, flipped;
} edge_state;

typedef struct {
    int32_t height, parent;
    int32_t leaving;    /* How many of its `halves` point away from it. They come first. */
    int32_t nearest[2]; /* The half-edges beside which the next back edge on each side arrives. */
} node_state;

typedef struct {
    const mg_graph *graph;
    const bool *kept; /* NULL for all. */
    int32_t *halves;
    node_state *nodes;
    edge_state *edges;
    conflict_pair *stack;
    int32_t depth;
    int32_t *previous;
    mg_embedding *embedding;
} tester;

static edge_state *state_of(const tester *t, int32_t half)
{
    return &t->edges[half / 2];
}

static int32_t *leaving(const tester *t, int32_t node)
{
    return t->halves + t->graph->first[node];
}

static bool is_tree_edge(const tester *t, int32_t half)
{
    return t->nodes[mg_head(t->graph, half)].parent == half;
}

static void sort_by_nesting(const tester *t, int32_t node)
{
    int32_t *halves = leaving(t, node);
    for (int32_t i = 1; i < t->nodes[node].leaving; i++) {
        int32_t half = halves[i];
        int32_t at = i;
        for (; at > 0 && state_of(t, halves[at - 1])->nesting > state_of(t, half)->nesting; at--)
            halves[at] = halves[at - 1];
        halves[at] = half;
    }
}

static void inherit_low_points(edge_state *parent, const edge_state *child)
{
    if (child->lowest < parent->lowest)
        parent->second_lowest = MG_MIN(parent->lowest, child->second_lowest);
    else
        parent->second_lowest = MG_MIN(parent->second_lowest,
                                       child->lowest > parent->lowest ? child->lowest : child->second_lowest);
    parent->lowest = MG_MIN(parent->lowest, child->lowest);
}

static void orient(tester *t, int32_t node)
{
    node_state *here = &t->nodes[node];
    int32_t *halves = leaving(t, node);
    for (int32_t i = 0; i < mg_degree(t->graph, node); i++) {
        const int32_t half = halves[i];
        edge_state *edge = state_of(t, half);
        if (edge->seen || (t->kept && !t->kept[half / 2]))
            continue;
        halves[here->leaving++] = half;
        *edge =
            (edge_state){.lowest = here->height, .second_lowest = here->height, .ref = NONE, .seen = true};
        node_state *there = &t->nodes[mg_head(t->graph, half)];
        if (there->height == NONE) {
            *there = (node_state){.height = here->height + 1, .parent = half};
            orient(t, mg_head(t->graph, half));
        } else {
            edge->lowest = there->height;
        }
        edge->nesting = 2 * edge->lowest + (edge->second_lowest < here->height);
        if (here->parent != NONE)
            inherit_low_points(state_of(t, here->parent), edge);
    }
    sort_by_nesting(t, node);
}

static bool conflicts(const tester *t, interval side, int32_t half)
{
    return side.high != NONE && state_of(t, side.high)->lowest > state_of(t, half)->lowest;
}

static void append(const tester *t, interval *upper, interval lower)
{
    if (lower.high == NONE)
        return;
    *(upper->high == NONE ? &upper->high : &state_of(t, upper->low)->ref) = lower.high;
    upper->low = lower.low;
}

/* The back edges from above `half`, which are on the stack from `bottom` up, must all take one side, and the
 * earlier ones that they interlace with the other. */
static bool add_constraints(tester *t, int32_t half, int32_t parent, int32_t bottom)
{
    conflict_pair merged = {{{NONE, NONE}, {NONE, NONE}}};
    while (t->depth > bottom) {
        const interval *sides = t->stack[--t->depth].sides;
        if (sides[LEFT].high != NONE && sides[RIGHT].high != NONE)
            return false;
        interval only = sides[sides[LEFT].high == NONE];
        if (state_of(t, only.low)->lowest > state_of(t, parent)->lowest)
            append(t, &merged.sides[RIGHT], only);
        else
            state_of(t, only.low)->ref = state_of(t, parent)->lowest_edge;
    }
    for (; t->depth > 0; t->depth--) {
        const interval *sides = t->stack[t->depth - 1].sides;
        bool left = conflicts(t, sides[LEFT], half);
        bool right = conflicts(t, sides[RIGHT], half);
        if (left && right)
            return false;
        if (!left && !right)
            break;
        append(t, &merged.sides[RIGHT], sides[left]);
        append(t, &merged.sides[LEFT], sides[right]);
    }
    if (merged.sides[LEFT].high != NONE || merged.sides[RIGHT].high != NONE)
        t->stack[t->depth++] = merged;
    return true;
}

static int32_t lowest_of(const tester *t, const conflict_pair *pair)
{
    int32_t lowest = INT32_MAX;
    for (int side = LEFT; side <= RIGHT; side++)
        if (pair->sides[side].low != NONE)
            lowest = MG_MIN(lowest, state_of(t, pair->sides[side].low)->lowest);
    return lowest;
}

/* Drops the back edges that return to the node, as the search backs up to it. */
static void trim_back_edges(tester *t, int32_t node)
{
    for (; t->depth > 0 && lowest_of(t, &t->stack[t->depth - 1]) == t->nodes[node].height; t->depth--)
        if (t->stack[t->depth - 1].sides[LEFT].low != NONE)
            state_of(t, t->stack[t->depth - 1].sides[LEFT].low)->flipped = true;
    for (int side = LEFT; t->depth > 0 && side <= RIGHT; side++) {
        interval *sides = t->stack[t->depth - 1].sides;
        while (sides[side].high != NONE && mg_head(t->graph, sides[side].high) == node)
            sides[side].high = state_of(t, sides[side].high)->ref;
        if (sides[side].high == NONE && sides[side].low != NONE) {
            state_of(t, sides[side].low)->ref = sides[!side].low;
            state_of(t, sides[side].low)->flipped = true;
            sides[side].low = NONE;
        }
    }
}

/* A tree edge takes the side of its highest back edge. */
static void back_up(tester *t, int32_t half)
{
    trim_back_edges(t, mg_tail(t->graph, half));
    if (state_of(t, half)->lowest >= t->nodes[mg_tail(t->graph, half)].height)
        return;
    const interval *sides = t->stack[t->depth - 1].sides;
    bool left = sides[RIGHT].high == NONE || conflicts(t, sides[LEFT], sides[RIGHT].high);
    state_of(t, half)->ref = sides[!left].high;
}

static bool test(tester *t, int32_t node)
{
    const node_state *here = &t->nodes[node];
    for (int32_t i = 0; i < here->leaving; i++) {
        const int32_t half = leaving(t, node)[i];
        const int32_t bottom = t->depth;
        if (!is_tree_edge(t, half)) {
            state_of(t, half)->lowest_edge = half;
            t->stack[t->depth++] = (conflict_pair){{{NONE, NONE}, {half, half}}};
        } else if (!test(t, mg_head(t->graph, half))) {
            return false;
        }
        if (state_of(t, half)->lowest >= here->height)
            continue;
        if (i == 0)
            state_of(t, here->parent)->lowest_edge = state_of(t, half)->lowest_edge;
        else if (!add_constraints(t, half, here->parent, bottom))
            return false;
    }
    if (here->parent != NONE)
        back_up(t, here->parent);
    return true;
}

static bool open_tester(tester *t, const mg_graph *graph, mg_arena *arena)
{
    *t = (tester){.graph = graph, .halves = MG_TAKE(arena, int32_t, 2 * graph->edge_count)};
    t->nodes = MG_TAKE(arena, node_state, graph->node_count);
    t->edges = MG_TAKE(arena, edge_state, graph->edge_count);
    t->stack = MG_TAKE(arena, conflict_pair, graph->edge_count);
    return t->halves && t->nodes && t->edges && t->stack;
}

static void reset(tester *t)
{
    memcpy(t->halves, t->graph->halves, 2 * sizeof *t->halves * t->graph->edge_count);
    memset(t->edges, 0, t->graph->edge_count * sizeof *t->edges);
    for (int32_t node = 0; node < t->graph->node_count; node++)
        t->nodes[node] = (node_state){.height = NONE, .parent = NONE};
}

static bool is_planar_from(tester *t, int32_t root)
{
    t->depth = t->nodes[root].height = 0;
    orient(t, root);
    return test(t, root);
}

static bool is_planar(tester *t)
{
    reset(t);
    for (int32_t node = 0; node < t->graph->node_count; node++)
        if (t->nodes[node].height == NONE && !is_planar_from(t, node))
            return false;
    return true;
}

mg_status mg_graph_find_crossing(const mg_graph *graph, mg_arena *arena, bool *kept)
{
    tester t;
    if (!open_tester(&t, graph, arena))
        return MG_NO_MEMORY;
    memset(kept, true, graph->edge_count);
    t.kept = kept;
    if (is_planar(&t))
        return MG_OK;
    /* Most edges are innocent, so they are dropped in runs that double while that works. */
    for (int32_t edge = 0, run = 1; edge < graph->edge_count;) {
        run = MG_MIN(run, graph->edge_count - edge);
        memset(kept + edge, false, run);
        bool needed = is_planar(&t);
        memset(kept + edge, needed, run);
        edge += needed && run > 1 ? 0 : run;
        run = needed ? 1 : 2 * run;
    }
    return MG_IMPOSSIBLE;
}

static bool is_left(const tester *t, int32_t half)
{
    edge_state *edge = state_of(t, half);
    if (edge->ref != NONE)
        edge->flipped ^= is_left(t, edge->ref);
    edge->ref = NONE;
    return edge->flipped;
}

static void insert_after(const tester *t, int32_t before, int32_t half)
{
    int32_t *next = t->embedding->next;
    next[half] = next[before];
    t->previous[half] = before;
    t->previous[next[half]] = half;
    next[before] = half;
}

static void order_leaving_edges(const tester *t, int32_t node)
{
    const node_state *here = &t->nodes[node];
    const int32_t *halves = leaving(t, node);
    for (int32_t i = 0; i < here->leaving; i++)
        state_of(t, halves[i])->nesting *= is_left(t, halves[i]) ? -1 : 1;
    sort_by_nesting(t, node);
    int32_t last = here->parent == NONE ? halves[0] : here->parent ^ 1;
    t->embedding->next[last] = t->previous[last] = last;
    for (int32_t i = here->parent == NONE; i < here->leaving; last = halves[i++])
        insert_after(t, last, halves[i]);
}

static void embed(const tester *t, int32_t node)
{
    node_state *here = &t->nodes[node];
    mg_embedding *embedding = t->embedding;
    order_leaving_edges(t, node);
    for (int32_t i = 0; i < here->leaving; i++) {
        const int32_t half = leaving(t, node)[i];
        bool begins_block = state_of(t, half)->lowest >= here->height;
        embedding->blocks[half / 2] =
            begins_block ? embedding->block_count++ : embedding->blocks[here->parent / 2];
        int32_t *nearest = t->nodes[mg_head(t->graph, half)].nearest;
        if (is_tree_edge(t, half)) {
            here->nearest[LEFT] = here->nearest[RIGHT] = half;
            embed(t, mg_head(t->graph, half));
        } else if (is_left(t, half)) {
            insert_after(t, t->previous[nearest[LEFT]], half ^ 1);
            nearest[LEFT] = half ^ 1;
        } else {
            insert_after(t, nearest[RIGHT], half ^ 1);
        }
    }
}

static void shuffle_edges(const tester *t, mg_rng *rng)
{
    for (int32_t node = 0; node < t->graph->node_count; node++) {
        int32_t *halves = leaving(t, node);
        for (int32_t i = mg_degree(t->graph, node) - 1; i > 0; i--) {
            int32_t other = mg_rng_below(rng, i + 1);
            int32_t half = halves[other];
            halves[other] = halves[i];
            halves[i] = half;
        }
    }
}

mg_status mg_graph_embed(const mg_graph *graph, mg_rng *rng, mg_arena *arena, mg_embedding *embedding)
{
    *embedding = (mg_embedding){.next = MG_TAKE(arena, int32_t, 2 * graph->edge_count)};
    embedding->blocks = MG_TAKE(arena, int32_t, graph->edge_count);
    const mg_arena_mark scratch = mg_arena_here(arena);
    tester t;
    if (!embedding->next || !embedding->blocks || !open_tester(&t, graph, arena))
        return MG_NO_MEMORY;
    t.embedding = embedding;
    t.previous = MG_TAKE(arena, int32_t, 2 * graph->edge_count);
    if (!t.previous)
        return MG_NO_MEMORY;
    reset(&t);
    shuffle_edges(&t, rng);
    const int32_t root = mg_rng_below(rng, graph->node_count);
    const bool planar = is_planar_from(&t, root);
    if (planar && graph->edge_count > 0)
        embed(&t, root);
    mg_arena_rewind(arena, scratch);
    return planar ? MG_OK : MG_IMPOSSIBLE;
}

/* One more node, joined to all the others, can stand only in a face that they are all on. */
mg_status mg_graph_embed_outerplanar(const mg_graph *graph, mg_rng *rng, mg_arena *arena,
                                     const mg_embedding *embedding)
{
    const mg_arena_mark scratch = mg_arena_here(arena);
    mg_graph coned = {.node_count = graph->node_count + 1, .edge_count = graph->edge_count};
    coned.edges = MG_TAKE(arena, mg_graph_edge, graph->edge_count + graph->node_count);
    if (!coned.edges)
        return MG_NO_MEMORY;
    memcpy(coned.edges, graph->edges, graph->edge_count * sizeof *coned.edges);
    for (int32_t node = 0; node < graph->node_count; node++)
        coned.edges[coned.edge_count++] = (mg_graph_edge){.ends = {node, graph->node_count}};
    mg_embedding whole;
    const mg_status status =
        mg_graph_index(&coned, arena) ? mg_graph_embed(&coned, rng, arena, &whole) : MG_NO_MEMORY;
    for (int32_t half = 0; status == MG_OK && half < 2 * graph->edge_count; half++) {
        const int32_t next = whole.next[half];
        embedding->next[half] = next < 2 * graph->edge_count ? next : whole.next[next];
    }
    mg_arena_rewind(arena, scratch);
    return status;
}
