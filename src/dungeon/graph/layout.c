/* A plan is drawn a step at a time, and each step has a limit on its corridor. When it cannot keep to that,
 * its limit is raised and the last few steps are drawn again, as they may be to blame.
 *
 * A hasty plan keeps no escapes, which is far quicker and suits most graphs, and is given up when a limit
 * gets high. In a careful plan a limit that has been raised often enough is lifted, and the step then cannot
 * fail: so the search ends. Its limits rise faster once the work has outrun the progress. */
#include "dungeon/graph/layout.h"

#include "dungeon/algorithm.h"
#include "dungeon/graph/last_resort.h"
#include "dungeon/graph/placing.h"
#include "dungeon/graph/router.h"

enum { FIRST_LIMIT = 15, FIRST_HASTY_CEILING = 22, CEILING_RISE = 6, LAST_LIMIT = 400, LIMIT_A_LANE = 3 };
enum { HASTY_PLANS = 8, CAREFUL_PLANS = 4, CHECKPOINTS = 32 };
enum { HASTY_WORK_A_STEP = 600, WORK_A_STEP = 3000, STEPS_IN_HAND = 10 };
enum { BLAME_TAIL_PERCENT = 55, GUIDED_PERCENT_A_FAILURE = 15 };

typedef struct {
    int32_t limit, failures;
} step_state;

typedef struct {
    const mg_cast *cast;
    mg_floor_plan *plan;
    mg_scorer scorer;
    step_state *states;
    mg_checkpoint checkpoints[CHECKPOINTS]; /* From before the latest steps. */
    int32_t farthest;                       /* The latest step that has been tried. */
    bool guided;
} drafter;

static bool draw_step(drafter *d, int32_t index)
{
    const mg_step *step = &d->plan->schedule.steps[index];
    mg_checkpoint *before = &d->checkpoints[index % CHECKPOINTS];
    const mg_attempt attempt = {step, before, d->states[index].limit, d->guided};
    const bool again = index <= d->farthest;
    d->farthest = MG_MAX(d->farthest, index);
    d->guided &= index < d->farthest || !step->closes;
    if (!mg_plan_save(d->plan, before))
        return false;
    if (step->closes)
        return mg_draw_corridor(d->plan, &attempt);
    const int32_t node = mg_head(d->plan->graph, step->half);
    const mg_outline *outline = again ? mg_cast_turn(d->cast, node) : d->cast->outlines[node];
    d->plan->out_of_memory |= !outline;
    return outline && mg_place_room(&d->scorer, &attempt, outline);
}

/* The step that placed the room which was to be built on, or one of the last few that placed any. */
static int32_t blame(const drafter *d, int32_t failed)
{
    const mg_graph *graph = d->plan->graph;
    const mg_step *steps = d->plan->schedule.steps;
    mg_rng *rng = &d->plan->level->rng;
    const int32_t oldest = MG_MAX(d->farthest + 1 - CHECKPOINTS, 0);
    if (!steps[failed].closes && mg_rng_percent(rng, BLAME_TAIL_PERCENT))
        for (int32_t i = failed - 1; i >= oldest; i--)
            if (!steps[i].closes && mg_head(graph, steps[i].half) == mg_tail(graph, steps[failed].half))
                return i;
    int32_t index = failed;
    for (int32_t rooms = mg_rng_between(rng, 1, 1 + d->states[failed].failures / 2);
         rooms > 0 && index > oldest;)
        rooms -= !steps[--index].closes;
    return index;
}

