/* The search for a line that must go round a bay or a lake: A* on a square grid of stations, which may lead
 * away from the goal. It runs only where the lanes have failed. Most such searches fail too, which a flood
 * over one bit for each station shows far sooner. */
#include "base/heap.h"
#include "world/features/ways/frame.h"

enum {
    STEP = 12, /* Cells between stations, where the grid has enough of them. */
    LEAST_STEPS = 4,
    ROUGH_STEPS = 10,
    MOST_STEPS = 24,           /* On the fine grid. */
    SIDE = 2 * MOST_STEPS + 5, /* Holds the widest ellipse, and a rim that is never entered. */
    MIDDLE = SIDE / 2,
    ROW = 64, /* Nodes from one row to the next. */
    STRAIGHT = 5,
    DIAGONAL = 7,
    WANDER = 2,
    SOFT_COAST_COST = 3, /* For each unit below MG_FIRM_COAST. */
    GREED = 2,           /* The weight of what is left. Ground near a shore costs far more than the least. */
    SHALLOW_SEA = 500,   /* How far the planes may be past their shores in the shallows. */
    SHALLOW_LAKE = 900,
    NODE_BITS = 16,
};

/* A row of stations lies across the straight line. It is weighed when the search first comes to it. */
typedef struct {
    bool weighed;
    uint64_t open, ashore; /* A bit for each station that is on land, and for each near a shore. */
    int16_t costs[ROW];
    int16_t came_from[ROW];
    int32_t totals[ROW]; /* 0 where the search has not been. */
} station_row;

typedef struct {
    const mg_frame *frame;
    const mg_way *way;
    int32_t slack;
    bool hopeful;
    int32_t pace; /* In parts of the span. */
    int32_t start, goal;
    mg_heap queue;
    station_row rows[SIDE];
} grid;

MG_INLINE int32_t along_of(const grid *g, int32_t node)
{
    return (node / ROW - g->start / ROW) * g->pace;
}

static mg_position station(const grid *g, int32_t node)
{
    return mg_frame_point(g->frame, along_of(g, node), (node % ROW - MIDDLE) * g->pace);
}

static int64_t distance2_to(const mg_way_end *end, int64_t x, int64_t y)
{
    return (end->x - x) * (end->x - x) + (end->y - y) * (end->y - y);
}

/* Whether its distances to the two ends add up to no more than the slack. */
static bool is_within_reach(const grid *g, int32_t node)
{
    enum { ROUNDING = 4 };
    mg_position at = station(g, node);
    int64_t a = distance2_to(&g->way->from, at.x >> MG_FINE_BITS, at.y >> MG_FINE_BITS);
    int64_t b = distance2_to(&g->way->to, at.x >> MG_FINE_BITS, at.y >> MG_FINE_BITS);
    int64_t spare = (int64_t)(g->slack - ROUNDING) * (g->slack - ROUNDING) - a - b;
    return (spare >= 0) & (4 * a * b <= spare * spare);
}

/* How many stations to one side of a row's middle are so. */
static int32_t count_within_reach(const grid *g, int32_t middle, int32_t side)
{
    int32_t count = 0;
    for (int32_t more = 1 << mg_highest_bit(MIDDLE); more; more /= 2)
        count += more *
                 ((count + more < MIDDLE) & is_within_reach(g, middle + side * MG_MIN(count + more, MIDDLE)));
    return count;
}

typedef struct {
    const grid *grid;
    int32_t first, count; /* Nodes. */
    station_row *row;
} weighing;

