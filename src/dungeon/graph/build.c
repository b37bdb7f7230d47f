#include "dungeon/graph/build.h"

#include "dungeon/grid/corridor.h"
#include "dungeon/grid/doorway.h"
#include "dungeon/grid/ring.h"
#include "dungeon/stamp/stamp.h"

typedef struct {
    const mg_level_plan *plan;
    mg_level *level;
    const mg_graph *graph;
    mg_point shift;       /* From the plan to the level. */
    const int32_t *order; /* In which a player can reach the nodes. */
} builder;

static mg_point shifted(const builder *b, mg_point point)
{
    return (mg_point){point.x + b->shift.x, point.y + b->shift.y};
}

static mg_cell cell_of(const builder *b, mg_point point)
{
    return mg_cell_of(b->level, shifted(b, point));
}

static mg_point origin_of(const builder *b, int32_t node)
{
    const mg_placed_room *room = &b->plan->rooms[node];
    return shifted(
        b, (mg_point){room->box.left + room->outline->inset.x, room->box.top + room->outline->inset.y});
}

/* What the designer calls it, if the prefab was not chosen for that. */
static const char *type_of(const builder *b, int32_t node)
{
    const mg_graph_node *wanted = &b->graph->nodes[node];
    const mg_prefab *prefab = b->plan->rooms[node].outline->view.prefab;
    /* A pack that has nothing but vaults gives them to every node. */
    const char *type = prefab->role == MG_ROLE_VAULT ? "room" : mg_room_type(b->level->pack, prefab, "room");
    if (wanted->tag_count == 0 || mg_graph_node_has_tag(wanted, type))
        return type;
    return wanted->tags[0];
}

static mg_status stamp_room(const builder *b, int32_t node)
{
    mg_level *level = b->level;
    const mg_outline *outline = b->plan->rooms[node].outline;
    const mg_point origin = origin_of(b, node);
    MG_TRY(mg_stamp(level, &outline->view, origin));
    for (int32_t y = 0; outline->has_outer_doors && y < outline->view.height; y++)
        for (int32_t x = 0; x < outline->view.width; x++)
            if (mg_outline_at(outline, x, y) & MG_OUTLINE_SHUT)
                level->tiles[mg_cell_at(level, origin.x + x, origin.y + y)] = level->pack->wall;
    MG_TRY(mg_add_prefab_room(level, &outline->view, origin, type_of(b, node)));
    level->rooms[node].node = b->graph->nodes[node].id;
    return MG_OK;
}

static const mg_port *port_of(const builder *b, int32_t half)
{
    return &b->plan->rooms[mg_tail(b->graph, half)].outline->ports[b->plan->outlets[half].port];
}

/* Digs from the corridor through the room's wall, and returns where the door goes. */
static mg_line dig_tunnel(const builder *b, int32_t half)
{
    const mg_placed_room *room = &b->plan->rooms[mg_tail(b->graph, half)];
    const mg_port *port = port_of(b, half);
    const int inward = port->side ^ 2;
    const int32_t width = b->plan->width;
    const int32_t to_front = inward == MG_RIGHT || inward == MG_DOWN ? width - 1 : 0;
    const mg_cell front = cell_of(b, mg_moved(mg_port_square(room, port), inward, to_front));
    return (mg_line){mg_dig_ahead(b->level, front, inward, port->depth), mg_step_across(b->level, inward),
                     width};
}

static mg_status hang_gate(const builder *b, int32_t half, mg_line doorway)
{
    const mg_graph_edge *edge = &b->graph->edges[half / 2];
    mg_designed_door door = {.cell = doorway.first, .key = edge->lock, .one_way = edge->one_way};
    door.key_name = edge->lock ? b->graph->keys[edge->lock - 1].name : NULL;
    door.from = edge->ends[0];
    door.to = edge->ends[1];
    door.heading = port_of(b, half)->side ^ (half % 2 ? 2 : 0);
    mg_hang_door(b->level, doorway,
                 edge->lock     ? MG_TILE_LOCKED_DOOR
                 : edge->secret ? MG_TILE_SECRET_DOOR
                                : MG_TILE_DOOR);
    return mg_level_add_designed_door(b->level, door);
}

/* A lock or a one-way door stands at the end that a player comes to first, so that nobody walks a corridor in
 * vain. A secret hides both ends, but for the one that has a lock. */
