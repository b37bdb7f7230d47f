/* A room is tried in ever more distant places: door to door with the room before it, then near by with a
 * routed corridor, then along the edge's escape, and at last outside everything. Within each round the places
 * are drawn at random and tried best first. */
#include "dungeon/graph/placing.h"

#include "dungeon/graph/last_resort.h"
#include "dungeon/graph/router.h"
#include "dungeon/grid/dice.h"

enum { NONE = MG_GRAPH_NONE, UNIT = 256, LONGEST_GAP = 2, USUAL_GAP = 2 };
enum { SAMPLES = 10, EAR_SAMPLES = 24, TRIES_A_ROUND = 3, ADJOINING_ROUNDS = 2, ROUTED_ROUNDS = 7 };
/* Scores are in steps of corridor. */
enum { BEND_SCORE = 4, U_TURN_SCORE = 12, SHUT_IN_SCORE = 14, JITTER = 4, WORK_A_TRY = 20 };

typedef struct {
    mg_point corner;
    int32_t score;
    int32_t ports[2], gap; /* Of a straight corridor; the first is MG_NO_PORT if it has to be routed. */
} place;

typedef struct {
    mg_placer *placer;
    mg_floor_plan *plan;
    const mg_step *step;
    const mg_outline *outline;
    int32_t node;
    mg_port_range from;
    int32_t pace;                       /* From the middle of one room to the middle of the next. */
    mg_point aim;                       /* For the middle of the room. */
    bool stretched;                     /* The ear has too few rooms for the way that it has to go. */
    mg_port_range links[MG_DIRECTIONS]; /* Of placed rooms that the new one will be joined to next. */
    int32_t link_count;
    place best[TRIES_A_ROUND];
    int32_t best_count;
} search;

static int32_t distance(mg_point a, mg_point b)
{
    const int32_t across = abs(a.x - b.x);
    const int32_t down = abs(a.y - b.y);
    return MG_MAX(across, down) + MG_MIN(across, down) * 3 / 8; /* Within 7% of the straight line. */
}

/* The point so many steps along some legs. */
static mg_point point_along(const mg_legs *legs, int32_t half, int32_t steps)
{
    mg_point at = {0, 0};
    for (const mg_leg *leg = legs->items; leg < legs->items + legs->count && steps >= 0; leg++) {
        if (leg->half != half)
            continue;
        at = mg_moved(leg->from, leg->direction, MG_MIN(steps, mg_leg_length(leg)));
        steps -= mg_leg_length(leg);
    }
    return at;
}

/* An ear with rooms to spare swings out to the right, like the side of a trapezium whose base is `length`. */
static mg_point swing_out(const search *s, mg_point from, mg_point towards, int32_t length)
{
    enum { SHARPEST = -UNIT * 2 / 5 };
    const int32_t spare = length - (s->step->hops - 2) * s->pace;
    const int32_t cosine = MG_CLAMP(UNIT * spare / (2 * s->pace), SHARPEST, UNIT);
    const int32_t sine = (int32_t)mg_isqrt((uint64_t)(UNIT * UNIT - cosine * cosine));
    const mg_point way = {towards.x - from.x, towards.y - from.y};
    const int64_t scale = (int64_t)UNIT * MG_MAX(distance(from, towards), 1);
    return (mg_point){from.x + (int32_t)((int64_t)(way.x * cosine - way.y * sine) * s->pace / scale),
                      from.y + (int32_t)((int64_t)(way.y * cosine + way.x * sine) * s->pace / scale)};
}

static void aim_ear(search *s)
{
    const mg_step *step = s->step;
    const mg_point from = mg_centre(s->from.room->box);
    mg_point towards = mg_centre(s->plan->rooms[mg_tail(s->plan->graph, step->goal)].box);
    int32_t length = distance(from, towards);
    const mg_path *guide = s->placer->guided && length > 0
                               ? mg_route_between(s->plan, step->half, step->goal, true, INT32_MAX)
                               : NULL;
    if (guide) {
        int32_t steps = 0;
        for (int32_t i = 0; i < guide->legs.count; i++)
            steps += mg_leg_length(&guide->legs.items[i]);
        length = MG_MAX(length, steps * 7 / 8 + s->pace);
        if (steps > s->pace)
            towards =
                point_along(&guide->legs, step->half, MG_MAX(s->pace, length / step->hops) - s->pace / 2);
        s->stretched = length > step->hops * s->pace * 3 / 2;
    }
    s->aim = s->stretched ? towards : swing_out(s, from, towards, length);
}

