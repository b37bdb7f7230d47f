/* Mikami and Tabuchi's line search. Waves of straight lines spread from the sources, so that the number of a
 * cell's wave is the fewest legs that lead to it. From a target that has been reached, any line that meets
 * the wave before is then the last leg of such a way, and so on back.
 *
 *        1 2 2 2 2 2        S: the source
 *        S # # # # 3        T: the target, in wave 4
 *        1 # T 4 4 3        #: blocked
 *
 * Which of those ways is the cheapest is found by branch and bound, for as long as that is worth while. */
#include "dungeon/graph/line_search.h"

#include <string.h>

enum { BEND_COST = 2 };
/* Once a target is reached, a cheaper one is looked for in so many more waves, and for so many steps. */
enum { EXTRA_WAVES = 1, STEPS_TO_IMPROVE = 200 };
/* In the legs next to the source, each crossing may lead to another port. Farther off, the nearest is best.
 */
enum { CHOOSY_WAVES = 2 };

typedef struct {
    mg_line_search *search;
    const mg_terminal *target;
    int32_t least; /* The cost to beat. */
    int32_t steps_left;
    bool found;
} tracer;

static void arrive(tracer *t, mg_point at, int heading, int32_t cost, int32_t leg_count)
{
    mg_line_search *search = t->search;
    const mg_terminal *source = search->sources.items;
    while (source->at.x != at.x || source->at.y != at.y)
        source++;
    cost += source->cost + (source->side == (heading ^ 2) ? 0 : BEND_COST);
    if (cost >= t->least)
        return;
    t->least = cost;
    t->steps_left = t->found ? t->steps_left : STEPS_TO_IMPROVE;
    t->found = true;
    search->ports[0] = source->port;
    search->ports[1] = t->target->port;
    search->leg_count = leg_count;
    memcpy(search->corners, search->trail, (leg_count + 1) * sizeof *search->corners);
}

/* `at` is in that wave, and the way back came to it with that heading. */
static void trace_back(tracer *t, mg_point at, int32_t wave, int heading, int32_t cost, int32_t leg_count)
{
    t->search->trail[wave] = at;
    if (wave == 0) {
        arrive(t, at, heading, cost, leg_count);
        return;
    }
    const int wanted = mg_flood_label_of(wave - 1);
    for (int turn = 0; turn < MG_DIRECTIONS; turn++) {
        const int direction = heading ^ turn;
        /* Between the ends, the line that it came by has been searched. */
        if (turn % 2 == 0 && wave < leg_count)
            continue;
        const mg_point step = mg_moved((mg_point){0, 0}, direction, 1);
        mg_point next = at;
        for (int32_t sum = cost + 1 + (turn ? BEND_COST : 0); t->steps_left-- > 0; sum++) {
            next = (mg_point){next.x + step.x, next.y + step.y};
            const int label = mg_flood_at(&t->search->flood, next);
            if (label == MG_FLOOD_BLOCKED ||
                sum + mg_steps_to(next, t->search->round_sources) + (wave - 1) * BEND_COST >= t->least)
                break;
            if (label == wanted)
                trace_back(t, next, wave - 1, direction, sum, leg_count);
            if (label == wanted && wave > CHOOSY_WAVES)
                break;
        }
    }
}

static int32_t least_cost_from(const tracer *t, const mg_terminal *end)
{
    return end->cost + mg_steps_to(end->at, t->search->round_sources);
}

static void trace_from(tracer *t, const mg_terminal *end)
{
    const int32_t wave = t->search->flood.waves;
    t->target = end;
    if (least_cost_from(t, end) + MG_MAX(wave - 1, 0) * BEND_COST < t->least)
        trace_back(t, end->at, wave, end->side, end->cost, wave);
}

/* Those that the last wave reached, the most promising first. They are taken off the list. */
static void trace_targets(tracer *t)
{
    mg_terminals *targets = &t->search->targets;
    int32_t end = targets->count;
    for (int32_t i = end - 1; i >= 0; i--) {
        const mg_terminal target = targets->items[i];
        if (!mg_flood_has_just_reached(&t->search->flood, target.at))
            continue;
        int32_t place = --targets->count;
        targets->items[i] = targets->items[place];
        for (;
             place + 1 < end && least_cost_from(t, &targets->items[place + 1]) < least_cost_from(t, &target);
             place++)
            targets->items[place] = targets->items[place + 1];
        targets->items[place] = target;
    }
    for (int32_t i = targets->count; i < end; i++)
        trace_from(t, &targets->items[i]);
}

void mg_seed_lines(mg_line_search *search)
{
    const mg_terminal *sources = search->sources.items;
    search->round_sources = mg_swept(sources->at, sources->at, 1);
    for (int32_t i = 0; i < search->sources.count; i++) {
        mg_flood_seed(&search->flood, sources[i].at);
        search->round_sources = mg_united(search->round_sources, mg_swept(sources[i].at, sources[i].at, 1));
    }
}

bool mg_trace_lines(mg_line_search *search, const mg_terminal *target)
{
    tracer t = {.search = search, .least = INT32_MAX, .steps_left = INT32_MAX};
    trace_from(&t, target);
    return t.found;
}

bool mg_search_lines(mg_line_search *search, int32_t limit)
{
    mg_flood *flood = &search->flood;
    /* Without a limit the first try gets back to a source, however far that is. */
    const int32_t steps_to_find = limit == INT32_MAX ? INT32_MAX : STEPS_TO_IMPROVE + MG_DIRECTIONS * limit;
    tracer t = {.search = search, .least = limit + (limit < INT32_MAX)};
    mg_seed_lines(search);
    for (int32_t last = MG_MOST_LEGS;;) {
        t.steps_left = t.found ? STEPS_TO_IMPROVE : steps_to_find;
        trace_targets(&t);
        last = t.found ? MG_MIN(last, flood->waves + EXTRA_WAVES) : last;
        if (flood->waves == last || search->targets.count == 0 || flood->waves * (BEND_COST + 1) >= t.least ||
            !mg_flood_spread(flood))
            return t.found;
    }
}
