/* A drawn level is a chain of acts, and then the boss and the exit. An act is a loop with two arms. The short
 * arm leads to the way on, which may be locked; the long one leads to the key, and from there a short cut
 * leads back to the lock. Spare rooms make a second loop, or stand to the side.
 *
 *        entry --- gate ==lock==> the next act
 *          |        ^
 *          |        | often one-way
 *         hall --- key --- side room
 *
 * A lock is never on a loop and a one-way door always is, so a player cannot get stuck. */
#include "dungeon/graph/flow.h"

#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

enum {
    NONE = MG_GRAPH_NONE,
    LAST_ROOMS = 2,
    ROOMS_AN_ACT = 7,
    LEAST_LOOP = 3,
    LONGEST_LOOP = 6,
    MOST_DOORS = 4
};
enum { ONE_WAY_PERCENT = 60, SECOND_LOOP_PERCENT = 45, KEY_ASIDE_PERCENT = 50 };

enum { START, EXIT, BOSS, TREASURE, SHOP, VAULT };
static const char *const tags[] = {"start", "exit", "boss", "treasure", "shop", "vault"};

static const char *const key_names[MG_GRAPH_MAX_KEYS] = {
    "brass", "iron",  "silver", "gold",  "copper", "bone",  "jade",   "ruby",   "amber", "glass", "onyx",
    "pearl", "steel", "bronze", "coral", "ivory",  "opal",  "topaz",  "lead",   "tin",   "oak",   "flint",
    "jet",   "agate", "garnet", "horn",  "slate",  "beryl", "pewter", "quartz", "shell", "marble"};

typedef struct {
    mg_graph *graph;
    mg_rng *rng;
    uint8_t *doors; /* For each node. */
    bool has_shop;
} drawer;

static void tag(mg_graph *graph, int32_t node, int which)
{
    graph->nodes[node].tags = &tags[which];
    graph->nodes[node].tag_count = 1;
}

static mg_graph_edge *join(const drawer *d, int32_t from, int32_t to)
{
    mg_graph_edge *edge = &d->graph->edges[d->graph->edge_count++];
    *edge = (mg_graph_edge){.ends = {from, to}};
    d->doors[from]++;
    d->doors[to]++;
    return edge;
}

static int32_t add_after(const drawer *d, int32_t node)
{
    join(d, node, d->graph->node_count);
    return d->graph->node_count++;
}

/* The first untagged node from a random one of those that has a door to spare; failing that, the last node.
 */
static int32_t pick_host(const drawer *d, int32_t first, int32_t end)
{
    const int32_t turn = mg_rng_below(d->rng, end - first);
    for (int32_t i = 0; i < end - first; i++) {
        const int32_t node = first + (turn + i) % (end - first);
        if (d->doors[node] < MOST_DOORS && d->graph->nodes[node].tag_count == 0)
            return node;
    }
    return d->graph->node_count - 1;
}

static void add_side_room(drawer *d, int32_t host)
{
    enum { REWARD_PERCENT = 75 };
    const int32_t room = add_after(d, host);
    if (!mg_rng_percent(d->rng, REWARD_PERCENT))
        return;
    const bool shop = !d->has_shop && mg_rng_percent(d->rng, 50);
    d->has_shop |= shop;
    tag(d->graph, room, shop ? SHOP : TREASURE);
}

/* Another way between two neighbours on the long arm. */
static void add_second_loop(const drawer *d, int32_t from, int32_t rooms)
{
    int32_t last = from;
    while (rooms-- > 0)
        last = add_after(d, last);
    join(d, last, from + 1);
}

/* The entry is the last node, and one of its `rooms`. Returns the gate, and the place for a key. */
static int32_t draw_act(drawer *d, int32_t rooms, int32_t *hiding_place)
{
    mg_graph *graph = d->graph;
    const int32_t entry = graph->node_count - 1;
    const int32_t end = entry + rooms;
    if (rooms < LEAST_LOOP) {
        *hiding_place = rooms > 1 ? add_after(d, entry) : entry;
        return entry;
    }
    const int32_t most = MG_MIN(rooms, LONGEST_LOOP);
    const int32_t loop =
        mg_rng_between(d->rng, MG_MIN(most, LEAST_LOOP + 1), MG_MAX(MG_MIN(most, LEAST_LOOP + 1), most - 1));
    const int32_t gate = add_after(d, entry);
    d->doors[gate]++; /* For the way on. */
    int32_t far = add_after(d, entry);
    while (graph->node_count < entry + loop)
        far = add_after(d, far);
    mg_graph_edge *short_cut = join(d, far, gate);
    short_cut->one_way = mg_rng_percent(d->rng, ONE_WAY_PERCENT);

    *hiding_place =
        graph->node_count < end && mg_rng_percent(d->rng, KEY_ASIDE_PERCENT) ? add_after(d, far) : far;
    if (loop > LEAST_LOOP && end - graph->node_count >= 2 && mg_rng_percent(d->rng, SECOND_LOOP_PERCENT))
        add_second_loop(d, mg_rng_between(d->rng, gate + 1, far - 1), 2);
    while (graph->node_count < end)
        add_side_room(d, pick_host(d, entry, graph->node_count));
    d->doors[gate]--;
    return gate;
}