/* Returns the step to go on from. */
static int32_t back_off(drafter *d, int32_t failed)
{
    enum { SLOW_RISE = 8, FAST_RISE = 3 };
    mg_floor_plan *plan = d->plan;
    const mg_step *steps = plan->schedule.steps;
    step_state *state = &d->states[failed];
    const bool hurried = plan->work > (int64_t)WORK_A_STEP * (d->farthest + STEPS_IN_HAND);
    state->failures++;
    state->limit += hurried ? state->limit * FAST_RISE : state->limit / SLOW_RISE + 1;
    state->limit = state->limit > LAST_LIMIT ? MG_NO_LIMIT : state->limit;
    const int32_t index = hurried ? failed : blame(d, failed);
    /* The rooms of an ear share the way that it has to go. */
    for (int32_t i = index; i < failed && steps[failed].closes; i++)
        if (steps[i].goal == (steps[failed].half ^ 1))
            d->states[i].limit = MG_MAX(d->states[i].limit, MG_MIN(state->limit, LAST_LIMIT) * 3 / 4);
    d->guided = mg_rng_percent(&plan->level->rng, state->failures * GUIDED_PERCENT_A_FAILURE);
    mg_plan_restore(plan, &d->checkpoints[index % CHECKPOINTS]);
    return index;
}

static bool fits_a_level(const mg_floor_plan *plan)
{
    const mg_bounds extent = mg_grown(plan->extent, 1);
    return extent.right - extent.left < MG_MAX_SIDE && extent.bottom - extent.top < MG_MAX_SIDE;
}

mg_status mg_begin_plan(const mg_cast *cast, bool careful, mg_floor_plan *plan)
{
    mg_level *level = cast->level;
    const mg_graph *graph = cast->graph;
    *plan =
        (mg_floor_plan){.level = level, .graph = graph, .careful = careful, .width = level->corridor_width};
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
    plan->lost_count = 0;
    return !careful || mg_radiate_escapes(plan, first) ? MG_OK : mg_no_memory(level->error);
}

/* MG_IMPOSSIBLE, with no message, if it outgrows a level, or a step fails with a limit above the ceiling. */
static mg_status draw_plan(const mg_cast *cast, int32_t ceiling, mg_floor_plan *plan)
{
    MG_TRY(mg_begin_plan(cast, ceiling == LAST_LIMIT, plan));
    const int32_t count = plan->graph->edge_count;
    const int32_t for_width = LIMIT_A_LANE * (plan->width - 1);
    drafter d = {.cast = cast, .plan = plan, .scorer = {.plan = plan}, .farthest = -1};
    d.states = MG_TAKE(cast->level->arena, step_state, count);
    if (!d.states)
        return mg_no_memory(cast->level->error);
    for (int32_t i = 0; i < count; i++)
        d.states[i] = (step_state){FIRST_LIMIT + for_width, 0};
    for (int32_t index = 0; index < count && fits_a_level(plan);) {
        const bool drawn = draw_step(&d, index);
        if (plan->out_of_memory)
            return mg_no_memory(cast->level->error);
        if (!drawn && d.states[index].limit > ceiling + 2 * for_width)
            return MG_IMPOSSIBLE;
        index = drawn ? index + 1 : back_off(&d, index);
    }
    return fits_a_level(plan) ? MG_OK : MG_IMPOSSIBLE;
}

static bool has_too_much_area(const mg_cast *cast)
{
    int64_t area = 0;
    for (int32_t node = 0; node < cast->graph->node_count; node++)
        area += (int64_t)cast->outlines[node]->width * cast->outlines[node]->height;
    return area > (int64_t)MG_MAX_SIDE * MG_MAX_SIDE;
}

mg_status mg_lay_out_graph(const mg_cast *cast, mg_floor_plan *plan)
{
    int64_t work_for_haste = (int64_t)HASTY_WORK_A_STEP * (cast->graph->edge_count + STEPS_IN_HAND);
    for (int32_t hasty = 0, careful = 0; careful < CAREFUL_PLANS && !has_too_much_area(cast);
         work_for_haste -= plan->work) {
        const bool in_haste = hasty < HASTY_PLANS && work_for_haste > 0;
        const mg_status status =
            draw_plan(cast, in_haste ? FIRST_HASTY_CEILING + CEILING_RISE * hasty : LAST_LIMIT, plan);
        if (status != MG_IMPOSSIBLE)
            return status;
        ++*(in_haste ? &hasty : &careful);
    }
    return mg_fail(
        cast->level->error, MG_IMPOSSIBLE,
        "graph: these %d rooms do not fit in a level, whose limit is %d cells a side; use fewer, or "
        "smaller prefabs",
        cast->graph->node_count, MG_MAX_SIDE);
}
