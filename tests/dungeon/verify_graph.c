/* That the tiles are the designer's graph, and that no order of moves leaves the player stuck. */
#include "base/numbers.h"
#include "content/graph/graph.h"
#include "inspection.h"

#include <string.h>

enum { MOST_KEYS_PLAYED = 8 };

/* What a stretch of floor outside the rooms was found to be. */
typedef struct {
    int32_t rooms[2], room_count;
    int32_t lock, from; /* `from` is NONE unless it is one-way. */
    bool secret, matched;
} corridor;

typedef struct {
    const inspection *in;
    const mg_graph *graph;
    int32_t *room_of, *corridor_of;
    corridor *corridors;
    int32_t corridor_count;
} survey;

static void find_corridors(survey *s)
{
    const inspection *in = s->in;
    memset(s->room_of, NONE, in->cell_count * sizeof *s->room_of);
    for (int32_t id = 0; id < (int32_t)in->map->room_count; id++) {
        const mg_room *room = &in->map->rooms[id];
        for (int32_t i = 0; i < room->width * room->height; i++)
            s->room_of[cell_at(in, room->x + i % room->width, room->y + i / room->width)] = id;
    }
    bool *outside = take(in, in->cell_count, sizeof *outside);
    for (int32_t cell = 0; cell < in->cell_count; cell++)
        outside[cell] = in->walkable[cell] && s->room_of[cell] == NONE;
    s->corridor_count = label_regions(in, outside, s->corridor_of);
    s->corridors = take(in, s->corridor_count, sizeof *s->corridors);
    for (int32_t i = 0; i < s->corridor_count; i++)
        s->corridors[i].from = NONE;
}

/* A diagonal step counts, so that nothing leaks for eight-way movement either. */
static const char *contact_fault(const survey *s, int32_t cell)
{
    const inspection *in = s->in;
    for (int32_t i = 0; i < 9; i++) {
        const int32_t next =
            cell_at(in, cell % in->map->width + i % 3 - 1, cell / in->map->width + i / 3 - 1);
        if (next == NONE || !in->walkable[next] || s->room_of[next] == s->room_of[cell]) {
            REQUIRE(next == NONE || !in->walkable[next] || s->corridor_of[next] == s->corridor_of[cell],
                    "two corridors touch");
            continue;
        }
        REQUIRE(s->room_of[cell] == NONE || s->room_of[next] == NONE, "two rooms touch");
        corridor *way = s->room_of[cell] == NONE ? &s->corridors[s->corridor_of[cell]] : NULL;
        const int32_t room = s->room_of[next];
        if (!way || (way->room_count > 0 && way->rooms[0] == room) ||
            (way->room_count > 1 && way->rooms[1] == room))
            continue;
        REQUIRE(way->room_count < 2, "a corridor touches three rooms");
        way->rooms[way->room_count++] = room;
    }
    return NULL;
}

/* Whether a cell that is in no corridor was dug through a room's wall. */
static bool is_tunnel(const survey *s, int32_t cell)
{
    return s->in->walkable[cell] && !is_drawn_floor(s->in, &s->in->map->rooms[s->room_of[cell]], cell);
}

/* A door of a room that is no rectangle may lie inside the box round its floor. */
static corridor *corridor_at(const survey *s, const mg_door *door)
{
    const int32_t first = cell_at(s->in, door->x, door->y);
    const bool upright =
        door->height > 1 || (door->width == 1 && s->in->walkable[neighbour(s->in, first, 1)]);
    int32_t ends[2] = {first, first};
    for (int32_t turn = 0; ends[0] != NONE || ends[1] != NONE; turn++) {
        int32_t *end = &ends[turn % 2];
        if (*end != NONE && s->corridor_of[*end] != NONE)
            return &s->corridors[s->corridor_of[*end]];
        const bool goes_on = *end == first || (*end != NONE && is_tunnel(s, *end));
        *end = goes_on ? neighbour(s->in, *end, upright + 2 * (turn % 2)) : NONE;
    }
    return NULL;
}

/* A one-way door has the room that it leads out of just behind it, or the one that it leads to just ahead. */
static bool leads_onward(const survey *s, const mg_door *door)
{
    const int32_t cell = cell_at(s->in, door->x, door->y);
    const int32_t ahead = neighbour(s->in, cell, door->heading);
    const int32_t behind = neighbour(s->in, cell, door->heading ^ 2);
    return s->in->walkable[ahead] && s->in->walkable[behind] &&
           (door->key && s->room_of[ahead] == door->to) != (s->room_of[behind] == door->from);
}

static const char *gates_fault(const survey *s)
{
    for (size_t i = 0; i < s->in->map->door_count; i++) {
        const mg_door *door = &s->in->map->doors[i];
        if (!door->key && !door->one_way && !door->secret)
            continue;
        corridor *way = corridor_at(s, door);
        REQUIRE(way || door->secret, "a locked or one-way door is in no corridor");
        /* A closet that the secrets pass digs off a corridor is not the edge's secret. */
        if (!way || (!door->key && !door->one_way && request_value(s->in->request, "secrets") > 0))
            continue;
        REQUIRE(!door->key || (!way->lock && strcmp(door->key_name, s->graph->keys[door->key - 1].name) == 0),
                "a lock is doubled or misnamed");
        REQUIRE(!door->one_way ||
                    (door->from != door->to && door->from + door->to == way->rooms[0] + way->rooms[1]),
                "a one-way door names the wrong rooms");
        REQUIRE(!door->one_way || leads_onward(s, door), "a one-way door has the wrong heading");
        way->lock = MG_MAX(way->lock, door->key);
        way->from = door->one_way ? door->from : way->from;
        way->secret |= door->secret;
    }
    return NULL;
}