MG_INLINE void weigh_stations_body(const weighing *job)
{
    const mg_frame *frame = job->grid->frame;
    const mg_survey *survey = frame->survey;
    int32_t first = job->first % ROW;
    int32_t along = along_of(job->grid, job->first);
    int32_t pace = job->grid->pace;
    int32_t lanes = mg_whole_half_lanes(job->count);
    mg_batch batch;
    for (int32_t i = 0; i < lanes; i++) {
        batch.x[i] = along;
        batch.y[i] = (first + i - MIDDLE) * pace;
    }
    mg_frame_place(frame, job->count, &batch);
    int32_t grounds[ROW];
    int32_t coasts[ROW];
    int32_t lakes[ROW];
    mg_batch_read(&batch, &survey->road_cost, grounds);
    mg_batch_read(&batch, &survey->coast, coasts);
    mg_batch_read(&batch, &survey->lake, lakes);
    uint32_t random = (uint32_t)frame->random + (uint32_t)job->first;
    int32_t lake_level = survey->lake_level;
    int32_t hopeful = job->grid->hopeful;
    int16_t costs[ROW];
    uint64_t open = 0;
    uint64_t ashore = 0;
    MG_VECTOR_LOOP
    for (int32_t i = 0; i < lanes; i++) {
        int32_t depth = lakes[i] - lake_level;
        int32_t shore =
            mg_shore_cost(coasts[i], depth) + MG_MAX(MG_FIRM_COAST - coasts[i], 0) * SOFT_COAST_COST;
        costs[i] = (int16_t)(grounds[i] + shore + (int32_t)(mg_mix32(random + (uint32_t)i) & 15) * WANDER);
        open |= (uint64_t)((coasts[i] > -hopeful * SHALLOW_SEA) & (depth <= hopeful * SHALLOW_LAKE))
                << (uint64_t)i;
        ashore |= (uint64_t)(shore > 0) << (uint64_t)i;
    }
    memcpy(job->row->costs + first, costs, (size_t)job->count * sizeof *costs);
    job->row->open = (open & ((1ULL << job->count) - 1)) << first;
    job->row->ashore = ashore << first;
}
MG_KERNEL(weigh_stations, weighing)

static void weigh_row(grid *g, int32_t index)
{
    station_row *row = &g->rows[index];
    int32_t middle = index * ROW + MIDDLE;
    row->weighed = true;
    row->open = row->ashore = 0;
    memset(row->totals, 0, sizeof row->totals);
    if (index > 0 && index < SIDE - 1 && is_within_reach(g, middle)) {
        int32_t before = count_within_reach(g, middle, -1);
        int32_t count = before + 1 + count_within_reach(g, middle, 1);
        weigh_stations(g->frame->survey->work.simd, &(weighing){g, middle - before, count, row});
    }
    if (middle == g->start || middle == g->goal) {
        row->open |= 1ULL << MIDDLE;
        row->ashore |= 1ULL << MIDDLE;
        row->costs[MIDDLE] = MG_LEAST_ROAD_COST;
    }
}

MG_INLINE station_row *row_at(grid *g, int32_t index)
{
    if (!g->rows[index].weighed)
        weigh_row(g, index);
    return &g->rows[index];
}

/* The open stations that are joined within their row to those beside `seeds`. */
static uint64_t spread(uint64_t seeds, uint64_t open)
{
    uint64_t reached = 0;
    for (uint64_t more = seeds; (more = (more | more << 1 | more >> 1) & open) != reached;)
        reached = more;
    return reached;
}

/* Floods the rows from the start, always nearest to the goal first. */
static bool may_be_joined(grid *g)
{
    uint64_t reached[SIDE] = {0};
    int32_t goal = g->goal / ROW;
    int32_t index = g->start / ROW;
    reached[index] = spread(1ULL << MIDDLE, row_at(g, index)->open);
    for (uint64_t changed = 1ULL << index; changed && !(reached[goal] >> MIDDLE & 1);) {
        index = changed >> goal ? goal + mg_lowest_bit(changed >> goal) : mg_highest_bit(changed);
        changed &= ~(1ULL << index);
        for (int32_t next = index - 1; next <= index + 1; next += 2) {
            uint64_t more = spread(reached[index], row_at(g, next)->open & ~reached[next]);
            reached[next] |= more;
            changed |= (uint64_t)(more != 0) << next;
        }
    }
    return reached[goal] >> MIDDLE & 1;
}

/* A narrow channel may show only halfway between two stations. */
static bool may_step(const grid *g, int32_t a, int32_t b)
{
    if (g->hopeful || !((g->rows[a / ROW].ashore >> a % ROW | g->rows[b / ROW].ashore >> b % ROW) & 1))
        return true;
    const mg_survey *survey = g->frame->survey;
    mg_position at = mg_midway(station(g, a), station(g, b));
    int64_t x = at.x >> MG_FINE_BITS;
    int64_t y = at.y >> MG_FINE_BITS;
    return mg_plane_between(&survey->coast, x, y) > 0 &&
           mg_plane_between(&survey->lake, x, y) <= survey->lake_level;
}

