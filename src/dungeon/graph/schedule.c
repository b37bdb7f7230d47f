/* A drawing of a block parts the plane into faces, one of which is made the outside. The others are
 * drawn one at a time, each meeting those before it along a single path: a shelling. Whatever hangs from a
 * node goes outside if the node is on the outer face. Otherwise it goes in the node's longest face, and is
 * drawn before that face is closed. */
#include "dungeon/graph/schedule.h"

#include "base/numbers.h"
#include "content/graph/planarity.h"

#include <assert.h>
#include <string.h>

enum { NONE = MG_GRAPH_NONE, EMBEDDINGS_TRIED = 8 };

typedef struct {
    int32_t half; /* Any that has it on its left. */
    int32_t length, block;
    int32_t nodes_drawn, edges_drawn;
    int32_t age; /* The step at which it was first touched. */
} face;

typedef struct {
    mg_embedding embedding;
    int32_t *next;    /* Clockwise round the tail, within the half-edge's block. */
    int32_t *face_of; /* For each half-edge. */
    face *faces;
    int32_t face_count;
    int32_t outer;   /* The outside of the first block to be drawn, or NONE if there is no cycle. */
    int32_t outside; /* The nodes that are on that face, or hang from it. */
} drawing;

typedef struct {
    const mg_graph *graph;
    mg_rng *rng;
    mg_schedule *schedule;
    drawing d;
    bool depth_first;
    int32_t step_count;
    bool *placed, *grown; /* For each node. */
    bool *drawn;          /* For each edge. */
    int32_t *hosts;       /* For each node, the half-edge before which go those that hang from it. */
    int32_t *queue;       /* Nodes whose blocks are still to come. */
    int32_t queued;
} planner;

static int32_t onward(const drawing *d, int32_t half)
{
    return d->next[half ^ 1];
}

static int32_t block_of(const drawing *d, int32_t half)
{
    return d->embedding.blocks[half / 2];
}

static void trace_faces(drawing *d, int32_t half_count)
{
    for (int32_t half = 0; half < half_count; half++) {
        d->face_of[half] = NONE;
        d->next[half] = d->embedding.next[half];
        while (block_of(d, d->next[half]) != block_of(d, half))
            d->next[half] = d->embedding.next[d->next[half]];
    }
    for (int32_t first = 0; first < half_count; first++) {
        if (d->face_of[first] != NONE)
            continue;
        face *f = &d->faces[d->face_count];
        *f = (face){.half = first, .block = block_of(d, first)};
        for (int32_t half = first; d->face_of[half] == NONE; half = onward(d, half), f->length++)
            d->face_of[half] = d->face_count;
        if (onward(d, first) != (first ^ 1) && (d->outer == NONE || f->length > d->faces[d->outer].length))
            d->outer = d->face_count;
        d->face_count++;
    }
}

/* How many nodes hang from that one outside the block, itself included. */
static int32_t weigh(const mg_graph *graph, const drawing *d, int32_t node, int32_t block, int32_t *weights)
{
    if (weights[node] > 0)
        return 0;
    weights[node] = 1;
    for (int32_t at = graph->first[node]; at < graph->first[node + 1]; at++)
        if (block_of(d, graph->halves[at]) != block)
            weights[node] += weigh(graph, d, mg_head(graph, graph->halves[at]), block, weights);
    return weights[node];
}

/* The more nodes are on the outside, the fewer a corridor has to go round. */
static void choose_outside(const mg_graph *graph, drawing *d, int32_t *weights)
{
    const int32_t block = d->faces[d->outer].block;
    for (const face *f = d->faces; f < d->faces + d->face_count; f++) {
        int32_t outside = 0;
        for (int32_t half = f->half, left = f->length; f->block == block && left > 0;
             half = onward(d, half), left--) {
            weigh(graph, d, mg_tail(graph, half), block, weights);
            outside += 1 + weights[mg_tail(graph, half)];
        }
        d->outer = outside > d->outside ? (int32_t)(f - d->faces) : d->outer;
        d->outside = MG_MAX(d->outside, outside);
    }
}