static bool is_edge(const survey *s, const corridor *way, const mg_graph_edge *edge)
{
    const int turned = way->rooms[0] != edge->ends[0];
    return way->room_count == 2 && !way->matched && way->rooms[turned] == edge->ends[0] &&
           way->rooms[!turned] == edge->ends[1] && way->lock == edge->lock &&
           way->from == (edge->one_way ? edge->ends[0] : NONE) &&
           (way->secret == edge->secret || request_value(s->in->request, "secrets") > 0);
}

static const char *edges_fault(const survey *s)
{
    int32_t unmatched = -MG_MAX(request_value(s->in->request, "vaults"), 0) - s->graph->edge_count;
    for (int32_t i = 0; i < s->corridor_count; i++)
        unmatched += s->corridors[i].room_count == 2;
    REQUIRE(unmatched == 0, "the corridors are not as many as the edges");
    for (int32_t edge = 0; edge < s->graph->edge_count; edge++) {
        int32_t i = 0;
        while (i < s->corridor_count && !is_edge(s, &s->corridors[i], &s->graph->edges[edge]))
            i++;
        REQUIRE(i < s->corridor_count, "an edge has no corridor like it");
        s->corridors[i].matched = true;
    }
    return NULL;
}

static const char *contents_fault(const survey *s)
{
    const mg_map *map = s->in->map;
    const mg_graph *graph = s->graph;
    REQUIRE((int32_t)map->room_count ==
                graph->node_count + MG_MAX(request_value(s->in->request, "vaults"), 0),
            "the rooms are not as many as the nodes");
    for (int32_t node = 0; node < graph->node_count; node++)
        REQUIRE(strcmp(map->rooms[node].node, graph->nodes[node].id) == 0, "a room names the wrong node");
    REQUIRE(s->room_of[cell_at(s->in, map->start.x, map->start.y)] == graph->start &&
                s->room_of[cell_at(s->in, map->exit.x, map->exit.y)] == graph->exit,
            "the stairs are in the wrong rooms");
    int32_t keys = 0;
    for (size_t i = 0; i < map->entity_count; i++) {
        const mg_entity *e = &map->entities[i];
        REQUIRE(!e->key ||
                    (e->key == ++keys && strcmp(e->name, graph->keys[keys - 1].name) == 0 &&
                     s->room_of[cell_at(s->in, (int32_t)e->x, (int32_t)e->y)] == graph->keys[keys - 1].node),
                "a key is not where the graph has it");
    }
    REQUIRE(keys == graph->key_count, "a key is missing");
    return NULL;
}

/* A state is a node and a set of keys, and a move takes a key or passes an edge. NONE if it is not allowed.
 */
static int32_t after_move(const mg_graph *graph, int32_t state, int32_t move)
{
    const int32_t node = state % graph->node_count;
    const int32_t keys = state / graph->node_count;
    if (move < graph->key_count)
        return graph->keys[move].node == node ? (keys | 1 << move) * graph->node_count + node : NONE;
    const int32_t at = graph->first[node] + move - graph->key_count;
    const mg_graph_edge *edge = &graph->edges[graph->halves[at] / 2];
    if ((edge->one_way && edge->ends[0] != node) || (edge->lock && !(keys >> (edge->lock - 1) & 1)))
        return NONE;
    return state - node + edge->ends[0] + edge->ends[1] - node;
}

bool can_get_stuck(const mg_graph *graph, mg_arena *scratch)
{
    enum { REACHED = 1, WINS = 2 };
    const inspection in = {.scratch = scratch};
    const int32_t count = graph->node_count << graph->key_count;
    uint8_t *marks = take(&in, count, 1);
    marks[graph->start] = REACHED;
    for (bool changed = true; changed;) {
        changed = false;
        for (int32_t state = 0; state < count; state++) {
            const int32_t node = state % graph->node_count;
            for (int32_t move = 0; marks[state] && move < graph->key_count + mg_degree(graph, node); move++) {
                const int32_t next = after_move(graph, state, move);
                if (next == NONE)
                    continue;
                const bool wins = marks[next] & WINS || next % graph->node_count == graph->exit;
                changed |= !marks[next] || (wins && !(marks[state] & WINS));
                marks[next] |= REACHED;
                marks[state] |= wins ? WINS : 0;
            }
        }
    }
    for (int32_t state = 0; state < count; state++)
        if (marks[state] == REACHED && state % graph->node_count != graph->exit)
            return true;
    return false;
}

const char *graph_fault(const inspection *in)
{
    if (!in->request->graph)
        return NULL;
    survey s = {.in = in, .graph = in->request->graph, .room_of = take(in, in->cell_count, sizeof(int32_t))};
    s.corridor_of = take(in, in->cell_count, sizeof(int32_t));
    find_corridors(&s);
    const char *fault = contents_fault(&s);
    for (int32_t cell = 0; cell < in->cell_count && !fault; cell++)
        fault = in->walkable[cell] ? contact_fault(&s, cell) : NULL;
    fault = fault ? fault : gates_fault(&s);
    fault = fault ? fault : edges_fault(&s);
    REQUIRE(fault || s.graph->key_count > MOST_KEYS_PLAYED || !can_get_stuck(s.graph, in->scratch),
            "a player can get stuck");
    return fault;
}