/* The edges that the steps after this one will close at the new room. */
static void find_links(search *s)
{
    const mg_floor_plan *plan = s->plan;
    const mg_step *end = plan->schedule.steps + plan->graph->edge_count;
    for (const mg_step *next = s->step + 1; next < end && next->closes && s->link_count < MG_DIRECTIONS;
         next++)
        for (int32_t half = next->half, ends = 2; ends > 0; half ^= 1, ends--)
            if (mg_head(plan->graph, half) == s->node &&
                mg_tail(plan->graph, half) != mg_tail(plan->graph, s->step->half))
                s->links[s->link_count++] = mg_plan_free_ports(plan, half, false);
}

static bool note_if_near(mg_placer *placer, mg_bounds area, mg_bounds thing)
{
    if (!mg_overlap(area, thing))
        return true;
    mg_bounds *near = mg_arena_grow(placer->plan->level->arena, placer->near, placer->near_count,
                                    &placer->near_capacity, sizeof *near);
    if (!near) {
        placer->plan->out_of_memory = true;
        return false;
    }
    placer->near = near;
    near[placer->near_count++] = thing;
    return true;
}

static bool gather_near(mg_placer *placer, mg_bounds area)
{
    const mg_floor_plan *plan = placer->plan;
    placer->near_count = 0;
    for (int32_t i = 0; i < plan->box_count; i++)
        if (!note_if_near(placer, area, plan->boxes[i]))
            return false;
    for (int32_t i = 0; i < plan->corridors.count; i++)
        if (!note_if_near(placer, area, plan->corridors.items[i].cells))
            return false;
    return true;
}

static bool is_free(const mg_placer *placer, mg_bounds box)
{
    bool taken = false;
    for (size_t i = 0; i < placer->near_count; i++)
        taken |= mg_overlap(box, placer->near[i]);
    return !taken;
}

/* About how long a corridor from one of those ports to the box would be. */
static int32_t estimate_link(const search *s, const mg_port_range *range, mg_bounds box)
{
    enum { CORNER = 2 };
    const int32_t width = s->plan->width;
    const mg_bounds lanes = {box.left + CORNER, box.top + CORNER, box.right - CORNER - width + 1,
                             box.bottom - CORNER - width + 1};
    int32_t least = INT16_MAX;
    for (int32_t number = range->first; number < range->first + range->count;
         number += 1 + range->count / 16) {
        const mg_port *port = mg_port_at(range->room->outline, number);
        const mg_point square = mg_port_square(range->room, port);
        const int32_t ahead = MG_MIN(mg_along((mg_point){box.left - width, box.top - width}, port->side),
                                     mg_along((mg_point){box.right + 1, box.bottom + 1}, port->side)) -
                              mg_along(square, port->side);
        const bool in_line = port->side % 2 ? square.y >= lanes.top && square.y <= lanes.bottom
                                            : square.x >= lanes.left && square.x <= lanes.right;
        const int32_t turns = in_line                 ? (ahead >= 0 ? 0 : 2 * U_TURN_SCORE)
                              : ahead >= -s->pace / 2 ? BEND_SCORE
                                                      : U_TURN_SCORE;
        least = MG_MIN(least, mg_steps_to(square, lanes) + turns + port->cost / 2);
    }
    return least;
}

/* How many of the rooms that are to follow would find no side to stand at. */
static int32_t count_shut_in(const search *s, mg_bounds box)
{
    int32_t wanted = mg_degree(s->plan->graph, s->node) - 1 - s->link_count;
    wanted = MG_MIN(wanted + (s->plan->schedule.followers[s->node] > wanted), MG_DIRECTIONS - 1);
    for (int side = 0; side < MG_DIRECTIONS && wanted > 0; side++) {
        const mg_point middle = mg_moved(mg_centre(box), side, s->pace);
        wanted -= is_free(s->placer,
                          mg_grown(mg_swept(middle, middle, 1), (s->pace - USUAL_GAP - s->plan->width) / 2));
    }
    return MG_MAX(wanted, 0);
}

