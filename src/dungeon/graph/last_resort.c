/* Beyond the plan there are only escapes, running straight and side by side. The new room is put on the one
 * that is wanted, with its own escapes bent to run on the same way. Those beside it step aside, the outermost
 * first. If the plan is getting too long that way, they all turn aside for good instead.
 *
 *                       +------------------------
 *        +------+       |  +---------------------
 *        |      |-------+  |             +-------
 *        |      |----------+     +------+|
 *        | plan |================| room |+
 *        |      |-------+        +------+--------
 *        +------+       +------------------------
 */
#include "dungeon/graph/last_resort.h"

/* Something with the escapes that leave it: those from `first` on. */
typedef struct {
    mg_level_plan *plan;
    mg_bounds body;
    int32_t first;
} part;

static bool is_endless(const mg_plan_leg *leg)
{
    return mg_leg_length(leg) >= MG_FAR;
}

static int32_t last_leg(const part *p, int32_t half)
{
    int32_t index = p->first;
    while (p->plan->escapes.items[index].half != half || !is_endless(&p->plan->escapes.items[index]))
        index++;
    return index;
}

/* How far in that direction the square must go to be clear of all but the endless legs. */
static int32_t clear_of(const part *p, int direction)
{
    const int32_t width = p->plan->width;
    mg_bounds all = p->body;
    for (int32_t i = p->first; i < p->plan->escapes.count; i++)
        all = mg_united(all, mg_swept(p->plan->escapes.items[i].from, p->plan->escapes.items[i].from, width));
    return MG_MAX(mg_along((mg_point){all.left, all.top}, direction),
                  mg_along((mg_point){all.right, all.bottom}, direction)) +
           width + 1;
}

/* Turns an endless leg aside, once it is clear of the rest. */
static bool bend(const part *p, int32_t index, int direction)
{
    mg_plan_leg *leg = &p->plan->escapes.items[index];
    const mg_point corner = mg_moved(leg->from, leg->direction,
                                     clear_of(p, leg->direction) - mg_along(leg->from, leg->direction));
    leg->cells = mg_swept(leg->from, corner, p->plan->width);
    return mg_plan_add_leg(p->plan, &p->plan->escapes, leg->half, corner, direction, MG_FAR);
}

/* Of the endless legs that run beside this one, the farthest towards that side; itself if there is none. */
static int32_t outermost(const part *p, int32_t index, int side)
{
    const mg_plan_leg *legs = p->plan->escapes.items;
    for (int32_t i = p->first; i < p->plan->escapes.count; i++)
        if (is_endless(&legs[i]) && legs[i].direction == legs[index].direction &&
            mg_along(legs[i].from, side) > mg_along(legs[index].from, side))
            index = i;
    return index;
}

static bool single_out(const part *p, int32_t index)
{
    for (int turn = 1; turn < MG_DIRECTIONS; turn += 2) {
        const int side = (p->plan->escapes.items[index].direction + turn) % MG_DIRECTIONS;
        for (int32_t other; (other = outermost(p, index, side)) != index;)
            if (!bend(p, other, side))
                return false;
    }
    return true;
}

/* Leaves the half-edge's escape as the only one that runs in that direction. */
static bool aim(const part *p, int32_t half, int direction)
{
    for (;;) {
        const int32_t index = last_leg(p, half);
        const int heading = p->plan->escapes.items[index].direction;
        if (!single_out(p, index))
            return false;
        if (heading == direction)
            return true;
        if (!bend(p, index, direction == (heading ^ 2) ? heading ^ 1 : direction))
            return false;
    }
}

static bool radiate(mg_level_plan *plan, const mg_placed_room *room, int32_t first_half, int32_t first_port)
{
    int32_t half = first_half;
    int32_t number = first_port;
    do {
        const mg_port *port = mg_port_at(room->outline, number);
        plan->outlets[half].port = (int16_t)mg_wrap_port(room->outline, number);
        if (!mg_plan_add_leg(plan, &plan->escapes, half, mg_port_square(room, port), port->side, MG_FAR))
            return false;
        number += port->after;
        half = plan->schedule.next[half];
    } while (half != first_half);
    return true;
}

bool mg_radiate_escapes(mg_level_plan *plan, int32_t node)
{
    return mg_degree(plan->graph, node) == 0 ||
           radiate(plan, &plan->rooms[node], plan->graph->halves[plan->graph->first[node]], 0);
}

