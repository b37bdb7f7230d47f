/* A plan is drawn a step at a time, and each step has a limit on its corridor. When it cannot keep to that,
 * its limit is raised and the last few steps are drawn again, as they may be to blame.
 *
 * A limit that has been raised often enough is lifted, and the step then cannot fail: so the search ends.
 * Limits are lifted at once when the work has outrun the progress, which keeps the time in step with the
 * graph. A small graph, which is quick to draw again, first has a few plans that are given up when a limit
 * gets high. */
#include "dungeon/graph/layout.h"

#include "dungeon/algorithm.h"
#include "dungeon/graph/compaction.h"
#include "dungeon/graph/last_resort.h"
#include "dungeon/graph/placing.h"
#include "dungeon/graph/router.h"

enum { FIRST_LIMIT = 15, LAST_LIMIT = 400, LIMIT_A_LANE = 3, CHECKPOINTS = 32 };
enum { WORK_A_STEP = 500, WORK_IN_HAND = 100000, MOST_WORK = 40000000 };
enum { DEPTH_FIRST_PLANS = 3, MOST_LAST_RESORTS = 8, MOST_ESCAPES = 90 };
enum { BLAME_TAIL_PERCENT = 55, BLAME_GOAL_PERCENT_A_FAILURE = 12, GUIDED_PERCENT_A_FAILURE = 15 };

typedef struct {
    int32_t limit, failures;
} step_state;

typedef struct {
    const mg_room_cast *cast;
    mg_level_plan *plan;
    mg_scorer scorer;
    step_state *states;
    mg_checkpoint checkpoints[CHECKPOINTS]; /* From before the latest steps. */
    int32_t farthest;                       /* The latest step that has been tried. */
    bool guided;
} drafter;

static bool draw_step(drafter *d, int32_t index)
{
    const mg_plan_step *step = &d->plan->schedule.steps[index];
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
    const mg_plan_step *steps = d->plan->schedule.steps;
    mg_rng *rng = &d->plan->level->rng;
    const int32_t oldest = MG_MAX(d->farthest + 1 - CHECKPOINTS, 0);
    const int32_t host = mg_tail(graph, steps[failed].half ^ steps[failed].closes);
    if (mg_rng_percent(rng, steps[failed].closes ? BLAME_GOAL_PERCENT_A_FAILURE * d->states[failed].failures
                                                 : BLAME_TAIL_PERCENT))
        for (int32_t i = failed - 1; i >= oldest; i--)
            if (!steps[i].closes && mg_head(graph, steps[i].half) == host)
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
    enum { RISE = 8 };
    mg_level_plan *plan = d->plan;
    const mg_plan_step *steps = plan->schedule.steps;
    step_state *state = &d->states[failed];
    const bool hurried = plan->work > WORK_IN_HAND + (int64_t)WORK_A_STEP * d->farthest;
    state->failures++;
    state->limit =
        hurried || state->limit > LAST_LIMIT ? MG_NO_LIMIT : state->limit + state->limit / RISE + 1;
    const int32_t index = hurried ? failed : blame(d, failed);
    /* The rooms of an ear share the way that it has to go. */
    for (int32_t i = index; i < failed && steps[failed].closes; i++)
        if (steps[i].goal == (steps[failed].half ^ 1))
            d->states[i].limit = MG_MAX(d->states[i].limit, MG_MIN(state->limit, LAST_LIMIT) * 3 / 4);
    d->guided = mg_rng_percent(&plan->level->rng, state->failures * GUIDED_PERCENT_A_FAILURE);
    mg_plan_restore(plan, &d->checkpoints[index % CHECKPOINTS]);
    return index;
}

/* With a wall round it. */
static int32_t longer_side(const mg_level_plan *plan)
{
    const mg_bounds extent = mg_grown(plan->extent, 1);
    return MG_MAX(extent.right - extent.left, extent.bottom - extent.top) + 1;
}

mg_status mg_begin_plan(const mg_room_cast *cast, bool depth_first, mg_level_plan *plan)
{
    mg_level *level = cast->level;
    const mg_graph *graph = cast->graph;
    *plan = (mg_level_plan){.level = level, .graph = graph, .width = level->corridor_width};
    MG_TRY(mg_schedule_graph(level, graph, depth_first, &plan->schedule));
    plan->rooms = MG_TAKE(level->arena, mg_placed_room, graph->node_count);
    plan->outlets = MG_TAKE(level->arena, mg_room_outlet, 2 * graph->edge_count);
    plan->lost = MG_TAKE(level->arena, int32_t, 2 * graph->edge_count);
    if (!plan->rooms || !plan->outlets || !plan->lost)
        return mg_no_memory(level->error);
    MG_TRY(mg_router_open(plan));
    for (int32_t half = 0; half < 2 * graph->edge_count; half++)
        plan->outlets[half] = (mg_room_outlet){MG_NO_PORT, false};
    const int32_t first = plan->schedule.first_node;
    mg_plan_add_room(plan, first, cast->outlines[first], (mg_point){0, 0});
    plan->lost_count = 0;
    return mg_radiate_escapes(plan, first) && !plan->out_of_memory ? MG_OK : mg_no_memory(level->error);
}

