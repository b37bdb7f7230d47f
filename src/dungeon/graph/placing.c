/* A room is tried in ever more distant places: door to door with the room before it, then along the
 * edge's escape with a routed corridor, and at last outside everything. Within each round the places
 * are drawn at random and tried best first. */
#include "dungeon/graph/placing.h"

#include "dungeon/graph/escapes.h"
#include "dungeon/graph/last_resort.h"
#include "dungeon/graph/router.h"
#include "dungeon/grid/dice.h"

enum { FEW_SAMPLES = 10, SAMPLES = 24, TRIES_A_ROUND = 3, LONGEST_GAP = 2, JITTER = 4, WORK_A_TRY = 20 };

typedef struct {
    mg_point corner;
    int32_t score;
    int32_t ports[2], gap; /* Of a straight corridor; the first is MG_NO_PORT if it has to be routed. */
} place;

typedef struct {
    mg_level_plan *plan;
    mg_scorer *scorer;
    const mg_attempt *attempt;
    const mg_outline *outline;
    int32_t half;
    mg_port_range from;
    bool strict; /* A routed corridor goes round the escapes. */
    place best[TRIES_A_ROUND];
    int32_t best_count;
} search;

/* In a large plan, escapes run in bundles between the branches. Hardly one place in ten that cuts a bundle
 * leaves them all another way out, and it takes long to learn that. */
static bool cuts_a_bundle(const search *s, const place *at)
{
    enum { BUNDLE = 2, BUNDLE_IF_ADJOINING = 3 };
    return mg_plan_is_large(s->plan) &&
           mg_plan_count_escapes_in(s->plan, mg_box_at(s->outline, at->corner), s->half) >=
               (at->ports[0] == MG_NO_PORT ? BUNDLE : BUNDLE_IF_ADJOINING);
}

static void consider(search *s, place found)
{
    int32_t at = s->best_count;
    if ((at == TRIES_A_ROUND && found.score >= s->best[--at].score) || cuts_a_bundle(s, &found))
        return;
    s->best_count = at + 1;
    for (; at > 0 && s->best[at - 1].score > found.score; at--)
        s->best[at] = s->best[at - 1];
    s->best[at] = found;
}

/* The better of two, so that most doors are near the middle of their wall. */
static int32_t pick_port(const mg_port_range *range, mg_rng *rng)
{
    mg_dice dice = mg_dice_from(rng);
    const int32_t one = mg_wrap_port(range->room->outline, range->first + mg_dice_below(&dice, range->count));
    const int32_t other =
        mg_wrap_port(range->room->outline, range->first + mg_dice_below(&dice, range->count));
    return mg_range_cost(range, other) < mg_range_cost(range, one) ? other : one;
}

static void sample_adjoining(search *s)
{
    mg_rng *rng = &s->plan->level->rng;
    const mg_outline *outline = s->outline;
    place found = {.ports = {pick_port(&s->from, rng)}};
    const mg_port *port = &s->from.room->outline->ports[found.ports[0]];
    const int32_t *side = &outline->first_port[port->side ^ 2];
    const mg_port_range facing = {&(mg_placed_room){.outline = outline}, side[0], side[1] - side[0],
                                  .doors = mg_degree(s->plan->graph, s->scorer->node)};
    if (facing.count == 0 || !mg_range_allows(&s->from, found.ports[0]))
        return;
    found.ports[1] = pick_port(&facing, rng);
    mg_dice dice = mg_dice_from(rng);
    found.gap = mg_dice_below(&dice, LONGEST_GAP + 1);
    const mg_port *other = &outline->ports[found.ports[1]];
    const mg_point last = mg_moved(mg_port_square(s->from.room, port), port->side, found.gap);
    found.corner = (mg_point){last.x - other->square.x, last.y - other->square.y};
    const mg_bounds box = mg_box_at(outline, found.corner);
    if (!mg_is_free(s->scorer, box) || !mg_range_allows(&facing, found.ports[1]))
        return;
    found.score = mg_score_box(s->scorer, box) + mg_range_cost(&s->from, found.ports[0]) + other->cost +
                  found.gap / 2 + mg_dice_below(&dice, JITTER);
    consider(s, found);
}

static void sample_around(search *s, mg_point corner)
{
    const int32_t pace = s->scorer->pace;
    place found = {.ports = {MG_NO_PORT}};
    found.corner.x = corner.x + mg_rng_between(&s->plan->level->rng, -pace, pace);
    found.corner.y = corner.y + mg_rng_between(&s->plan->level->rng, -pace, pace);
    const mg_bounds box = mg_box_at(s->outline, found.corner);
    if (!mg_is_free(s->scorer, box))
        return;
    found.score = mg_score_box(s->scorer, box) +
                  mg_score_link(s->scorer, &s->from, box) / (s->scorer->aim.stretched ? 2 : 1);
    consider(s, found);
}

