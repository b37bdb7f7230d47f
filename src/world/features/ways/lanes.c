/* The usual search for a line. Stations stand in rows across the straight line, one in each lane, and a line
 * takes one from every row. Each row's cheapest ways follow from those of the row before: dynamic
 * programming, as in the Viterbi algorithm. That bounds both the work and how far a line can stray.
 *
 *           .   .   .
 *       .   .   o---o   .
 *   A---o---o-' .   . `-o---B
 *       .   .   .   .   .
 *           .   .   .
 */
#include "world/features/ways/frame.h"

enum {
    SIDE_LANES = 5,
    LANES_PER_LENGTH = 5 * SIDE_LANES, /* So the outer lanes lie a fifth of the length away. */
    ROW = 16,                          /* The lanes, and padding to fill a vector. */
    SWERVE = 2,                        /* Lanes that one step may cross. */
    ROAD_STEP = 20,
    TRAIL_STEP = 10,
    MAX_STEPS = 20,
    ROAD_WANDER = 2, /* What chance adds to the cost of a station, up to 15 times. */
    TRAIL_WANDER = 12,
    DEEP_LAKE = 500, /* No line bridges a lake this far past its level. */
    BLOCKED = 1 << 24,
    STRETCH_BITS = 6,
    SWERVE_BITS = 3,
};

typedef struct {
    const mg_frame *frame;
    bool inland;
    int32_t steps;
    mg_stations *stations;
} lane_job;

MG_INLINE mg_position station(const mg_frame *frame, int32_t along, int32_t lane)
{
    return mg_frame_point(frame, along, lane * MG_FRAME_SPAN / LANES_PER_LENGTH);
}

MG_INLINE int32_t cost_at(const lane_job *job, const mg_going *going, mg_position at)
{
    int64_t x = at.x >> MG_FINE_BITS;
    int64_t y = at.y >> MG_FINE_BITS;
    if (mg_is_obstacle(job->frame, x, y))
        return BLOCKED;
    int32_t cost = mg_plane_between(&going->road_cost, x, y);
    if (job->inland)
        return cost;
    int32_t coast = mg_plane_between(&going->coast, x, y);
    int32_t depth = mg_plane_between(&going->lake, x, y) - going->lake_level;
    return coast <= MG_FIRM_COAST || depth > DEEP_LAKE ? BLOCKED : cost + mg_shore_cost(coast, depth);
}

/* The lanes narrow towards both ends. */
MG_INLINE void cost_row(const lane_job *job, const mg_going *going, int32_t step, uint64_t chance,
                        int32_t *costs)
{
    int32_t steps = job->steps;
    int32_t width = SIDE_LANES * 4 * step * (steps - step) / (steps * steps);
    int32_t along = step * MG_FRAME_SPAN / steps;
    int32_t wander = job->frame->terrain == MG_TRAIL ? TRAIL_WANDER : ROAD_WANDER;
    for (int32_t i = 0; i < ROW; i++)
        costs[i] = BLOCKED;
    for (int32_t lane = -width; lane <= width; lane++) {
        int32_t cost =
            step == steps ? MG_LEAST_ROAD_COST : cost_at(job, going, station(job->frame, along, lane));
        costs[lane + SIDE_LANES] = cost + (int32_t)(chance >> 4 * (lane + SIDE_LANES) & 15) * wander;
    }
}

/* The swerve rides in the low bits of each total, so one minimum finds both. */
MG_INLINE void advance(const int32_t *before, const int32_t *costs, const int32_t *stretch, int32_t *totals)
{
    MG_VECTOR_LOOP
    for (int32_t i = 0; i < ROW; i++) {
        int32_t cost = costs[i] < BLOCKED ? costs[i] : 0;
        int32_t best = INT32_MAX;
        for (int32_t swerve = -SWERVE; swerve <= SWERVE; swerve++) {
            int32_t total =
                (before[i + swerve] >> SWERVE_BITS) + (cost * stretch[abs(swerve)] >> STRETCH_BITS);
            best = MG_MIN(best, (total << SWERVE_BITS) + swerve + SWERVE);
        }
        totals[i] = costs[i] < BLOCKED ? MG_MIN(best, BLOCKED << SWERVE_BITS) : BLOCKED << SWERVE_BITS;
    }
}

MG_INLINE void search_body(const lane_job *job)
{
    int32_t steps = job->steps;
    /* The length of a step that crosses so many lanes, against that of a straight one. */
    int32_t stretch[SWERVE + 1] = {1 << STRETCH_BITS};
    for (int32_t crossed = 1; crossed <= SWERVE; crossed++) {
        int32_t aside = stretch[0] * crossed * steps / LANES_PER_LENGTH;
        stretch[crossed] = (int32_t)mg_isqrt((uint64_t)(stretch[0] * stretch[0] + aside * aside));
    }
    int32_t costs[MAX_STEPS + 1][ROW];
    mg_going going = mg_going_of(job->frame->survey);
    mg_rng rng = {job->frame->random};
    for (int32_t step = 1; step <= steps; step++)
        cost_row(job, &going, step, mg_rng_next(&rng), costs[step]);

    /* One row's padding is the next one's margin. */
    int32_t padded[(MAX_STEPS + 2) * ROW];
    int32_t *totals = padded + ROW;
    for (int32_t i = 0; i < 3 * ROW; i++)
        padded[i] = BLOCKED << SWERVE_BITS;
    totals[SIDE_LANES] = 0;
    for (int32_t step = 1; step <= steps; step++) {
        int32_t before[ROW + 2 * SWERVE];
        for (int32_t i = 0; i < ROW + 2 * SWERVE; i++)
            before[i] = i < ROW ? totals[(step - 1) * ROW + i - SWERVE] : BLOCKED << SWERVE_BITS;
        advance(before + SWERVE, costs[step], stretch, totals + step * ROW);
    }
    job->stations->count = totals[steps * ROW + SIDE_LANES] >> SWERVE_BITS == BLOCKED ? 0 : steps + 1;
    for (int32_t step = job->stations->count - 1, lane = 0; step >= 0; step--) {
        job->stations->items[step] = station(job->frame, step * MG_FRAME_SPAN / steps, lane);
        lane += (totals[step * ROW + SIDE_LANES + lane] & ((1 << SWERVE_BITS) - 1)) - SWERVE;
    }
}
MG_KERNEL(search, lane_job)

void mg_search_lanes(const mg_frame *frame, bool inland, mg_stations *stations)
{
    int32_t steps = frame->length / (frame->terrain == MG_TRAIL ? TRAIL_STEP : ROAD_STEP);
    search(frame->survey->work.simd, &(lane_job){frame, inland, MG_CLAMP(steps, 2, MAX_STEPS), stations});
}
