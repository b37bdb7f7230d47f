/* One-dimensional compaction by a constraint graph, as for the layout of a chip: everything slides west as
 * far as it can, and then north.
 *
 *        +---+                 +---+          +---+   +---+
 *        | A |========+   +====| B |          | A |=+ +=| B |
 *        +---+        |   |    +---+    ->    +---+ | | +---+
 *                     +===+                         +=+
 *
 * A room, and the legs that leave it across the way of the slide, move as one body. A body may slide no
 * farther than one that is in its way, plus the slack between them, and no farther than one that a leg joins
 * it to on its east. The greatest slides that allows are shortest paths, by Bellman and Ford's method.
 *
 * The code speaks of sliding west. To slide north, it swaps x and y in all that it reads. */
#include "dungeon/graph/compaction.h"

#include "dungeon/grid/sets.h"

#include <string.h>

enum { NONE = MG_GRAPH_NONE, MOST_ROUNDS = 4 };

/* A room, a leg that lies across the slide, or an end of one that lies along it. */
typedef struct {
    mg_bounds cells;
    int32_t body;
    bool is_corridor;
    int32_t next; /* Of those that begin in the same column. */
} piece;

/* The body `to` slides no more than `slack` farther than `from` does. */
typedef struct {
    int32_t from, to, slack;
} constraint;

typedef struct {
    mg_level_plan *plan;
    bool north;
    mg_bounds extent;
    int32_t *bodies; /* Sets of parts: the rooms, and then both ends of each leg. */
    int32_t *slides; /* For each part that names a set. */
    piece *pieces;
    int32_t piece_count;
    int32_t *columns;   /* The first piece that begins in each. */
    int32_t *latest[2]; /* For each row, the piece, and the piece of corridor, that the sweep last met. */
    constraint *constraints;
    size_t constraint_count, constraint_capacity;
} compactor;

static mg_bounds as_read(const compactor *c, mg_bounds a)
{
    return c->north ? (mg_bounds){a.top, a.left, a.bottom, a.right} : a;
}

static int32_t part_of(const compactor *c, int32_t leg, int end)
{
    return c->plan->graph->node_count + 2 * leg + end;
}

static mg_point end_of(const mg_plan_leg *leg, int end)
{
    return mg_moved(leg->from, leg->direction, end * mg_leg_length(leg));
}

static bool lies_along(const compactor *c, const mg_plan_leg *leg)
{
    return mg_leg_length(leg) > 0 && c->north == (leg->direction == MG_UP || leg->direction == MG_DOWN);
}

static void find_bodies(const compactor *c)
{
    const mg_graph *graph = c->plan->graph;
    const mg_plan_legs *legs = &c->plan->corridors;
    for (int32_t part = 0; part < part_of(c, legs->count, 0); part++)
        c->slides[part] = INT32_MAX;
    for (int32_t i = 0; i < legs->count; i++) {
        const int32_t half = legs->items[i].half;
        const bool first = i == 0 || legs->items[i - 1].half != half;
        mg_sets_join(c->bodies, part_of(c, i, 0), first ? mg_tail(graph, half) : part_of(c, i - 1, 1));
        if (i + 1 == legs->count || legs->items[i + 1].half != half)
            mg_sets_join(c->bodies, part_of(c, i, 1), mg_head(graph, half));
        if (!lies_along(c, &legs->items[i]))
            mg_sets_join(c->bodies, part_of(c, i, 0), part_of(c, i, 1));
    }
}

static void add_piece(compactor *c, mg_bounds cells, int32_t part)
{
    cells = as_read(c, cells);
    const int32_t column = cells.left - c->extent.left;
    const int32_t body = mg_sets_find(c->bodies, part);
    c->pieces[c->piece_count] = (piece){cells, body, part >= c->plan->graph->node_count, c->columns[column]};
    c->columns[column] = c->piece_count++;
    c->slides[body] = MG_MIN(c->slides[body], column);
}

static bool constrain(compactor *c, int32_t from, int32_t to, int32_t slack)
{
    if (from == to)
        return true;
    c->constraints = mg_arena_grow(c->plan->level->arena, c->constraints, c->constraint_count,
                                   &c->constraint_capacity, sizeof *c->constraints);
    if (c->constraints)
        c->constraints[c->constraint_count++] = (constraint){from, to, MG_MAX(slack, 0)};
    return c->constraints;
}

static bool list_pieces(compactor *c)
{
    const mg_level_plan *plan = c->plan;
    for (int32_t node = 0; node < plan->graph->node_count; node++)
        add_piece(c, plan->rooms[node].box, node);
    for (int32_t i = 0; i < plan->corridors.count; i++) {
        const mg_plan_leg *leg = &plan->corridors.items[i];
        if (!lies_along(c, leg)) {
            add_piece(c, leg->cells, part_of(c, i, 0));
            continue;
        }
        for (int end = 0; end < 2; end++)
            add_piece(c, mg_swept(end_of(leg, end), end_of(leg, end), plan->width), part_of(c, i, end));
        const int east = leg->direction == MG_RIGHT || leg->direction == MG_DOWN;
        if (!constrain(c, mg_sets_find(c->bodies, part_of(c, i, east)),
                       mg_sets_find(c->bodies, part_of(c, i, !east)), 0))
            return false;
    }
    return true;
}

