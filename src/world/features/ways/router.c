/* The search runs in the way's own frame: stations along the straight line, each with lanes to either side.
 * That has no favoured directions, and bounds both the work and how far a way can stray. */
#include "world/features/ways/router.h"

#include <stdlib.h>

enum {
    SIDE_LANES = 5,
    LANES = 2 * SIDE_LANES + 1,
    LANES_PER_LENGTH = 5 * SIDE_LANES, /* So the outer lanes lie a fifth of the length away. */
    SWERVE = 2,                        /* Lanes that one step may cross. */
    STEP_LENGTH = 20,
    LONGEST_BRIDGE = 40,
    BLOCKED = 1 << 24,
    SHY_LAKE = 1200, /* Routes avoid ground this near to being lake, */
    DEEP_LAKE = 500, /* and cannot bridge a lake this far past it. */
    SHY_COAST = 900, /* Routes keep inland of this value if they can. */
};

int32_t mg_way_slack(int32_t length, int32_t gates)
{
    return length + length / 12 + gates * 2 / 3 + 8;
}

bool mg_way_may_touch(int32_t distances, int32_t length2, int32_t gates)
{
    int32_t least_length = MG_MAX(distances - mg_way_slack(0, gates), 0) * 12 / 13;
    return least_length * least_length <= length2;
}

static int32_t cost_at(const mg_survey *survey, mg_position at)
{
    int64_t x = at.x >> MG_FINE_BITS;
    int64_t y = at.y >> MG_FINE_BITS;
    int32_t coast = mg_plane_between(&survey->coast, x, y);
    int32_t depth = mg_plane_between(&survey->lake, x, y) - survey->lake_level;
    if (coast <= MG_FIRM_COAST || depth > DEEP_LAKE)
        return BLOCKED;
    return mg_plane_between(&survey->road_cost, x, y) + MG_MAX(SHY_COAST - coast, 0) / 4 +
           MG_MAX(depth + SHY_LAKE, 0) / 3;
}

/* Where a way leaves the main street that points most nearly at the other end. It leaves early for water.
 */
static mg_position gate_of(const mg_survey *survey, mg_way_end end, mg_way_end other)
{
    enum { PACE = 3 };
    int64_t dx = other.x - end.x;
    int64_t dy = other.y - end.y;
    bool across = llabs(dx) >= llabs(dy);
    int64_t step_x = across ? (dx > 0) - (dx < 0) : 0;
    int64_t step_y = across ? 0 : (dy > 0) - (dy < 0);
    int64_t limit = MG_MIN(end.gate, MG_MAX(llabs(dx), llabs(dy)) * 2 / 5);
    int64_t length = 0;
    for (; length + PACE <= limit; length += PACE) {
        int64_t x = end.x + step_x * (length + PACE);
        int64_t y = end.y + step_y * (length + PACE);
        if (mg_plane_between(&survey->coast, x, y) <= SHY_COAST / 2 ||
            mg_plane_between(&survey->lake, x, y) > survey->lake_level)
            break;
    }
    return mg_fine_position(end.x + step_x * length, end.y + step_y * length);
}

typedef struct {
    mg_position start, span;
    int32_t steps;
} frame;

static mg_position station(const frame *f, int32_t step, int32_t lane)
{
    int32_t along = step * 4096 / f->steps;
    int32_t aside = lane * 4096 / LANES_PER_LENGTH;
    return (mg_position){f->start.x + ((f->span.x * along - f->span.y * aside) >> 12),
                         f->start.y + ((f->span.y * along + f->span.x * aside) >> 12)};
}

/* Fills `lanes[0..steps]` with the cheapest way. `wander` is how much chance adds to the cost of a station.
 */
static bool search(const mg_survey *survey, const frame *f, mg_rng rng, int32_t wander, int32_t *lanes)
{
    /* The length of a step that crosses so many lanes, in 64ths of a straight one. */
    int32_t stretch[SWERVE + 1];
    for (int32_t crossed = 0; crossed <= SWERVE; crossed++) {
        int32_t aside = 64 * crossed * f->steps / LANES_PER_LENGTH;
        stretch[crossed] = (int32_t)mg_isqrt((uint64_t)(64 * 64 + aside * aside));
    }
    int32_t costs[2][LANES + 2 * SWERVE];
    int8_t came_from[MG_WAY_MAX_STEPS + 1][LANES];
    int32_t *last = costs[0] + SIDE_LANES + SWERVE;
    int32_t *next = costs[1] + SIDE_LANES + SWERVE;
    for (int32_t lane = -SIDE_LANES - SWERVE; lane <= SIDE_LANES + SWERVE; lane++)
        last[lane] = next[lane] = BLOCKED;
    last[0] = 0;
    for (int32_t step = 1; step <= f->steps; step++) {
        int32_t width = SIDE_LANES * 4 * step * (f->steps - step) / (f->steps * f->steps);
        uint64_t chance = mg_rng_next(&rng);
        for (int32_t lane = -SIDE_LANES; lane <= SIDE_LANES; lane++, chance >>= 4) {
            int32_t road_cost = abs(lane) > width  ? BLOCKED
                                : step == f->steps ? MG_LEAST_ROAD_COST
                                                   : cost_at(survey, station(f, step, lane));
            next[lane] = BLOCKED;
            if (road_cost == BLOCKED)
                continue;
            road_cost += (int32_t)(chance & 15) * wander;
            /* The swerve rides in the low three bits of the cost, so one minimum finds both. */
            int32_t best = INT32_MAX;
            for (int32_t swerve = -SWERVE; swerve <= SWERVE; swerve++) {
                int32_t cost = last[lane + swerve] + (road_cost * stretch[abs(swerve)] >> 6);
                best = MG_MIN(best, cost * 8 + swerve + SWERVE);
            }
            next[lane] = MG_MIN(best >> 3, BLOCKED);
            came_from[step][lane + SIDE_LANES] = (int8_t)(lane + (best & 7) - SWERVE);
        }
        int32_t *spare = last;
        last = next;
        next = spare;
    }
    if (last[0] == BLOCKED)
        return false;
    lanes[f->steps] = 0;
    for (int32_t step = f->steps; step > 0; step--)
        lanes[step - 1] = (int32_t)came_from[step][lanes[step] + SIDE_LANES];
    return true;
}