static mg_status dig_edge(const builder *b, int32_t index)
{
    const mg_graph_edge *edge = &b->graph->edges[index];
    const int near = !edge->one_way && b->order[edge->ends[1]] < b->order[edge->ends[0]];
    const int gate = edge->secret && edge->lock ? !near : near;
    for (int end = 0; end < 2; end++) {
        const mg_line doorway = dig_tunnel(b, 2 * index + end);
        const bool dead_end = end != near && mg_degree(b->graph, edge->ends[end]) == 1;
        if (end == gate && (edge->lock || edge->one_way))
            MG_TRY(hang_gate(b, 2 * index + end, doorway));
        else if (edge->secret && !dead_end)
            mg_hang_door(b->level, doorway, MG_TILE_SECRET_DOOR);
        else
            MG_TRY(mg_level_add_entrance(b->level, doorway.first));
    }
    return MG_OK;
}

/* Free ground near the middle of a room: plain if there is any, then where an exit would plug nothing, and
 * then in the open. The prefab has some. */
static mg_point find_vacancy(const builder *b, int32_t node)
{
    enum { PLAIN_MERIT = 1 << 20, WAY_ROUND_MERIT = 1 << 19, OPEN_MERIT = 1 << 16 };
    const mg_level *level = b->level;
    const mg_outline *outline = b->plan->rooms[node].outline;
    const mg_point origin = origin_of(b, node);
    mg_point best = origin;
    int32_t most = INT32_MIN;
    for (int32_t y = 0; y < outline->view.height; y++) {
        for (int32_t x = 0; x < outline->view.width; x++) {
            const mg_cell cell = mg_cell_at(level, origin.x + x, origin.y + y);
            if (!(mg_outline_at(outline, x, y) & MG_OUTLINE_REACHED) || !mg_is_vacant(level, cell))
                continue;
            const int32_t merit = PLAIN_MERIT * mg_is(level, cell, MG_TRAIT_PLAIN) +
                                  WAY_ROUND_MERIT * mg_has_way_round(level, cell) +
                                  OPEN_MERIT * mg_count_bits(mg_sides_with(level, cell, MG_TRAIT_OPEN)) -
                                  abs(2 * x + 1 - outline->view.width) -
                                  abs(2 * y + 1 - outline->view.height);
            best = merit > most ? (mg_point){origin.x + x, origin.y + y} : best;
            most = MG_MAX(most, merit);
        }
    }
    return best;
}

static mg_status place_stairs(const builder *b, int32_t node, mg_symbol_kind kind, mg_point *stairs)
{
    const mg_view *view = &b->plan->rooms[node].outline->view;
    if ((kind == MG_SYMBOL_START ? view->prefab->start : view->prefab->exit) != MG_NO_CELL)
        MG_TRY(mg_place_stairs(b->level, view, origin_of(b, node), kind));
    if (stairs->x < 0 || !mg_is_vacant(b->level, mg_cell_of(b->level, *stairs)))
        *stairs = find_vacancy(b, node);
    b->level->marks[mg_cell_of(b->level, *stairs)] |= MG_MARK_TAKEN;
    return MG_OK;
}

static mg_status place_keys(const builder *b)
{
    mg_level *level = b->level;
    for (int32_t i = 0; i < b->graph->key_count; i++) {
        const mg_graph_key *key = &b->graph->keys[i];
        MG_TRY(mg_level_add_entity(level, "key", mg_cell_of(level, find_vacancy(b, key->node))));
        level->entities[level->entity_count - 1].key = i + 1;
        level->entities[level->entity_count - 1].name = key->name;
    }
    return MG_OK;
}

mg_status mg_build_plan(const mg_level_plan *plan)
{
    mg_level *level = plan->level;
    const mg_graph *graph = plan->graph;
    const mg_bounds extent = mg_grown(plan->extent, 1);
    const builder b = {
        plan, level, graph, {-extent.left, -extent.top}, mg_graph_visiting_order(graph, level->arena)};
    if (!b.order)
        return mg_no_memory(level->error);
    MG_TRY(mg_level_begin(level, extent.right - extent.left + 1, extent.bottom - extent.top + 1));
    mg_level_fill(level, level->tiles, mg_level_patch(level), level->pack->wall);
    level->links_are_designed = true;
    for (int32_t node = 0; node < graph->node_count; node++)
        MG_TRY(stamp_room(&b, node));
    for (int32_t i = 0; i < plan->corridors.count; i++) {
        const mg_plan_leg *leg = &plan->corridors.items[i];
        mg_dig_corridor(level, cell_of(&b, leg->from),
                        cell_of(&b, mg_moved(leg->from, leg->direction, mg_leg_length(leg))));
    }
    for (int32_t edge = 0; edge < graph->edge_count; edge++)
        MG_TRY(dig_edge(&b, edge));
    MG_TRY(place_stairs(&b, graph->start, MG_SYMBOL_START, &level->start));
    MG_TRY(place_stairs(&b, graph->exit, MG_SYMBOL_EXIT, &level->exit));
    return place_keys(&b);
}