static bool join(mg_level_plan *plan, int32_t half, bool strict, int32_t limit)
{
    const mg_plan_path *path = mg_route_between(plan, half, half ^ 1, strict, limit);
    return path && mg_plan_add_corridor(plan, half, path) && mg_restore_escapes(plan);
}

static bool build_at(const search *s, const place *at, int32_t limit)
{
    mg_level_plan *plan = s->plan;
    if (at->ports[0] == MG_NO_PORT) {
        mg_plan_add_room(plan, s->scorer->node, s->outline, at->corner);
        return join(plan, s->half, s->strict, limit);
    }
    const mg_port *port = &s->from.room->outline->ports[at->ports[0]];
    const mg_point first = mg_port_square(s->from.room, port);
    mg_plan_leg leg = {mg_swept(first, mg_moved(first, port->side, at->gap), plan->width), first, s->half,
                       port->side};
    if (!mg_plan_has_room_for_leg(plan, leg.cells))
        return false;
    mg_plan_add_room(plan, s->scorer->node, s->outline, at->corner);
    return mg_plan_add_corridor(plan, s->half,
                                &(mg_plan_path){{&leg, 1, 1}, {at->ports[0], at->ports[1]}, false}) &&
           mg_restore_escapes(plan);
}

static bool try_best(search *s, int32_t limit)
{
    for (int32_t i = 0; i < s->best_count && !s->plan->out_of_memory; i++) {
        s->plan->work += WORK_A_TRY;
        if (build_at(s, &s->best[i], limit))
            return true;
        mg_plan_restore(s->plan, s->attempt->before);
    }
    s->best_count = 0;
    return false;
}

static bool place_adjoining(search *s)
{
    const int32_t reach = s->plan->width + LONGEST_GAP + MG_MAX(s->outline->width, s->outline->height);
    if (s->from.count == 0 || !mg_scorer_look_at(s->scorer, mg_grown(s->from.room->box, reach)))
        return false;
    for (int32_t i = s->attempt->step->goal == MG_GRAPH_NONE ? FEW_SAMPLES : SAMPLES; i > 0; i--)
        sample_adjoining(s);
    return try_best(s, 0);
}

static bool place_around(search *s, mg_point middle, int32_t limit)
{
    const mg_point corner = {middle.x - s->outline->width / 2, middle.y - s->outline->height / 2};
    if (!mg_scorer_look_at(s->scorer, mg_grown(mg_box_at(s->outline, corner), s->scorer->pace)))
        return false;
    for (int32_t i = 0; i < SAMPLES; i++)
        sample_around(s, corner);
    return try_best(s, limit);
}

static bool place_along_escape(search *s)
{
    enum { ROUNDS = 12, LOOSE_ROUNDS = 2 };
    const int32_t pace = s->scorer->pace;
    for (int32_t round = 0, steps = pace / 2; round < ROUNDS && steps <= s->attempt->limit; round++) {
        s->strict = round >= LOOSE_ROUNDS;
        if (place_around(s, mg_point_along(&s->plan->escapes, s->half, steps),
                         MG_MIN(steps + 3 * pace, s->attempt->limit)))
            return true;
        steps += pace / 2 + steps * 3 / 8;
    }
    if (s->attempt->limit != MG_NO_LIMIT || s->plan->out_of_memory)
        return false;
    s->plan->last_resorts++;
    return mg_place_outside(s->plan, s->half, s->outline) && join(s->plan, s->half, true, MG_NO_LIMIT);
}

bool mg_place_room(mg_scorer *scorer, const mg_attempt *attempt, const mg_outline *outline)
{
    mg_level_plan *plan = scorer->plan;
    search s = {
        .plan = plan, .scorer = scorer, .attempt = attempt, .outline = outline, .half = attempt->step->half};
    s.from = mg_plan_free_ports(plan, s.half, false);
    mg_scorer_begin(scorer, attempt->step, outline, attempt->guided ? attempt->limit : 0);
    if (scorer->aim.stretched) {
        const int32_t way = mg_distance(scorer->aim.middle, mg_centre(s.from.room->box)) + scorer->pace;
        if (place_around(&s, scorer->aim.middle, MG_MIN(2 * way, attempt->limit)))
            return true;
    }
    return place_adjoining(&s) || place_along_escape(&s);
}

/* The shortest way may go round the wrong side of something. The way between the escapes never does. */
bool mg_draw_corridor(mg_level_plan *plan, const mg_attempt *attempt)
{
    const int32_t half = attempt->step->half;
    const mg_plan_path *path = mg_route_between(plan, half, half ^ 1, false, attempt->limit);
    if (!path)
        return false;
    if (mg_plan_add_corridor(plan, half, path) && mg_restore_escapes(plan))
        return true;
    mg_plan_restore(plan, attempt->before);
    return !plan->out_of_memory && join(plan, half, true, attempt->limit);
}
