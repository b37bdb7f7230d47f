/* Every step of the schedule can be drawn somehow, so all that is searched for here is short corridors. A
 * stage, which is an ear or a lone room, is drawn again until its corridors are short, and so is the whole
 * plan. Both stop when their share of the work is spent, and keep the best that they saw. */
#include "dungeon/graph/layout.h"

#include "dungeon/algorithm.h"
#include "dungeon/graph/last_resort.h"
#include "dungeon/graph/placing.h"
#include "dungeon/graph/router.h"

#include <string.h>

/* Lengths are in steps of a corridor's square, so the shortest corridor has none. */
enum { SHORT_CORRIDOR = 5, FAIR_CORRIDOR = 16 };
enum { MOST_TRIES = 12, WORK_A_STEP = 6000, STEPS_IN_HAND = 8, MOST_PLANS = 6, WORK_FOR_PLANS = 30000 };

typedef struct {
    int64_t squares; /* The sum of the squares of the lengths. */
    int32_t longest;
} lengths;

typedef struct {
    const mg_cast *cast;
    mg_floor_plan *plan;
    mg_placer placer;
    mg_checkpoint stage;
} drafter;

/* Of the corridors from that leg on. */
static lengths measure(const mg_floor_plan *plan, int32_t first)
{
    const mg_leg *legs = plan->corridors.items;
    lengths all = {0, 0};
    for (int32_t i = first; i < plan->corridors.count;) {
        int32_t length = 0;
        for (const int32_t half = legs[i].half; i < plan->corridors.count && legs[i].half == half; i++)
            length += mg_leg_length(&legs[i]);
        all.squares += (int64_t)length * length;
        all.longest = MG_MAX(all.longest, length);
    }
    return all;
}

/* What it draws depends on nothing but the plan, the random stream and `try`. It gives up at `bound`. */
static bool try_stage(drafter *d, const mg_step *first, int32_t try, int64_t bound)
{
    const mg_graph *graph = d->plan->graph;
    d->placer.guided = try % 2 == 1 || try > MOST_TRIES / 2;
    for (const mg_step *step = first; step < first + first->span; step++) {
        if (step->closes) {
            if (!mg_close_cycle(&d->placer, step->half))
                return false;
        } else {
            const int32_t node = mg_head(graph, step->half);
            const mg_outline *outline = try == 0 ? d->cast->outlines[node] : mg_cast_turn(d->cast, node);
            d->plan->out_of_memory |= !outline;
            if (!outline || !mg_place_room(&d->placer, step, outline))
                return false;
        }
        if (try > 0 && measure(d->plan, d->stage.corridor_count).squares >= bound)
            return false;
    }
    return true;
}

static bool draw_stage(drafter *d, const mg_step *first)
{
    mg_floor_plan *plan = d->plan;
    mg_rng *rng = &plan->level->rng;
    const int64_t allowance =
        (int64_t)WORK_A_STEP * (first - plan->schedule.steps + first->span + STEPS_IN_HAND);
    const int32_t tries = first->closes && first->span == 1 ? 1 : MOST_TRIES;
    struct {
        lengths lengths;
        int32_t try;
        mg_rng rng;
    } best = {{INT64_MAX, INT32_MAX}, 0, *rng};
    if (!mg_plan_save(plan, &d->stage))
        return false;
    for (int32_t try = 0; !plan->out_of_memory; try++) {
        const mg_rng before = *rng;
        const bool better = try_stage(d, first, try, best.lengths.squares);
        if (better) {
            best.lengths = measure(plan, d->stage.corridor_count);
            best.try = try;
            best.rng = before;
        }
        const bool enough =
            best.lengths.longest <= SHORT_CORRIDOR + try || try + 1 == tries || plan->work > allowance;
        if (better && enough)
            return true;
        mg_plan_restore(plan, &d->stage);
        if (enough)
            break;
    }
    *rng = best.rng;
    return !plan->out_of_memory && try_stage(d, first, best.try, INT64_MAX);
}

static bool fits_a_level(const mg_floor_plan *plan)
{
    const mg_bounds extent = mg_grown(plan->extent, 1);
    return extent.right - extent.left < MG_MAX_SIDE && extent.bottom - extent.top < MG_MAX_SIDE;
}

static mg_status open_plan(const mg_cast *cast, mg_floor_plan *plan)
{
    mg_level *level = cast->level;
    const mg_graph *graph = cast->graph;
    *plan = (mg_floor_plan){.level = level, .graph = graph, .width = level->corridor_width};
    MG_TRY(mg_schedule_graph(level, graph, &plan->schedule));
    plan->rooms = MG_TAKE(level->arena, mg_placed_room, graph->node_count);
    plan->boxes = MG_TAKE(level->arena, mg_bounds, graph->node_count);
    plan->outlets = MG_TAKE(level->arena, mg_outlet, 2 * graph->edge_count);
    plan->lost = MG_TAKE(level->arena, int32_t, 2 * graph->edge_count);
    if (!plan->rooms || !plan->boxes || !plan->outlets || !plan->lost || !mg_router_open(plan))
        return mg_no_memory(level->error);
    for (int32_t half = 0; half < 2 * graph->edge_count; half++)
        plan->outlets[half] = (mg_outlet){MG_NO_PORT, false};
    const int32_t first = plan->schedule.first_node;
    mg_plan_add_room(plan, first, cast->outlines[first], (mg_point){0, 0});
    return mg_radiate_escapes(plan, first) ? MG_OK : mg_no_memory(level->error);
}

/* MG_IMPOSSIBLE, with no message, if it outgrows a level. */
static mg_status draw_plan(const mg_cast *cast, mg_floor_plan *plan)
{
    MG_TRY(open_plan(cast, plan));
    drafter d = {.cast = cast, .plan = plan, .placer = {.plan = plan}};
    const mg_step *end = plan->schedule.steps + plan->graph->edge_count;
    for (const mg_step *step = plan->schedule.steps; step < end; step += step->span)
        if (!draw_stage(&d, step) || !fits_a_level(plan))
            return plan->out_of_memory ? mg_no_memory(cast->level->error) : MG_IMPOSSIBLE;
    return plan->out_of_memory ? mg_no_memory(cast->level->error) : MG_OK;
}

mg_status mg_lay_out_graph(const mg_cast *cast, mg_floor_plan *plan)
{
    lengths best = {INT64_MAX, INT32_MAX};
    int64_t work = 0;
    for (int32_t count = 0; count < MOST_PLANS && best.longest > FAIR_CORRIDOR; count++) {
        if (best.squares < INT64_MAX && work > WORK_FOR_PLANS)
            break;
        mg_floor_plan draft;
        const mg_status status = draw_plan(cast, &draft);
        if (status == MG_NO_MEMORY)
            return status;
        work += draft.work;
        if (status == MG_OK && measure(&draft, 0).squares < best.squares) {
            best = measure(&draft, 0);
            *plan = draft;
        }
    }
    if (best.squares == INT64_MAX)
        return mg_fail(
            cast->level->error, MG_IMPOSSIBLE,
            "graph: these %d rooms do not fit in a level, whose limit is %d cells a side; use fewer, or "
            "smaller prefabs",
            cast->graph->node_count, MG_MAX_SIDE);
    return MG_OK;
}