/* Even shares, but where rooms are few the first acts get enough for a loop. */
static int32_t share_for_act(int32_t rooms, int32_t acts)
{
    return MG_MAX((rooms + acts - 1) / acts, MG_MIN(LEAST_LOOP, rooms - (acts - 1)));
}

static void draw_acts(drawer *d, int32_t rooms, int32_t locks)
{
    mg_graph *graph = d->graph;
    const int32_t acts = MG_MAX(MG_MAX(locks, 1), rooms / ROOMS_AN_ACT);
    tag(graph, graph->node_count++, START);
    for (int32_t act = 0; act < acts; act++) {
        int32_t hiding_place = NONE;
        const int32_t share = share_for_act(rooms - (graph->node_count - 1), acts - act);
        add_after(d, draw_act(d, share, &hiding_place));
        if (graph->key_count == (act + 1) * locks / acts)
            continue;
        graph->keys[graph->key_count] = (mg_graph_key){key_names[graph->key_count], hiding_place};
        graph->edges[graph->edge_count - 1].lock = ++graph->key_count;
    }
    tag(graph, graph->node_count - 1, BOSS);
    graph->exit = add_after(d, graph->node_count - 1);
    tag(graph, graph->exit, EXIT);
}

mg_status mg_draw_flow(mg_level *level, int32_t rooms, int32_t locks, mg_graph *graph)
{
    enum { ID_SIZE = sizeof "-2147483648" };
    if (locks > rooms - LAST_ROOMS)
        return mg_fail(level->error, MG_IMPOSSIBLE, "locks: %d rooms have room for %d, not %d", rooms,
                       rooms - LAST_ROOMS, locks);
    *graph = (mg_graph){.nodes = MG_ZEROED(level->arena, mg_graph_node, rooms), .tags_are_wishes = true};
    graph->edges = MG_TAKE(level->arena, mg_graph_edge, 2 * rooms);
    drawer d = {.graph = graph, .rng = &level->rng, .doors = MG_ZEROED(level->arena, uint8_t, rooms)};
    char *ids = MG_TAKE(level->arena, char, rooms *ID_SIZE);
    if (!graph->nodes || !graph->edges || !d.doors || !ids)
        return mg_no_memory(level->error);
    draw_acts(&d, rooms - LAST_ROOMS, locks);
    for (int32_t node = 0; node < rooms; node++, ids += ID_SIZE) {
        snprintf(ids, ID_SIZE, "%d", node);
        graph->nodes[node].id = ids;
    }
    return mg_graph_index(graph, level->arena) ? MG_OK : mg_no_memory(level->error);
}

/* Rooms that are there for something else come last. */
static int32_t least_busy(const drawer *d, int32_t count)
{
    const int32_t turn = mg_rng_below(d->rng, count);
    int32_t best = turn;
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        const int32_t node = (turn + i) % count;
        const bool special = d->graph->nodes[node].tag_count > 0 || node == d->graph->exit;
        const int32_t load = 2 * MG_MAX(d->doors[node], 2) + (special ? 3 : 0);
        best = load < least ? node : best;
        least = MG_MIN(least, load);
    }
    return best;
}

mg_status mg_add_vault_nodes(mg_level *level, int32_t count, mg_graph *graph)
{
    const int32_t own = graph->node_count;
    mg_graph_node *nodes = MG_ZEROED(level->arena, mg_graph_node, own + count);
    mg_graph_edge *edges = MG_TAKE(level->arena, mg_graph_edge, graph->edge_count + count);
    const drawer d = {
        .graph = graph, .rng = &level->rng, .doors = MG_ZEROED(level->arena, uint8_t, own + count)};
    if (!nodes || !edges || !d.doors)
        return mg_no_memory(level->error);
    graph->nodes = memcpy(nodes, graph->nodes, own * sizeof *nodes);
    graph->edges = memcpy(edges, graph->edges, graph->edge_count * sizeof *edges);
    for (int32_t node = 0; node < own; node++)
        d.doors[node] = (uint8_t)mg_degree(graph, node);
    for (int32_t made = 0; made < count; made++) {
        const int32_t host = least_busy(&d, own);
        if (d.doors[host] >= MOST_DOORS)
            return mg_fail(level->error, MG_IMPOSSIBLE,
                           "vaults: the rooms have doors to spare for %d, not %d", made, count);
        tag(graph, add_after(&d, host), VAULT);
    }
    return mg_graph_index(graph, level->arena) ? MG_OK : mg_no_memory(level->error);
}