static mg_status draw_faces(mg_level *level, const mg_graph *graph, mg_embedding embedding, drawing *d)
{
    const int32_t half_count = 2 * graph->edge_count;
    *d = (drawing){.embedding = embedding, .next = MG_TAKE(level->arena, int32_t, half_count), .outer = NONE};
    d->face_of = MG_TAKE(level->arena, int32_t, half_count);
    d->faces = MG_TAKE(level->arena, face, half_count);
    int32_t *weights = MG_ZEROED(level->arena, int32_t, graph->node_count);
    if (!d->next || !d->face_of || !d->faces || !weights)
        return mg_no_memory(level->error);
    trace_faces(d, half_count);
    if (d->outer != NONE)
        choose_outside(graph, d, weights);
    return MG_OK;
}

/* One with every node on the outside, or else the best of a few. */
static mg_status choose_drawing(mg_level *level, const mg_graph *graph, drawing *best)
{
    const int32_t cycles = graph->edge_count - graph->node_count + 1;
    mg_status outerplanar = MG_IMPOSSIBLE;
    for (int32_t i = 0; i < MG_CLAMP(cycles, 1, EMBEDDINGS_TRIED) && outerplanar != MG_OK; i++) {
        mg_embedding embedding;
        if (mg_graph_embed(graph, &level->rng, level->arena, &embedding) != MG_OK)
            return mg_no_memory(level->error);
        if (i == 0 && cycles > 1)
            outerplanar = mg_graph_embed_outerplanar(graph, &level->rng, level->arena, &embedding);
        if (outerplanar == MG_NO_MEMORY)
            return mg_no_memory(level->error);
        drawing other;
        MG_TRY(draw_faces(level, graph, embedding, &other));
        if (i == 0 || other.outside > best->outside)
            *best = other;
    }
    return MG_OK;
}

/* The half-edge at the node that has the block's longest face before it, or `preferred` if any has. */
static int32_t widest_corner(const planner *p, int32_t node, int32_t block, int32_t preferred)
{
    int32_t best = NONE;
    for (int32_t at = p->graph->first[node]; at < p->graph->first[node + 1]; at++) {
        const int32_t half = p->graph->halves[at];
        if (p->d.face_of[half] == preferred)
            return half;
        if (block_of(&p->d, half) == block &&
            (best == NONE || p->d.faces[p->d.face_of[half]].length > p->d.faces[p->d.face_of[best]].length))
            best = half;
    }
    return best;
}

static void touch_faces(planner *p, int32_t node, int32_t block)
{
    for (int32_t at = p->graph->first[node]; at < p->graph->first[node + 1]; at++) {
        face *f = &p->d.faces[p->d.face_of[p->graph->halves[at]]];
        if (f->block == block && f->nodes_drawn++ == 0)
            f->age = p->step_count;
    }
}

static void add_step(planner *p, mg_plan_step step, int32_t outer)
{
    const int32_t node = mg_head(p->graph, step.half);
    step.closes = p->placed[node];
    p->schedule->steps[p->step_count++] = step;
    p->drawn[step.half / 2] = true;
    p->d.faces[p->d.face_of[step.half]].edges_drawn++;
    p->d.faces[p->d.face_of[step.half ^ 1]].edges_drawn++;
    if (step.closes)
        return;
    p->placed[node] = true;
    p->hosts[node] = widest_corner(p, node, block_of(&p->d, step.half), outer);
    touch_faces(p, node, block_of(&p->d, step.half));
}

static void grow_from_queue(planner *p, int32_t first);

/* Draws what hangs from the node, if it belongs in that face. */
static void fill_face(planner *p, int32_t node, int32_t f)
{
    if (p->grown[node] || p->d.face_of[p->hosts[node]] != f)
        return;
    p->queue[p->queued++] = node;
    grow_from_queue(p, p->queued - 1);
}

/* Draws what is left of a face, beginning with that half-edge. */
static void draw_ear(planner *p, int32_t first, int32_t outer)
{
    const int32_t f = p->d.face_of[first];
    const int32_t hops = p->d.faces[f].length - p->d.faces[f].edges_drawn;
    int32_t last = first;
    for (int32_t i = 1; i < hops; i++)
        last = onward(&p->d, last);
    fill_face(p, mg_tail(p->graph, first), f);
    for (int32_t half = onward(&p->d, last); half != first; half = onward(&p->d, half))
        fill_face(p, mg_tail(p->graph, half), f);
    for (int32_t half = first, left = hops; left > 0; half = onward(&p->d, half), left--) {
        add_step(p, (mg_plan_step){.half = half, .goal = last ^ 1, .hops = left}, outer);
        fill_face(p, mg_head(p->graph, half), f);
    }
}