/* A room off the cycles keeps close to the rest, but the fewer rooms follow it the more so. */
static int32_t score_position(const search *s, mg_bounds box)
{
    enum { FEW_FOLLOWERS = 3 };
    const mg_bounds extent = s->plan->extent;
    const int32_t shut_in = SHUT_IN_SCORE * count_shut_in(s, box);
    if (s->step->goal != NONE) {
        int32_t score = shut_in / 2 + distance(mg_centre(box), s->aim) / (s->link_count > 0 ? 4 : 1);
        for (int32_t i = 0; i < s->link_count; i++)
            score += estimate_link(s, &s->links[i], box);
        return score;
    }
    const mg_bounds grown = mg_united(extent, box);
    const int32_t growth = (grown.right - grown.left + grown.bottom - grown.top) -
                           (extent.right - extent.left + extent.bottom - extent.top);
    const int32_t remoteness = distance(mg_centre(box), mg_centre(extent));
    return shut_in + growth / 2 +
           remoteness / (s->plan->schedule.followers[s->node] <= FEW_FOLLOWERS ? 2 : 4);
}

static void consider(search *s, place found)
{
    int32_t at = s->best_count;
    if (at == TRIES_A_ROUND && found.score >= s->best[--at].score)
        return;
    s->best_count = at + 1;
    for (; at > 0 && s->best[at - 1].score > found.score; at--)
        s->best[at] = s->best[at - 1];
    s->best[at] = found;
}

/* The better of two, so that most doors are near the middle of their wall. */
static int32_t pick_port(const mg_outline *outline, int32_t first, int32_t count, mg_rng *rng)
{
    mg_dice dice = mg_dice_from(rng);
    const int32_t one = mg_wrap_port(outline, first + mg_dice_below(&dice, count));
    const int32_t other = mg_wrap_port(outline, first + mg_dice_below(&dice, count));
    return outline->ports[other].cost < outline->ports[one].cost ? other : one;
}

static void sample_adjoining(search *s, int32_t longest_gap)
{
    mg_rng *rng = &s->plan->level->rng;
    const mg_outline *outline = s->outline;
    place found = {.ports = {pick_port(s->from.room->outline, s->from.first, s->from.count, rng)}};
    const mg_port *port = &s->from.room->outline->ports[found.ports[0]];
    const int32_t *facing = &outline->first_port[port->side ^ 2];
    if (facing[0] == facing[1] || !mg_range_allows(&s->from, found.ports[0]))
        return;
    found.ports[1] = pick_port(outline, facing[0], facing[1] - facing[0], rng);
    mg_dice dice = mg_dice_from(rng);
    found.gap = mg_dice_below(&dice, longest_gap + 1);
    const mg_port *other = &outline->ports[found.ports[1]];
    const mg_point first = mg_port_square(s->from.room, port);
    const mg_point last = mg_moved(first, port->side, found.gap);
    found.corner = (mg_point){last.x - other->square.x, last.y - other->square.y};
    const mg_bounds box = mg_box_at(outline, found.corner);
    if (!is_free(s->placer, box) ||
        !mg_port_leaves_room(outline, found.ports[1], mg_degree(s->plan->graph, s->node)))
        return;
    found.score =
        score_position(s, box) + port->cost + other->cost + found.gap / 2 + mg_dice_below(&dice, JITTER);
    consider(s, found);
}

static void sample_around(search *s, mg_point middle, int32_t radius)
{
    mg_rng *rng = &s->plan->level->rng;
    place found = {.ports = {MG_NO_PORT}};
    found.corner.x = middle.x - s->outline->width / 2 + mg_rng_between(rng, -radius, radius);
    found.corner.y = middle.y - s->outline->height / 2 + mg_rng_between(rng, -radius, radius);
    const mg_bounds box = mg_box_at(s->outline, found.corner);
    if (!is_free(s->placer, box))
        return;
    found.score = score_position(s, box) + estimate_link(s, &s->from, box) / (s->stretched ? 2 : 1);
    consider(s, found);
}

static bool join(mg_floor_plan *plan, int32_t half, bool strict, int32_t limit)
{
    const mg_path *path = mg_route_between(plan, half, half ^ 1, strict, limit);
    return path && mg_plan_add_corridor(plan, half, path) && mg_route_escapes(plan);
}

