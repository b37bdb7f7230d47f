/* An ear with rooms to spare swings out to the right, like the side of a trapezium whose base is the way to
 * its goal, and heads for the goal once it has just enough left. A long one would go round a great void, so
 * it also winds from side to side, in runs that shorten towards its end. */
#include "dungeon/graph/aiming.h"

#include "dungeon/graph/router.h"

enum { UNIT = 256, STRAIGHT_HOPS = 20, HOPS_BETWEEN_RUNS = 2 };
/* The cosines of the widest angles from the way to the goal. */
enum { WIDEST = -UNIT * 2 / 5, WIDEST_WHEN_WINDING = -UNIT * 7 / 8 };

mg_point mg_point_along(const mg_plan_legs *legs, int32_t half, int32_t steps)
{
    mg_point at = {0, 0};
    for (const mg_plan_leg *leg = legs->items; leg < legs->items + legs->count && steps >= 0; leg++) {
        if (leg->half != half)
            continue;
        at = mg_moved(leg->from, leg->direction, MG_MIN(steps, mg_leg_length(leg)));
        steps -= mg_leg_length(leg);
    }
    return at;
}

/* The number of the run that has so many edges left; 0 once the winding is over. */
static int32_t run_of(int32_t hops)
{
    enum { SHORTNESS = 16 };
    return hops <= STRAIGHT_HOPS ? 0
                                 : (int32_t)(mg_isqrt((uint64_t)SHORTNESS * hops) -
                                             mg_isqrt((uint64_t)SHORTNESS * STRAIGHT_HOPS));
}

/* The move to the next room, if the goal is `length` away and the way to it sets out along `way`. */
static mg_point swing_out(int32_t hops, int32_t pace, mg_point way, int32_t length)
{
    enum { HOPS_FOR_EACH_LOST = 6 };
    const int32_t run = run_of(hops);
    const int32_t onward = MG_MIN(hops, STRAIGHT_HOPS) + HOPS_BETWEEN_RUNS * run;
    const int32_t top = (onward - 2 - onward / HOPS_FOR_EACH_LOST) * pace;
    const int64_t cosine =
        MG_CLAMP(UNIT * (length - top) / (2 * pace), run ? WIDEST_WHEN_WINDING : WIDEST, UNIT);
    const int64_t sine = mg_isqrt((uint64_t)((int64_t)UNIT * UNIT - cosine * cosine));
    const int64_t scale = (int64_t)UNIT * MG_MAX(mg_distance((mg_point){0, 0}, way), 1);
    const mg_point hop = {(int32_t)((way.x * cosine - way.y * sine) * pace / scale),
                          (int32_t)((way.y * cosine + way.x * sine) * pace / scale)};
    if (run == 0 || run != run_of(hops + HOPS_BETWEEN_RUNS) || cosine == UNIT)
        return hop;
    return run % 2 ? (mg_point){-hop.y, hop.x} : (mg_point){hop.y, -hop.x};
}

mg_aim mg_aim_ear(mg_level_plan *plan, const mg_plan_step *step, int32_t pace, int32_t detour)
{
    const mg_point from = mg_centre(plan->rooms[mg_tail(plan->graph, step->half)].box);
    mg_point towards = mg_centre(plan->rooms[mg_tail(plan->graph, step->goal)].box);
    int32_t length = mg_distance(from, towards);
    const mg_plan_path *guide = NULL;
    if (detour > 0 && length > 0 && step->hops <= STRAIGHT_HOPS)
        guide = mg_route_between(plan, step->half, step->goal, true,
                                 step->hops * (pace + MG_MIN(detour, INT16_MAX)));
    if (guide) {
        int32_t steps = 0;
        for (int32_t i = 0; i < guide->legs.count; i++)
            steps += mg_leg_length(&guide->legs.items[i]);
        length = MG_MAX(length, steps * 7 / 8 + pace); /* Rooms can cut its corners. */
        if (steps > pace)
            towards = mg_point_along(&guide->legs, step->half, MG_MAX(pace, length / step->hops) - pace / 2);
        if (length > step->hops * pace * 3 / 2)
            return (mg_aim){towards, true};
    }
    const mg_point hop =
        swing_out(step->hops, pace, (mg_point){towards.x - from.x, towards.y - from.y}, length);
    return (mg_aim){{from.x + hop.x, from.y + hop.y}, false};
}