MG_INLINE uint64_t entry_for(const grid *g, int32_t node)
{
    int32_t dx = abs(node / ROW - g->goal / ROW);
    int32_t dy = abs(node % ROW - MIDDLE);
    int32_t least = (STRAIGHT * MG_MAX(dx, dy) + (DIAGONAL - STRAIGHT) * MG_MIN(dx, dy)) * MG_LEAST_ROAD_COST;
    return (uint64_t)(g->rows[node / ROW].totals[node % ROW] + GREED * least) << NODE_BITS | (uint64_t)node;
}

/* A station that has been expanded is no longer open. */
static bool expand(grid *g, int32_t node)
{
    int32_t lane = node % ROW;
    int32_t so_far = g->rows[node / ROW].totals[lane];
    g->rows[node / ROW].open &= ~(1ULL << lane);
    for (int32_t index = node / ROW - 1; index <= node / ROW + 1; index++) {
        station_row *row = row_at(g, index);
        for (uint64_t near = row->open & 7ULL << (lane - 1); near; near &= near - 1) {
            int32_t next = mg_lowest_bit(near);
            int32_t total =
                so_far + row->costs[next] * (next == lane || index == node / ROW ? STRAIGHT : DIAGONAL);
            if ((row->totals[next] && row->totals[next] <= total) || !may_step(g, node, index * ROW + next))
                continue;
            row->totals[next] = total;
            row->came_from[next] = (int16_t)node;
            if (!mg_heap_push(&g->queue, g->frame->survey->work.arena, entry_for(g, index * ROW + next)))
                return false;
        }
    }
    return true;
}

static int32_t node_before(const grid *g, int32_t node)
{
    return g->rows[node / ROW].came_from[node % ROW];
}

static void retrace(const grid *g, mg_stations *stations)
{
    int32_t count = 1;
    for (int32_t node = g->goal; node != g->start; node = node_before(g, node))
        count++;
    stations->count = count <= MG_MAX_STATIONS ? count : 0;
    for (int32_t node = g->goal, i = stations->count - 1; i >= 0; i--) {
        stations->items[i] = node == g->goal ? mg_frame_point(g->frame, MG_FRAME_SPAN, 0) : station(g, node);
        node = i > 0 ? node_before(g, node) : node;
    }
}

static bool search(grid *g, mg_stations *stations)
{
    if (!expand(g, g->start))
        return false;
    while (g->queue.count > 0) {
        int32_t node = (int32_t)(mg_heap_pop(&g->queue) & ((1 << NODE_BITS) - 1));
        if (node == g->goal) {
            retrace(g, stations);
            break;
        }
        if (g->rows[node / ROW].open >> node % ROW & 1 && !expand(g, node))
            return false;
    }
    return true;
}

/* Whether water fills a whole row between the ends, as a strait does. That spares weighing the near shore. */
static bool is_parted(grid *g)
{
    int32_t first = g->start / ROW;
    int32_t count = g->goal / ROW - first;
    for (int32_t i = 1; i < count; i++) /* From the middle outwards. */
        if (!row_at(g, first + count / 2 + (i % 2 ? -(i / 2) : i / 2))->open)
            return true;
    return false;
}

bool mg_search_detour(const mg_frame *frame, const mg_way *way, int32_t slack, mg_detour_kind kind,
                      mg_stations *stations)
{
    int32_t steps =
        MG_CLAMP(frame->length / STEP, LEAST_STEPS, kind == MG_DETOUR_ROUGH ? ROUGH_STEPS : MOST_STEPS);
    stations->count = 0;
    if (kind == MG_DETOUR_FINE && steps <= ROUGH_STEPS)
        return true;
    mg_arena *arena = frame->survey->work.arena;
    mg_arena_mark mark = mg_arena_here(arena);
    grid *g = MG_TAKE(arena, grid, 1);
    if (!g)
        return false;
    g->frame = frame;
    g->way = way;
    g->slack = slack;
    g->hopeful = kind == MG_DETOUR_HOPEFUL;
    g->pace = MG_FRAME_SPAN / steps;
    g->start = (MIDDLE - steps / 2) * ROW + MIDDLE;
    g->goal = g->start + steps * ROW;
    g->queue = (mg_heap){0};
    for (int32_t i = 0; i < SIDE; i++)
        g->rows[i].weighed = false;
    bool searched = is_parted(g) || !may_be_joined(g) || search(g, stations);
    mg_arena_rewind(arena, mark);
    return searched;
}
