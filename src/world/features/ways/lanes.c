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
    mg_shores near;
    int32_t steps;
    mg_stations *stations;
} lane_job;

_Static_assert(MAX_STEPS *(2 * SIDE_LANES + 1) <= MG_BATCH_SIZE, "all the stations are one batch");

/* The stations between the gates, one row after another. */
typedef struct {
    mg_batch batch;
    int32_t widths[MAX_STEPS + 1];  /* Lanes to either side, */
    int32_t middles[MAX_STEPS + 1]; /* and the index of the station between them. */
    int32_t padded[ROW + MG_BATCH_ROOM];
    int32_t *costs; /* In `padded`. */
} station_list;

MG_INLINE int32_t aside_of(int32_t lane)
{
    return lane * MG_FRAME_SPAN / LANES_PER_LENGTH;
}

/* The lanes narrow towards both ends. */
MG_INLINE void place_stations(const lane_job *job, station_list *list)
{
    int32_t asides[SIDE_LANES + ROW];
    for (int32_t i = 0; i < SIDE_LANES + ROW; i++)
        asides[i] = aside_of(i - SIDE_LANES);
    int32_t steps = job->steps;
    int32_t count = 0;
    for (int32_t step = 1; step < steps; step++) {
        int32_t width = SIDE_LANES * 4 * step * (steps - step) / (steps * steps);
        int32_t along = step * MG_FRAME_SPAN / steps;
        MG_SHORT_VECTOR_LOOP
        for (int32_t i = 0; i < ROW; i++)
            list->batch.x[count + i] = along;
        memcpy(list->batch.y + count, asides + SIDE_LANES - width, ROW * sizeof *asides);
        list->widths[step] = width;
        list->middles[step] = count + width;
        count += 2 * width + 1;
    }
    mg_frame_place(job->frame, count, &list->batch);
    list->widths[steps] = 0;
    list->middles[steps] = count;
}

MG_INLINE void add_shores(const mg_survey *survey, mg_shores near, const mg_batch *batch, int32_t *costs)
{
    int32_t coasts[MG_BATCH_ROOM];
    int32_t lakes[MG_BATCH_ROOM];
    mg_batch_read_shores(batch, survey, near, coasts, lakes);
    int32_t lanes = mg_batch_lanes(batch);
    int32_t lake_level = survey->lake_level;
    MG_VECTOR_LOOP
    for (int32_t i = 0; i < lanes; i++) {
        int32_t depth = lakes[i] - lake_level;
        int32_t cost = costs[i] + mg_shore_cost(coasts[i], depth);
        costs[i] = ((coasts[i] <= MG_FIRM_COAST) | (depth > DEEP_LAKE)) ? BLOCKED : cost;
    }
}

MG_INLINE void add_obstacle(mg_rect cells, const mg_batch *batch, int32_t *costs)
{
    mg_rect rect = mg_batch_rect(batch, cells);
    int32_t lanes = mg_batch_lanes(batch);
    MG_VECTOR_LOOP
    for (int32_t i = 0; i < lanes; i++) {
        bool inside = ((uint32_t)(batch->x[i] - (int32_t)rect.x) < (uint32_t)rect.width) &
                      ((uint32_t)(batch->y[i] - (int32_t)rect.y) < (uint32_t)rect.height);
        costs[i] = inside ? BLOCKED : costs[i];
    }
}

MG_INLINE void cost_stations(const lane_job *job, station_list *list)
{
    const mg_frame *frame = job->frame;
    memset(list->padded, 0, ROW * sizeof *list->padded);
    list->costs = list->padded + ROW;
    mg_batch_read(&list->batch, &frame->survey->road_cost, list->costs);
    if (!mg_is_inland(job->near))
        add_shores(frame->survey, job->near, &list->batch, list->costs);
    for (int32_t i = 0; i < frame->obstacle_count; i++)
        add_obstacle(frame->obstacles[i], &list->batch, list->costs);
    for (int32_t i = 0; i < ROW; i++) /* The far gate, and padding. */
        list->costs[list->batch.count + i] = MG_LEAST_ROAD_COST;
}

