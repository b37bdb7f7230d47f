/* Whether a graph can be laid out and played.
 *
 * A key is never used up, so every move through a two-way door can be taken back, and only a one-way door can
 * strand a player. More keys never hurt. So it is enough that the level can be finished from the start, and
 * from behind each one-way door with just the keys that nobody can get there without. */
#include "base/numbers.h"
#include "content/graph/planarity.h"

#include <stdio.h>
#include <string.h>

enum { NONE = MG_GRAPH_NONE, NAMES_SIZE = 240 };
enum { FORWARDS = 1, BACKWARDS = 2, BOTH_WAYS = 3, ANY_WAY = 4 };

typedef uint32_t key_set;

typedef struct {
    const mg_graph *graph;
    mg_arena *arena;
    mg_error *error;
    uint8_t *marks; /* For each node. */
    int32_t *queue;
} checker;

typedef struct {
    char text[NAMES_SIZE];
} names;

static names names_of(const checker *c, uint8_t mark)
{
    enum { ROOM_FOR_THE_REST = sizeof " and 1000 more" };
    names list = {""};
    size_t used = 0;
    int32_t left_out = 0;
    for (int32_t node = 0; node < c->graph->node_count; node++) {
        const char *id = c->graph->nodes[node].id;
        if (c->marks[node] != mark)
            continue;
        if (used + strlen(id) + sizeof ", \"\"" + ROOM_FOR_THE_REST > NAMES_SIZE)
            left_out++;
        else
            used += (size_t)snprintf(list.text + used, NAMES_SIZE - used, "%s\"%s\"", used ? ", " : "", id);
    }
    if (left_out > 0)
        snprintf(list.text + used, NAMES_SIZE - used, " and %d more", left_out);
    return list;
}

static key_set key_bit(int32_t number)
{
    return number ? 1U << (number - 1) : 0;
}

static bool can_pass(const mg_graph *graph, int32_t half, key_set keys)
{
    const mg_graph_edge *edge = &graph->edges[half / 2];
    return !(edge->one_way && half % 2) && !(key_bit(edge->lock) & ~keys);
}

/* Marks the nodes that `from` leads to, or that lead to it, and returns the farthest. */
static int32_t flood(const checker *c, int32_t from, key_set keys, uint8_t way)
{
    const mg_graph *graph = c->graph;
    int32_t count = 0;
    c->queue[count++] = from;
    c->marks[from] |= way;
    for (int32_t i = 0; i < count; i++) {
        for (int32_t at = graph->first[c->queue[i]]; at < graph->first[c->queue[i] + 1]; at++) {
            int32_t half = graph->halves[at];
            int32_t next = mg_head(graph, half);
            if (!(c->marks[next] & way) &&
                (way == ANY_WAY || can_pass(graph, half ^ (way == BACKWARDS), keys))) {
                c->marks[next] |= way;
                c->queue[count++] = next;
            }
        }
    }
    return c->queue[count - 1];
}

static void clear_marks(const checker *c)
{
    memset(c->marks, 0, c->graph->node_count);
}

static int32_t first_marked(const checker *c, uint8_t mark)
{
    const uint8_t *found = memchr(c->marks, mark, c->graph->node_count);
    return found ? (int32_t)(found - c->marks) : NONE;
}

static mg_status check_connected(const checker *c)
{
    clear_marks(c);
    flood(c, c->graph->start, 0, ANY_WAY);
    if (first_marked(c, 0) == NONE)
        return MG_OK;
    return mg_fail(c->error, MG_IMPOSSIBLE, "is not connected: no edges lead from \"%s\" to %s",
                   c->graph->nodes[c->graph->start].id, names_of(c, 0).text);
}

static mg_status check_planar(const checker *c)
{
    enum { JUNCTION = 3 }; /* The other nodes of the tangle only lie along its ways. */
    const mg_graph *graph = c->graph;
    bool *kept = MG_TAKE(c->arena, bool, graph->edge_count);
    mg_status status = kept ? mg_graph_find_crossing(graph, c->arena, kept) : MG_NO_MEMORY;
    if (status != MG_IMPOSSIBLE)
        return status == MG_OK ? MG_OK : mg_no_memory(c->error);
    clear_marks(c);
    for (int32_t half = 0; half < 2 * graph->edge_count; half++)
        if (kept[half / 2] && c->marks[mg_tail(graph, half)] < JUNCTION)
            c->marks[mg_tail(graph, half)]++;
    return mg_fail(c->error, MG_IMPOSSIBLE,
                   "is not planar: the ways between %s cannot all be drawn without two of them crossing",
                   names_of(c, JUNCTION).text);
}

static key_set keys_in(const mg_graph *graph, int32_t node)
{
    key_set keys = 0;
    for (int32_t i = 0; i < graph->key_count; i++)
        keys |= graph->keys[i].node == node ? key_bit(i + 1) : 0;
    return keys;
}

int32_t *mg_graph_visiting_order(const mg_graph *graph, mg_arena *arena)
{
    int32_t *order = MG_TAKE(arena, int32_t, graph->node_count);
    int32_t *queue = MG_TAKE(arena, int32_t, graph->node_count);
    if (!order || !queue)
        return NULL;
    memset(order, NONE, graph->node_count * sizeof *order);
    int32_t count = 0;
    queue[count] = graph->start;
    order[graph->start] = count++;
    key_set keys = 0;
    for (int32_t i = 0; i < count; i++) {
        key_set found = keys_in(graph, queue[i]) & ~keys;
        keys |= found;
        i = found ? 0 : i; /* A new key may open a door that was passed by. */
        for (int32_t at = graph->first[queue[i]]; at < graph->first[queue[i] + 1]; at++) {
            int32_t next = mg_head(graph, graph->halves[at]);
            if (order[next] == NONE && can_pass(graph, graph->halves[at], keys)) {
                queue[count] = next;
                order[next] = count++;
            }
        }
    }
    return order;
}