/* With a margin of 1 it looks only at corridors, which need a wall between them. */
static bool look_west(compactor *c, int32_t index, int margin)
{
    const piece *here = &c->pieces[index];
    int32_t *latest = c->latest[margin] + 1 + here->cells.top - c->extent.top;
    const int32_t rows = here->cells.bottom - here->cells.top + 1;
    for (int32_t y = -margin, seen = NONE; y < rows + margin; y++) {
        if (latest[y] == seen || latest[y] == NONE)
            continue;
        const piece *other = &c->pieces[seen = latest[y]];
        if (!constrain(c, other->body, here->body, here->cells.left - other->cells.right - 1 - margin))
            return false;
    }
    for (int32_t y = 0; y < rows; y++)
        latest[y] = index;
    return true;
}

static bool sweep_east(compactor *c)
{
    for (int32_t column = 0; column <= c->extent.right - c->extent.left; column++)
        for (int32_t i = c->columns[column]; i != NONE; i = c->pieces[i].next)
            if (!look_west(c, i, 0) || (c->pieces[i].is_corridor && !look_west(c, i, 1)))
                return false;
    return true;
}

/* To and fro, as what holds a body back may come before it in the list or after. */
static void settle_slides(const compactor *c)
{
    bool changed = true;
    for (bool backwards = false; changed; backwards = !backwards) {
        changed = false;
        for (size_t i = 0; i < c->constraint_count; i++) {
            const constraint *rule = &c->constraints[backwards ? c->constraint_count - 1 - i : i];
            const int32_t most = c->slides[rule->from] + rule->slack;
            if (most < c->slides[rule->to]) {
                c->slides[rule->to] = most;
                changed = true;
            }
        }
    }
}

static mg_point slid(const compactor *c, mg_point point, int32_t part)
{
    return mg_moved(point, c->north ? MG_UP : MG_LEFT, c->slides[mg_sets_find(c->bodies, part)]);
}

static void slide_all(const compactor *c)
{
    mg_level_plan *plan = c->plan;
    for (int32_t node = 0; node < plan->graph->node_count; node++) {
        mg_placed_room *room = &plan->rooms[node];
        room->box = mg_box_at(room->outline, slid(c, (mg_point){room->box.left, room->box.top}, node));
        plan->extent = node > 0 ? mg_united(plan->extent, room->box) : room->box;
    }
    for (int32_t i = 0; i < plan->corridors.count; i++) {
        mg_plan_leg *leg = &plan->corridors.items[i];
        const mg_point to = slid(c, end_of(leg, 1), part_of(c, i, 1));
        leg->from = slid(c, leg->from, part_of(c, i, 0));
        leg->cells = mg_swept(leg->from, to, plan->width);
        plan->extent = mg_united(plan->extent, leg->cells);
    }
}

static int32_t *take_empty(mg_arena *arena, int32_t count)
{
    int32_t *items = MG_TAKE(arena, int32_t, count);
    return items ? memset(items, NONE, count * sizeof *items) : NULL;
}

static bool compact(mg_level_plan *plan, bool north)
{
    mg_arena *arena = plan->level->arena;
    const mg_arena_mark scratch = mg_arena_here(arena);
    compactor c = {.plan = plan, .north = north};
    c.extent = as_read(&c, plan->extent);
    const int32_t parts = part_of(&c, plan->corridors.count, 0);
    c.bodies = mg_sets_new(arena, parts);
    c.slides = MG_TAKE(arena, int32_t, parts);
    c.pieces = MG_TAKE(arena, piece, parts);
    c.columns = take_empty(arena, c.extent.right - c.extent.left + 1);
    for (int margin = 0; margin < 2; margin++)
        c.latest[margin] = take_empty(arena, c.extent.bottom - c.extent.top + 3);
    if (!c.bodies || !c.slides || !c.pieces || !c.columns || !c.latest[0] || !c.latest[1])
        return false;
    find_bodies(&c);
    if (!list_pieces(&c) || !sweep_east(&c))
        return false;
    settle_slides(&c);
    slide_all(&c);
    mg_arena_rewind(arena, scratch);
    return true;
}

/* Each slide may make room for the other. */
bool mg_compact_plan(mg_level_plan *plan)
{
    for (int32_t round = 0; round < MOST_ROUNDS; round++) {
        const mg_bounds before = plan->extent;
        if (!compact(plan, false) || !compact(plan, true))
            return false;
        if (memcmp(&before, &plan->extent, sizeof before) == 0)
            break;
    }
    return true;
}