/* One that lacks only an edge comes first, and then the oldest, which keeps the drawing round. */
static const face *next_face(const planner *p, int32_t block, int32_t outer)
{
    const face *best = NULL;
    for (const face *f = p->d.faces; f < p->d.faces + p->d.face_count; f++) {
        if (f->block != block || f == &p->d.faces[outer] || f->edges_drawn == 0 ||
            f->nodes_drawn != f->edges_drawn + 1)
            continue;
        if (f->nodes_drawn == f->length)
            return f;
        best = !best || f->age < best->age ? f : best;
    }
    return best;
}

static void draw_faces_of_block(planner *p, int32_t first, int32_t outer)
{
    draw_ear(p, first, outer);
    for (const face *f; (f = next_face(p, block_of(&p->d, first), outer));) {
        int32_t half = f->half;
        while (!p->drawn[half / 2])
            half = onward(&p->d, half);
        while (p->drawn[half / 2])
            half = onward(&p->d, half);
        draw_ear(p, half, outer);
    }
}

/* `first` leaves a placed node, and has the first face to draw on its left. `rim` has the outside there. */
static void draw_block(planner *p, int32_t first, int32_t rim)
{
    const int32_t outer = p->d.face_of[rim];
    touch_faces(p, mg_tail(p->graph, first), block_of(&p->d, first));
    if (onward(&p->d, first) == (first ^ 1))
        add_step(p, (mg_plan_step){.half = first, .goal = NONE}, outer);
    else
        draw_faces_of_block(p, first, outer);
    int32_t half = rim;
    for (int32_t i = 0; i < p->d.faces[outer].length; i++, half = onward(&p->d, half))
        if (!p->grown[mg_tail(p->graph, half)])
            p->queue[p->queued++] = mg_tail(p->graph, half);
}

/* Puts the ring of half-edges that begins with `first` before the host. */
static void splice(const mg_schedule *s, int32_t host, int32_t first)
{
    const int32_t before = s->previous[host];
    const int32_t last = s->previous[first];
    s->next[before] = first;
    s->previous[first] = before;
    s->next[last] = host;
    s->previous[host] = last;
}

static void draw_hanging_blocks(planner *p, int32_t node)
{
    const int32_t degree = mg_degree(p->graph, node);
    const int32_t turn = mg_rng_below(p->rng, MG_MAX(degree, 1));
    p->grown[node] = true;
    for (int32_t i = 0; i < degree; i++) {
        const int32_t half = p->graph->halves[p->graph->first[node] + (i + turn) % degree];
        if (p->drawn[half / 2] ||
            (p->hosts[node] != NONE && block_of(&p->d, half) == block_of(&p->d, p->hosts[node])))
            continue;
        const int32_t corner = widest_corner(p, node, block_of(&p->d, half), NONE);
        if (p->hosts[node] == NONE)
            p->hosts[node] = corner;
        else
            splice(p->schedule, p->hosts[node], corner);
        const int32_t queued = p->queued;
        draw_block(p, p->d.next[corner], corner);
        if (p->depth_first)
            grow_from_queue(p, queued);
    }
}

static void grow_from_queue(planner *p, int32_t first)
{
    for (int32_t i = first; i < p->queued; i++)
        draw_hanging_blocks(p, p->queue[i]);
    p->queued = first;
}

/* A half-edge of the face that is the most faces away from the outside. `depths` is for each face. */
static int32_t innermost(const planner *p, int32_t *depths, int32_t *queue)
{
    const drawing *d = &p->d;
    memset(depths, NONE, d->face_count * sizeof *depths);
    int32_t count = 0;
    queue[count++] = d->outer;
    depths[d->outer] = 0;
    int32_t deepest = 0;
    for (int32_t i = 0; i < count; i++) {
        const face *f = &d->faces[queue[i]];
        deepest = depths[queue[i]] > depths[queue[deepest]] ? i : deepest;
        for (int32_t half = f->half, left = f->length; left > 0; half = onward(d, half), left--) {
            if (depths[d->face_of[half ^ 1]] == NONE) {
                depths[d->face_of[half ^ 1]] = depths[queue[i]] + 1;
                queue[count++] = d->face_of[half ^ 1];
            }
        }
    }
    return d->faces[queue[mg_rng_between(p->rng, deepest, count - 1)]].half;
}

