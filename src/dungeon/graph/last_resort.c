/* Beyond the plan there are only escapes, running straight and side by side. Those beside the one that is
 * wanted are bent away from it, the outermost first, which leaves it alone in half of the plane. The new
 * room's escapes are bent likewise, and the room is put in that half, facing the plan.
 *
 *                    | |        |
 *        +------+    | |        |  +------+
 *        |      |----+ |        +--|      |
 *        | plan |------+           | room |------
 *        |      |==================|      |
 *        |      |----+             +------+
 *        +------+    |
 */
#include "dungeon/graph/last_resort.h"

/* Something with the escapes that leave it: those from `first` on. */
typedef struct {
    mg_floor_plan *plan;
    mg_bounds body;
    int32_t first;
} part;

static bool is_endless(const mg_leg *leg)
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
    mg_leg *leg = &p->plan->escapes.items[index];
    const mg_point corner = mg_moved(leg->from, leg->direction,
                                     clear_of(p, leg->direction) - mg_along(leg->from, leg->direction));
    leg->cells = mg_swept(leg->from, corner, p->plan->width);
    return mg_plan_add_leg(p->plan, &p->plan->escapes, leg->half, corner, direction, MG_FAR);
}

/* Of the endless legs that run beside this one, the farthest towards that side; itself if there is none. */
static int32_t outermost(const part *p, int32_t index, int side)
{
    const mg_leg *legs = p->plan->escapes.items;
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

static bool radiate(mg_floor_plan *plan, const mg_placed_room *room, int32_t first_half, int32_t first_port)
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

bool mg_radiate_escapes(mg_floor_plan *plan, int32_t node)
{
    return mg_degree(plan->graph, node) == 0 ||
           radiate(plan, &plan->rooms[node], plan->graph->halves[plan->graph->first[node]], 0);
}

static void shift_legs(mg_legs *legs, int32_t first, mg_point by)
{
    for (mg_leg *leg = legs->items + first; leg < legs->items + legs->count; leg++) {
        leg->from = (mg_point){leg->from.x + by.x, leg->from.y + by.y};
        leg->cells = (mg_bounds){leg->cells.left + by.x, leg->cells.top + by.y, leg->cells.right + by.x,
                                 leg->cells.bottom + by.y};
    }
}

bool mg_place_outside(mg_floor_plan *plan, int32_t half, const mg_outline *outline)
{
    const part old = {plan, plan->extent, 0};
    const mg_leg line = plan->escapes.items[last_leg(&old, half)];
    const int back = line.direction ^ 2;
    if (!aim(&old, half, line.direction))
        return false;
    const int32_t edge = clear_of(&old, line.direction);

    /* The room is got ready at the origin, and then moved. The first port of a side never wastes a place. */
    const mg_placed_room room = {outline, mg_box_at(outline, (mg_point){0, 0})};
    const part new = {plan, room.box, plan->escapes.count};
    if (!radiate(plan, &room, half ^ 1, outline->first_port[back]) || !aim(&new, half ^ 1, back))
        return false;
    const mg_point from = plan->escapes.items[last_leg(&new, half ^ 1)].from;
    const int32_t ahead = edge + clear_of(&new, back);
    mg_point corner = mg_moved((mg_point){0, 0}, line.direction, ahead);
    corner = mg_moved(corner, back ^ 1, mg_along(line.from, back ^ 1) - mg_along(from, back ^ 1));
    shift_legs(&plan->escapes, new.first, corner);

    const mg_bounds box = mg_box_at(outline, corner);
    plan->rooms[mg_head(plan->graph, half)] = (mg_placed_room){outline, box};
    plan->boxes[plan->box_count++] = box;
    plan->extent = mg_united(plan->extent, box);
    return true;
}