static mg_position two_thirds(mg_position from, mg_position to)
{
    return (mg_position){from.x + (to.x - from.x) * 2 / 3, from.y + (to.y - from.y) * 2 / 3};
}

/* The parabola from `start` to `end` that is drawn towards `corner`. */
static mg_curve bend(mg_position start, mg_position corner, mg_position end)
{
    return (mg_curve){{start, two_thirds(start, corner), two_thirds(end, corner), end}};
}

/* Whether it keeps off the sea, and never has further to go over a lake than a bridge can span. */
static bool can_be_built(const mg_survey *survey, const mg_way *way)
{
    enum { BITS = 2 };
    mg_position last = way->curves[0].points[0];
    int64_t afloat = 0;
    for (int32_t i = 0; i < way->count; i++) {
        for (int step = 1; step <= 1 << BITS; step++) {
            mg_position at = mg_curve_at(&way->curves[i], step, BITS);
            int64_t x = at.x >> MG_FINE_BITS;
            int64_t y = at.y >> MG_FINE_BITS;
            afloat = mg_is_clear_of_lakes(survey, x, y) ? 0 : afloat + mg_steps_between(last, at);
            if (afloat > LONGEST_BRIDGE * MG_FINE || mg_plane_between(&survey->coast, x, y) <= 0)
                return false;
            last = at;
        }
    }
    return true;
}

/* Where the bend at a gate begins: a little way back along the main street. */
static mg_position before_gate(mg_position centre, mg_position gate)
{
    return (mg_position){gate.x - (gate.x - centre.x) / 4, gate.y - (gate.y - centre.y) / 4};
}

bool mg_way_find(const mg_survey *survey, mg_way_end from, mg_way_end to, uint64_t random, mg_terrain terrain,
                 mg_way *way)
{
    mg_position first = gate_of(survey, from, to);
    mg_position last = gate_of(survey, to, from);
    frame f = {first, {last.x - first.x, last.y - first.y}, 0};
    int32_t length = (int32_t)mg_isqrt((uint64_t)(f.span.x * f.span.x + f.span.y * f.span.y)) / MG_FINE;
    f.steps = MG_CLAMP(length / (terrain == MG_TRAIL ? STEP_LENGTH / 2 : STEP_LENGTH), 2, MG_WAY_MAX_STEPS);
    enum { ROAD_WANDER = 2, TRAIL_WANDER = 12 };
    int32_t lanes[MG_WAY_MAX_STEPS + 1];
    if (!search(survey, &f, (mg_rng){random}, terrain == MG_TRAIL ? TRAIL_WANDER : ROAD_WANDER, lanes))
        return false;

    mg_position start = mg_fine_position(from.x, from.y);
    mg_position end = mg_fine_position(to.x, to.y);
    mg_position at = before_gate(start, first);
    way->from = from;
    way->to = to;
    way->terrain = terrain;
    way->count = 0;
    way->curves[way->count++] = bend(start, mg_midway(start, at), at);
    mg_position corner = first;
    for (int32_t step = 1; step <= f.steps + 1; step++) {
        mg_position ahead = step <= f.steps ? station(&f, step, lanes[step]) : end;
        mg_position knot = step <= f.steps ? mg_midway(corner, ahead) : before_gate(end, last);
        way->curves[way->count++] = bend(at, corner, knot);
        at = knot;
        corner = ahead;
    }
    way->curves[way->count++] = bend(at, mg_midway(at, end), end);
    way->bounds = mg_curve_bounds(&way->curves[0]);
    for (int32_t i = 1; i < way->count; i++)
        way->bounds = mg_rect_union(way->bounds, mg_curve_bounds(&way->curves[i]));
    return can_be_built(survey, way);
}