/* A graph with more edges than a simple one of 60 nodes can have could take minutes to outgrow a level. */
static bool is_too_hard(const mg_level_plan *plan)
{
    enum { MOST_EDGES_GUARANTEED = 180 };
    return plan->graph->edge_count > MOST_EDGES_GUARANTEED && plan->work > MOST_WORK;
}

/* Each last resort crowds the escapes, and so makes the next more likely. */
static bool is_too_crowded(const mg_level_plan *plan)
{
    return plan->last_resorts > MOST_LAST_RESORTS || plan->schedule.most_waiting > MOST_ESCAPES;
}

static bool is_hopeless(const mg_level_plan *plan, bool depth_first)
{
    return longer_side(plan) > MG_LONGEST_PLAN || is_too_hard(plan) || (!depth_first && is_too_crowded(plan));
}

/* MG_IMPOSSIBLE, with no message, if it is hopeless, or a step fails with a limit above the ceiling. */
static mg_status draw_plan(const mg_room_cast *cast, bool depth_first, int32_t ceiling, mg_level_plan *plan)
{
    MG_TRY(mg_begin_plan(cast, depth_first, plan));
    const int32_t count = plan->graph->edge_count;
    drafter d = {.cast = cast, .plan = plan, .scorer = {.plan = plan}, .farthest = -1};
    d.states = MG_TAKE(cast->level->arena, step_state, count);
    if (!d.states)
        return mg_no_memory(cast->level->error);
    for (int32_t i = 0; i < count; i++)
        d.states[i] = (step_state){FIRST_LIMIT + LIMIT_A_LANE * (plan->width - 1), 0};
    for (int32_t index = 0; index < count;) {
        const bool drawn = draw_step(&d, index);
        if (plan->out_of_memory)
            return mg_no_memory(cast->level->error);
        if (drawn ? is_hopeless(plan, depth_first) : d.states[index].limit >= ceiling)
            return MG_IMPOSSIBLE;
        index = drawn ? index + 1 : back_off(&d, index);
    }
    if (ceiling == MG_NO_LIMIT && !mg_compact_plan(plan))
        return mg_no_memory(cast->level->error);
    return longer_side(plan) > MG_MAX_SIDE ? MG_IMPOSSIBLE : MG_OK;
}

static mg_status draw_with_short_corridors(const mg_room_cast *cast, mg_level_plan *plan)
{
    enum { MOST_EDGES = 40, PLANS = 4, FIRST_CEILING = 24, CEILING_RISE = 8 };
    const int32_t first = FIRST_CEILING + 2 * LIMIT_A_LANE * (cast->level->corridor_width - 1);
    mg_status status = MG_IMPOSSIBLE;
    for (int32_t i = 0; i < PLANS && cast->graph->edge_count <= MOST_EDGES && status == MG_IMPOSSIBLE; i++)
        status = draw_plan(cast, false, first + CEILING_RISE * i, plan);
    return status;
}

static mg_status draw_at_any_length(const mg_room_cast *cast, mg_level_plan *plan)
{
    mg_status status = MG_IMPOSSIBLE;
    int64_t work = 0;
    for (int32_t i = 0; i <= DEPTH_FIRST_PLANS && status == MG_IMPOSSIBLE && work < MOST_WORK; i++) {
        status = draw_plan(cast, i > 0, MG_NO_LIMIT, plan);
        work += plan->work;
    }
    return status;
}

static bool has_too_much_area(const mg_room_cast *cast)
{
    int64_t area = 0;
    for (int32_t node = 0; node < cast->graph->node_count; node++)
        area += (int64_t)cast->outlines[node]->width * cast->outlines[node]->height;
    return area > (int64_t)MG_MAX_SIDE * MG_MAX_SIDE;
}

mg_status mg_lay_out_graph(const mg_room_cast *cast, mg_level_plan *plan)
{
    mg_status status = MG_IMPOSSIBLE;
    if (!has_too_much_area(cast)) {
        status = draw_with_short_corridors(cast, plan);
        status = status == MG_IMPOSSIBLE ? draw_at_any_length(cast, plan) : status;
    }
    if (status != MG_IMPOSSIBLE)
        return status;
    return mg_fail(
        cast->level->error, MG_IMPOSSIBLE,
        "graph: these %d rooms and %d corridors do not fit in a level, whose limit is %d cells a side; use "
        "fewer rooms or doors, smaller prefabs, or narrower corridors",
        cast->graph->node_count, cast->graph->edge_count, MG_MAX_SIDE);
}