/* The node that is left when the leaves are pruned again and again. */
static int32_t middle_of_tree(const mg_graph *graph, int32_t *scratch)
{
    int32_t *degrees = scratch;
    int32_t *queue = scratch + graph->node_count;
    int32_t count = 0;
    for (int32_t node = 0; node < graph->node_count; node++) {
        degrees[node] = mg_degree(graph, node);
        if (degrees[node] <= 1)
            queue[count++] = node;
    }
    for (int32_t i = 0; i < count; i++)
        for (int32_t at = graph->first[queue[i]]; at < graph->first[queue[i] + 1]; at++)
            if (--degrees[mg_head(graph, graph->halves[at])] == 1)
                queue[count++] = mg_head(graph, graph->halves[at]);
    return count > 0 ? queue[count - 1] : 0;
}

static void draw_all(planner *p, int32_t *scratch)
{
    const int32_t first = p->d.outer == NONE ? NONE : innermost(p, scratch, scratch + p->d.face_count);
    const int32_t node = first == NONE ? middle_of_tree(p->graph, scratch) : mg_tail(p->graph, first);
    p->schedule->first_node = node;
    p->placed[node] = true;
    if (first == NONE) {
        p->hosts[node] = NONE;
        p->queue[p->queued++] = node;
    } else {
        p->hosts[node] = widest_corner(p, node, block_of(&p->d, first), p->d.outer);
        draw_block(p, first, p->d.faces[p->d.outer].half);
    }
    grow_from_queue(p, 0);
    assert(p->step_count == p->graph->edge_count);
}

static void count_followers(const mg_graph *graph, const mg_schedule *schedule)
{
    for (int32_t i = graph->edge_count - 1; i >= 0; i--) {
        const int32_t tail = mg_tail(graph, schedule->steps[i].half);
        const int32_t head = mg_head(graph, schedule->steps[i].half);
        if (schedule->steps[i].closes)
            continue;
        schedule->followers[tail] += 1 + schedule->followers[head];
    }
}

static int32_t count_most_waiting(const mg_graph *graph, const mg_schedule *schedule)
{
    int32_t waiting = mg_degree(graph, schedule->first_node);
    int32_t most = waiting;
    for (const mg_plan_step *step = schedule->steps; step < schedule->steps + graph->edge_count; step++) {
        waiting += (step->closes ? 0 : mg_degree(graph, mg_head(graph, step->half))) - 2;
        most = MG_MAX(most, waiting);
    }
    return most;
}

mg_status mg_schedule_graph(mg_level *level, const mg_graph *graph, bool depth_first, mg_schedule *schedule)
{
    mg_arena *arena = level->arena;
    const int32_t half_count = 2 * graph->edge_count;
    planner p = {.graph = graph, .rng = &level->rng, .schedule = schedule, .depth_first = depth_first};
    MG_TRY(choose_drawing(level, graph, &p.d));
    schedule->steps = MG_TAKE(arena, mg_plan_step, graph->edge_count);
    schedule->next = MG_TAKE(arena, int32_t, half_count);
    schedule->previous = MG_TAKE(arena, int32_t, half_count);
    schedule->followers = MG_ZEROED(arena, int32_t, graph->node_count);
    p.placed = MG_ZEROED(arena, bool, graph->node_count);
    p.grown = MG_ZEROED(arena, bool, graph->node_count);
    p.drawn = MG_ZEROED(arena, bool, graph->edge_count);
    p.hosts = MG_TAKE(arena, int32_t, graph->node_count);
    p.queue = MG_TAKE(arena, int32_t, graph->node_count);
    int32_t *scratch = MG_TAKE(arena, int32_t, 2 * MG_MAX(p.d.face_count, graph->node_count));
    if (!schedule->steps || !schedule->next || !schedule->previous || !schedule->followers || !p.placed ||
        !p.grown || !p.drawn || !p.hosts || !p.queue || !scratch)
        return mg_no_memory(level->error);
    for (int32_t half = 0; half < half_count; half++) {
        schedule->next[half] = p.d.next[half];
        schedule->previous[p.d.next[half]] = half;
    }
    draw_all(&p, scratch);
    count_followers(graph, schedule);
    schedule->most_waiting = count_most_waiting(graph, schedule);
    return MG_OK;
}
