#include "dungeon/graph/escapes.h"

#include "dungeon/graph/router.h"

/* The next half-edge round the outside of the plan that is not drawn. */
static int32_t next_undrawn(const mg_level_plan *plan, const int32_t *next, int32_t half)
{
    for (half = next[half]; plan->outlets[half].drawn;)
        half = next[half ^ 1];
    return half;
}

/* Drops so many of the nearest escapes on each side. False if there are none. */
static bool drop_neighbours(mg_level_plan *plan, int32_t half, int32_t count)
{
    const int32_t before = plan->lost_count;
    int32_t sides[2] = {half, half};
    for (int32_t i = 0; i < 2 * count; i++) {
        int32_t *side = &sides[i % 2];
        do
            *side = next_undrawn(plan, i % 2 ? plan->schedule.previous : plan->schedule.next, *side);
        while (*side != half && plan->outlets[*side].port == MG_NO_PORT);
        mg_plan_drop_escape(plan, *side);
    }
    return plan->lost_count > before;
}

bool mg_restore_escapes(mg_level_plan *plan)
{
    enum { CHANCES_IF_SMALL = 3 };
    const int32_t most_chances = mg_plan_is_large(plan) ? 1 : CHANCES_IF_SMALL;
    for (int32_t chances = 0; plan->lost_count > 0;) {
        const int32_t half = plan->lost[0];
        const mg_plan_path *path = mg_route_out(plan, half, true);
        if (path && mg_plan_add_escape(plan, half, path))
            continue;
        /* The escapes beside it may be all that shuts it in. They go again, after it. */
        if (chances == most_chances || plan->out_of_memory ||
            (chances == 0 && !mg_route_out(plan, half, false)) ||
            !drop_neighbours(plan, half, 1 << chances++))
            return false;
    }
    return true;
}