/* Each lane has four bits of `chance`. */
MG_INLINE void cost_row(const station_list *list, int32_t step, uint64_t chance, int32_t wander,
                        int32_t *costs)
{
    const int32_t *listed = list->costs + list->middles[step] - SIDE_LANES;
    int32_t width = list->widths[step];
    uint32_t low = (uint32_t)chance;
    uint32_t high = (uint32_t)(chance >> 32);
    MG_SHORT_VECTOR_LOOP
    for (int32_t i = 0; i < ROW; i++) {
        int32_t cost = listed[i] + (int32_t)((i < ROW / 2 ? low : high) >> (4 * i & 31) & 15) * wander;
        costs[i] = abs(i - SIDE_LANES) <= width ? cost : BLOCKED;
    }
}

/* The swerve rides in the low bits of each total, so one minimum finds both. */
/* NOLINTBEGIN(clang-analyzer-core.UndefinedBinaryOperatorResult): there are at least two steps. */
MG_INLINE void advance(const int32_t *before, const int32_t *costs, const int32_t *stretch, int32_t *totals)
{
    MG_SHORT_VECTOR_LOOP
    for (int32_t i = 0; i < ROW; i++) {
        int32_t cost = costs[i] < BLOCKED ? costs[i] : 0;
        int32_t best = BLOCKED << SWERVE_BITS;
        for (int32_t swerve = -SWERVE; swerve <= SWERVE; swerve++) {
            int32_t total =
                (before[i + swerve] >> SWERVE_BITS) + (cost * stretch[abs(swerve)] >> STRETCH_BITS);
            best = MG_MIN(best, (total << SWERVE_BITS) + swerve + SWERVE);
        }
        totals[i] = costs[i] < BLOCKED ? best : BLOCKED << SWERVE_BITS;
    }
}

/* The length of a step that crosses so many lanes, against that of a straight one. */
MG_INLINE int32_t stretch_of(int32_t crossed, int32_t steps)
{
    enum { STRAIGHT = 1 << STRETCH_BITS };
    int32_t aside = STRAIGHT * crossed * steps / LANES_PER_LENGTH;
    return (int32_t)mg_isqrt((uint64_t)(STRAIGHT * STRAIGHT + aside * aside));
}

MG_INLINE void search_body(const lane_job *job)
{
    enum { PADDED_ROW = 2 * ROW }; /* With a margin that is blocked. */
    int32_t steps = job->steps;
    const int32_t stretch[SWERVE + 1] = {1 << STRETCH_BITS, stretch_of(1, steps), stretch_of(2, steps)};
    station_list list;
    place_stations(job, &list);
    cost_stations(job, &list);

    int32_t padded[(MAX_STEPS + 1) * PADDED_ROW + ROW];
    int32_t *totals = padded + ROW;
    for (int32_t i = 0; i < steps * PADDED_ROW + ROW; i++)
        padded[i] = BLOCKED << SWERVE_BITS;
    totals[SIDE_LANES] = 0;
    mg_rng rng = {job->frame->random};
    int32_t wander = job->frame->terrain == MG_TRAIL ? TRAIL_WANDER : ROAD_WANDER;
    for (int32_t step = 1; step <= steps; step++) {
        int32_t costs[ROW];
        cost_row(&list, step, mg_rng_next(&rng), wander, costs);
        advance(totals + (step - 1) * PADDED_ROW, costs, stretch, totals + step * PADDED_ROW);
    }
    job->stations->count = totals[steps * PADDED_ROW + SIDE_LANES] >> SWERVE_BITS == BLOCKED ? 0 : steps + 1;
    for (int32_t step = job->stations->count - 1, lane = 0; step >= 0; step--) {
        job->stations->items[step] = mg_frame_point(job->frame, step * MG_FRAME_SPAN / steps, aside_of(lane));
        lane += (totals[step * PADDED_ROW + SIDE_LANES + lane] & ((1 << SWERVE_BITS) - 1)) - SWERVE;
    }
}
/* NOLINTEND(clang-analyzer-core.UndefinedBinaryOperatorResult) */
MG_KERNEL(search, lane_job)

void mg_search_lanes(const mg_frame *frame, mg_shores near, mg_stations *stations)
{
    int32_t steps = frame->length / (frame->terrain == MG_TRAIL ? TRAIL_STEP : ROAD_STEP);
    search(frame->survey->work.simd, &(lane_job){frame, near, MG_CLAMP(steps, 2, MAX_STEPS), stations});
}