/* Turns the endless legs that run to either side of that direction into it. */
static bool sweep_forward(const part *p, int direction)
{
    const mg_plan_legs *escapes = &p->plan->escapes;
    for (int32_t i = p->first; i < escapes->count; i++)
        while (is_endless(&escapes->items[i]) && escapes->items[i].direction % 2 != direction % 2)
            if (!bend(p, outermost(p, i, direction), direction))
                return false;
    return true;
}

/* Escapes that must step aside, to that side of their heading. */
typedef struct {
    mg_level_plan *plan;
    int32_t count; /* Of the legs that may have to. */
    int heading, side;
    int32_t edge; /* How far along they are clear of the plan. */
} bundle;

/* Moves those that lie beyond `inner` out to `wanted` at least. Returns how far along they are done. */
static int32_t step_aside(const bundle *b, int32_t inner, int32_t wanted)
{
    mg_plan_legs *escapes = &b->plan->escapes;
    const int32_t pitch = b->plan->width + 1;
    int32_t index = MG_GRAPH_NONE;
    int32_t nearest = wanted;
    for (int32_t i = 0; i < b->count; i++) {
        const int32_t aside = mg_along(escapes->items[i].from, b->side);
        if (is_endless(&escapes->items[i]) && escapes->items[i].direction == b->heading && aside > inner &&
            aside < nearest) {
            index = i;
            nearest = aside;
        }
    }
    if (index == MG_GRAPH_NONE)
        return b->edge;
    const int32_t along = step_aside(b, nearest, wanted + pitch);
    const mg_plan_leg leg = escapes->items[index];
    const mg_point corner = mg_moved(leg.from, b->heading, along - mg_along(leg.from, b->heading));
    escapes->items[index].cells = mg_swept(leg.from, corner, b->plan->width);
    if (mg_plan_add_leg(b->plan, escapes, leg.half, corner, b->side, wanted - nearest))
        mg_plan_add_leg(b->plan, escapes, leg.half, mg_moved(corner, b->side, wanted - nearest), b->heading,
                        MG_FAR);
    return along + pitch;
}

static void shift_leg(mg_plan_leg *leg, mg_point by)
{
    leg->from = (mg_point){leg->from.x + by.x, leg->from.y + by.y};
    leg->cells = (mg_bounds){leg->cells.left + by.x, leg->cells.top + by.y, leg->cells.right + by.x,
                             leg->cells.bottom + by.y};
}

static bool is_too_long(const mg_level_plan *plan, int direction)
{
    enum { LONG = 600 };
    const mg_point size = {plan->extent.right - plan->extent.left, plan->extent.bottom - plan->extent.top};
    return abs(mg_along(size, direction)) > MG_MAX(abs(mg_along(size, direction ^ 1)), LONG);
}

bool mg_place_outside(mg_level_plan *plan, int32_t half, const mg_outline *outline)
{
    const part old = {plan, plan->extent, 0};
    const mg_plan_leg line = plan->escapes.items[last_leg(&old, half)];
    const int back = line.direction ^ 2;
    const bool turns = is_too_long(plan, line.direction);
    if (turns && !single_out(&old, last_leg(&old, half)))
        return false;
    bundle others = {plan, plan->escapes.count, line.direction, .edge = clear_of(&old, line.direction)};

    /* The room is got ready at the origin, and then moved. The first port of a side never wastes a place. */
    const mg_placed_room room = {outline, mg_box_at(outline, (mg_point){0, 0})};
    const part new = {plan, room.box, plan->escapes.count};
    if (!radiate(plan, &room, half ^ 1, outline->first_port[back]) || !aim(&new, half ^ 1, back) ||
        (!turns && !sweep_forward(&new, line.direction)))
        return false;
    const int32_t new_end = plan->escapes.count;
    const mg_point from = plan->escapes.items[last_leg(&new, half ^ 1)].from;
    mg_point corner =
        mg_moved((mg_point){0, 0}, back ^ 1, mg_along(line.from, back ^ 1) - mg_along(from, back ^ 1));
    const int32_t depth = clear_of(&new, back);
    const int32_t reaches[] = {clear_of(&new, back ^ 1), clear_of(&new, back ^ 3)};
    int32_t edge = others.edge;
    for (int i = 0; i < 2; i++) {
        others.side = back ^ (i ? 3 : 1);
        const int32_t done =
            step_aside(&others, mg_along(line.from, others.side), mg_along(corner, others.side) + reaches[i]);
        edge = MG_MAX(edge, done);
    }
    corner = mg_moved(corner, line.direction, edge + depth);
    for (int32_t i = new.first; i < new_end; i++)
        shift_leg(&plan->escapes.items[i], corner);
    mg_plan_put_room(plan, mg_head(plan->graph, half), outline, corner);
    return !plan->out_of_memory;
}