/* What shuts the marked nodes off from the rest. */
static mg_error describe_barrier(const checker *c, key_set keys)
{
    const mg_graph *graph = c->graph;
    mg_error barrier = {"every door is one-way and leads the other way"};
    for (int32_t half = 0; half < 2 * graph->edge_count; half++) {
        int32_t lock = graph->edges[half / 2].lock;
        if (c->marks[mg_tail(graph, half)] && !c->marks[mg_head(graph, half)] && key_bit(lock) & ~keys &&
            can_pass(graph, half, key_bit(lock)))
            mg_error_set(&barrier, "the door to \"%s\" needs the key \"%s\", which lies in \"%s\"",
                         graph->nodes[mg_head(graph, half)].id, graph->keys[lock - 1].name,
                         graph->nodes[graph->keys[lock - 1].node].id);
    }
    return barrier;
}

static mg_status check_reachable(const checker *c)
{
    const int32_t *order = mg_graph_visiting_order(c->graph, c->arena);
    if (!order)
        return mg_no_memory(c->error);
    for (int32_t node = 0; node < c->graph->node_count; node++)
        c->marks[node] = order[node] != NONE;
    if (first_marked(c, 0) == NONE)
        return MG_OK;
    return mg_fail(c->error, MG_IMPOSSIBLE, "cannot be finished: a player cannot reach %s, as %s",
                   names_of(c, 0).text, describe_barrier(c, 0).detail);
}

/* Plays with care: takes every key that it can come back from, and only then goes where there is no return.
 * If that fails, the marks are where it is stuck. */
static bool can_finish(const checker *c, int32_t node, key_set *keys)
{
    const mg_graph *graph = c->graph;
    while (node != NONE) {
        clear_marks(c);
        flood(c, node, *keys, FORWARDS);
        if (c->marks[graph->exit])
            return true;
        flood(c, node, *keys, BACKWARDS);
        const key_set before = *keys;
        for (int32_t i = 0; i < graph->key_count; i++)
            *keys |= c->marks[graph->keys[i].node] == BOTH_WAYS ? key_bit(i + 1) : 0;
        node = *keys == before ? first_marked(c, FORWARDS) : node;
    }
    for (int32_t each = 0; each < graph->node_count; each++)
        c->marks[each] = c->marks[each] == BOTH_WAYS;
    return false;
}

static key_set keys_past(const mg_graph *graph, const key_set *needed, int32_t half)
{
    int32_t lock = graph->edges[half / 2].lock;
    return needed[mg_tail(graph, half)] | (lock ? key_bit(lock) | needed[graph->keys[lock - 1].node] : 0);
}

/* For each node, the keys that every way to it needs. */
static void find_needed_keys(const mg_graph *graph, key_set *needed)
{
    memset(needed, UINT8_MAX, graph->node_count * sizeof *needed);
    needed[graph->start] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (int32_t half = 0; half < 2 * graph->edge_count; half++) {
            key_set *keys = &needed[mg_head(graph, half)];
            key_set fewer =
                can_pass(graph, half, UINT32_MAX) ? *keys & keys_past(graph, needed, half) : *keys;
            changed |= fewer != *keys;
            *keys = fewer;
        }
    }
}

static mg_status refuse_stuck(const checker *c, const char *who, key_set keys)
{
    return mg_fail(c->error, MG_IMPOSSIBLE, "cannot always be finished: %s can be stuck in %s, where %s", who,
                   names_of(c, true).text, describe_barrier(c, keys).detail);
}

static mg_status check_finishable(const checker *c)
{
    const mg_graph *graph = c->graph;
    key_set *needed = MG_TAKE(c->arena, key_set, graph->node_count);
    if (!needed)
        return mg_no_memory(c->error);
    find_needed_keys(graph, needed);
    for (int32_t half = 0; half < 2 * graph->edge_count; half += 2) {
        key_set keys = keys_past(graph, needed, half);
        if (!graph->edges[half / 2].one_way || can_finish(c, mg_head(graph, half), &keys))
            continue;
        mg_error who;
        mg_error_set(&who, "a player who takes the one-way door from \"%s\" to \"%s\"",
                     graph->nodes[mg_tail(graph, half)].id, graph->nodes[mg_head(graph, half)].id);
        return refuse_stuck(c, who.detail, keys);
    }
    key_set keys = 0;
    return can_finish(c, graph->start, &keys) ? MG_OK : refuse_stuck(c, "a player", keys);
}

mg_status mg_graph_check(mg_graph *graph, mg_arena *arena, mg_error *error)
{
    const mg_arena_mark scratch = mg_arena_here(arena);
    checker c = {graph, arena, error, MG_TAKE(arena, uint8_t, graph->node_count), NULL};
    c.queue = MG_TAKE(arena, int32_t, graph->node_count);
    if (!c.marks || !c.queue)
        return mg_no_memory(error);
    MG_TRY(check_connected(&c));
    MG_TRY(check_planar(&c));
    MG_TRY(check_reachable(&c));
    clear_marks(&c);
    if (graph->exit == NONE)
        graph->exit = flood(&c, graph->start, UINT32_MAX, FORWARDS);
    MG_TRY(check_finishable(&c));
    mg_arena_rewind(arena, scratch);
    return MG_OK;
}