static bool build_at(const search *s, const place *at, int32_t limit)
{
    mg_floor_plan *plan = s->plan;
    const int32_t half = s->step->half;
    if (at->ports[0] == MG_NO_PORT) {
        mg_plan_add_room(plan, s->node, s->outline, at->corner);
        return join(plan, half, false, limit);
    }
    const mg_port *port = &s->from.room->outline->ports[at->ports[0]];
    const mg_point first = mg_port_square(s->from.room, port);
    mg_leg leg = {mg_swept(first, mg_moved(first, port->side, at->gap), plan->width), first, half,
                  port->side};
    if (!mg_plan_has_room_for_leg(plan, leg.cells))
        return false;
    mg_plan_add_room(plan, s->node, s->outline, at->corner);
    return mg_plan_add_corridor(plan, half, &(mg_path){{&leg, 1, 1}, {at->ports[0], at->ports[1]}}) &&
           mg_route_escapes(plan);
}

static bool try_best(search *s, int32_t limit)
{
    for (int32_t i = 0; i < s->best_count; i++) {
        s->plan->work += WORK_A_TRY;
        if (build_at(s, &s->best[i], limit))
            return true;
        mg_plan_restore(s->plan, &s->placer->before);
    }
    s->best_count = 0;
    return false;
}

/* Holds the room and its neighbours-to-be, if its middle is within the radius. */
static mg_bounds area_round(const search *s, mg_point middle, int32_t radius)
{
    return mg_grown(mg_swept(middle, middle, 1),
                    radius + MG_MAX(s->outline->width, s->outline->height) + s->pace * 3 / 2);
}

static bool place_adjoining(search *s)
{
    const mg_bounds box = s->from.room->box;
    const int32_t radius = MG_MAX(box.right - box.left, box.bottom - box.top) / 2 + s->plan->width;
    for (int32_t round = 0, gap = LONGEST_GAP; round < ADJOINING_ROUNDS; round++, gap *= 3) {
        if (!gather_near(s->placer, area_round(s, mg_centre(box), radius + gap + 1)))
            return false;
        for (int32_t i = s->step->goal == NONE && round == 0 ? SAMPLES : EAR_SAMPLES; i > 0; i--)
            sample_adjoining(s, gap);
        if (try_best(s, 0))
            return true;
    }
    return false;
}

static bool place_around(search *s, mg_point middle, int32_t limit)
{
    if (!gather_near(s->placer, area_round(s, middle, s->pace)))
        return false;
    for (int32_t i = 0; i < EAR_SAMPLES; i++)
        sample_around(s, middle, s->pace);
    return try_best(s, limit);
}

static bool place_along_escape(search *s)
{
    for (int32_t round = 0, steps = s->pace / 2; round < ROUTED_ROUNDS;
         round++, steps += s->pace / 2 + steps / 2)
        if (place_around(s, point_along(&s->plan->escapes, s->step->half, steps), steps + 3 * s->pace))
            return true;
    return false;
}

bool mg_place_room(mg_placer *placer, const mg_step *step, const mg_outline *outline)
{
    mg_floor_plan *plan = placer->plan;
    search s = {.placer = placer, .plan = plan, .step = step, .outline = outline};
    s.node = mg_head(plan->graph, step->half);
    s.from = mg_plan_free_ports(plan, step->half, false);
    const mg_outline *before = s.from.room->outline;
    s.pace =
        (outline->width + outline->height + before->width + before->height) / 4 + plan->width + USUAL_GAP / 2;
    if (step->goal != NONE) {
        aim_ear(&s);
        find_links(&s);
    }
    if (!mg_plan_save(plan, &placer->before))
        return false;
    if (s.stretched && place_around(&s, s.aim, 2 * distance(s.aim, mg_centre(s.from.room->box)) + 2 * s.pace))
        return true;
    if (place_adjoining(&s) || place_along_escape(&s))
        return true;
    return !plan->out_of_memory && mg_place_outside(plan, step->half, outline) &&
           join(plan, step->half, true, INT32_MAX);
}

/* The shortest way may go round the wrong side of something. The way between the escapes never does. */
bool mg_close_cycle(mg_placer *placer, int32_t half)
{
    mg_floor_plan *plan = placer->plan;
    if (!mg_plan_save(plan, &placer->before))
        return false;
    if (join(plan, half, false, INT32_MAX))
        return true;
    mg_plan_restore(plan, &placer->before);
    return join(plan, half, true, INT32_MAX);
}
