/* The search for a line that must go round a bay or a lake: A* on a square grid of stations, which may lead
 * away from the goal. It runs only where the lanes have failed. */
#include "base/heap.h"
#include "world/features/ways/frame.h"

enum {
    STEP = 12, /* Cells between stations, where the grid has enough of them. */
    LEAST_STEPS = 4,
    USUAL_STEPS = 10,
    MOST_STEPS = 24,           /* For a second try, which can find a narrow neck of land. */
    SIDE = 2 * MOST_STEPS + 5, /* Holds the widest ellipse, and a rim that is never entered. */
    MIDDLE = SIDE / 2,
    STRAIGHT = 5,
    DIAGONAL = 7,
    WANDER = 2,
    SOFT_COAST_COST = 3, /* For each unit below MG_FIRM_COAST. */
    UNKNOWN = 0,
    BLOCKED = -1,
    NODE_BITS = 16,
};

typedef struct {
    const mg_frame *frame;
    const mg_way *way;
    int32_t slack;
    int32_t pace; /* In parts of the span. */
    int32_t start, goal;
    mg_heap queue;
    int32_t totals[SIDE * SIDE];
    int16_t costs[SIDE * SIDE], came_from[SIDE * SIDE];
} grid;

static mg_position station(const grid *g, int32_t node)
{
    return mg_frame_point(g->frame, (node % SIDE - g->start % SIDE) * g->pace,
                          (node / SIDE - MIDDLE) * g->pace);
}

static int64_t distance2_to(const mg_way_end *end, int64_t x, int64_t y)
{
    return (end->x - x) * (end->x - x) + (end->y - y) * (end->y - y);
}

/* Whether the roots of a and b add up to at most `limit`. */
static bool roots_within(int64_t a, int64_t b, int64_t limit)
{
    int64_t spare = limit * limit - a - b;
    return spare >= 0 && 4 * a * b <= spare * spare;
}

MG_INLINE bool is_dry_at(mg_going going, int64_t x, int64_t y)
{
    return (mg_plane_between(&going.coast, x, y) > 0) &
           (mg_plane_between(&going.lake, x, y) <= going.lake_level);
}

MG_INLINE int32_t ground_cost(mg_going going, int64_t x, int64_t y)
{
    if (!is_dry_at(going, x, y))
        return BLOCKED;
    int32_t coast = mg_plane_between(&going.coast, x, y);
    int32_t depth = mg_plane_between(&going.lake, x, y) - going.lake_level;
    return mg_plane_between(&going.road_cost, x, y) + mg_shore_cost(coast, depth) +
           MG_MAX(MG_FIRM_COAST - coast, 0) * SOFT_COAST_COST;
}

static int16_t cost_of(const grid *g, int32_t node)
{
    enum { ROUNDING = 4 };
    mg_position at = station(g, node);
    int64_t x = at.x >> MG_FINE_BITS;
    int64_t y = at.y >> MG_FINE_BITS;
    if (abs(node % SIDE - MIDDLE) == MIDDLE || abs(node / SIDE - MIDDLE) == MIDDLE ||
        !roots_within(distance2_to(&g->way->from, x, y), distance2_to(&g->way->to, x, y),
                      g->slack - ROUNDING))
        return BLOCKED;
    int32_t cost = ground_cost(mg_going_of(g->frame->survey), x, y);
    int32_t chance = (int32_t)(mg_salt(g->frame->random, (uint64_t)node) & 15) * WANDER;
    return (int16_t)(cost == BLOCKED ? BLOCKED : cost + chance);
}

static bool is_dry_between(const grid *g, int32_t a, int32_t b)
{
    enum { INLAND_COST = 2 * MG_LEAST_ROAD_COST }; /* Stations that cost less are far from any shore. */
    if (a != g->start && b != g->goal && MG_MAX(g->costs[a], g->costs[b]) < INLAND_COST)
        return true;
    mg_position at = mg_midway(station(g, a), station(g, b));
    return is_dry_at(mg_going_of(g->frame->survey), at.x >> MG_FINE_BITS, at.y >> MG_FINE_BITS);
}

static uint64_t entry_for(const grid *g, int32_t node)
{
    int32_t dx = abs(node % SIDE - g->goal % SIDE);
    int32_t dy = abs(node / SIDE - MIDDLE);
    int32_t least = (STRAIGHT * MG_MAX(dx, dy) + (DIAGONAL - STRAIGHT) * MG_MIN(dx, dy)) * MG_LEAST_ROAD_COST;
    return (uint64_t)(g->totals[node] + least) << NODE_BITS | (uint64_t)node;
}

static bool expand(grid *g, int32_t node)
{
    static const int16_t moves[] = {1, -1, SIDE, -SIDE, SIDE + 1, SIDE - 1, 1 - SIDE, -1 - SIDE};
    for (size_t i = 0; i < MG_COUNT(moves); i++) {
        int32_t next = node + moves[i];
        if (g->costs[next] == UNKNOWN)
            g->costs[next] = cost_of(g, next);
        int32_t total = g->totals[node] + g->costs[next] * (i < 4 ? STRAIGHT : DIAGONAL);
        if (g->costs[next] == BLOCKED || (g->totals[next] != UNKNOWN && g->totals[next] <= total) ||
            !is_dry_between(g, node, next))
            continue;
        g->totals[next] = total;
        g->came_from[next] = (int16_t)node;
        if (!mg_heap_push(&g->queue, g->frame->survey->work.arena, entry_for(g, next)))
            return false;
    }
    return true;
}

static void retrace(const grid *g, mg_stations *stations)
{
    int32_t count = 1;
    for (int32_t node = g->goal; node != g->start; node = g->came_from[node])
        count++;
    stations->count = count <= MG_MAX_STATIONS ? count : 0;
    for (int32_t node = g->goal, i = stations->count - 1; i >= 0; node = g->came_from[node])
        stations->items[i--] =
            node == g->goal ? mg_frame_point(g->frame, MG_FRAME_SPAN, 0) : station(g, node);
}

/* Whether water fills a whole row of stations between the ends, as a strait does. It is far quicker to see
 * than to search the near shore in vain. */
static bool is_parted(grid *g)
{
    for (int32_t middle = g->start + 1; middle < g->goal; middle++) {
        bool open = false;
        for (int32_t i = 1; i < SIDE - 1 && !open; i++) {
            int32_t node = middle + (i % 2 ? -(i / 2) : i / 2) * SIDE;
            open = (g->costs[node] = cost_of(g, node)) != BLOCKED;
        }
        if (!open)
            return true;
    }
    return false;
}

static bool search(grid *g, mg_stations *stations)
{
    g->costs[g->goal] = MG_LEAST_ROAD_COST;
    g->totals[g->start] = 1;
    if (!expand(g, g->start))
        return false;
    while (g->queue.count > 0) {
        uint64_t entry = mg_heap_pop(&g->queue);
        int32_t node = (int32_t)(entry & ((1 << NODE_BITS) - 1));
        if (node == g->goal) {
            retrace(g, stations);
            break;
        }
        if (entry == entry_for(g, node) && !expand(g, node))
            return false;
    }
    return true;
}

static bool search_in_steps(const mg_frame *frame, const mg_way *way, int32_t slack, int32_t steps,
                            mg_stations *stations)
{
    mg_arena *arena = frame->survey->work.arena;
    mg_arena_mark mark = mg_arena_here(arena);
    grid *g = MG_ZEROED(arena, grid, 1);
    if (!g)
        return false;
    g->frame = frame;
    g->way = way;
    g->slack = slack;
    g->pace = MG_FRAME_SPAN / steps;
    g->start = MIDDLE * SIDE + MIDDLE - steps / 2;
    g->goal = g->start + steps;
    bool searched = is_parted(g) || search(g, stations);
    mg_arena_rewind(arena, mark);
    return searched;
}

bool mg_search_detour(const mg_frame *frame, const mg_way *way, int32_t slack, mg_stations *stations)
{
    int32_t steps = MG_CLAMP(frame->length / STEP, LEAST_STEPS, MOST_STEPS);
    stations->count = 0;
    if (!search_in_steps(frame, way, slack, MG_MIN(steps, USUAL_STEPS), stations))
        return false;
    return stations->count > 0 || steps <= USUAL_STEPS || search_in_steps(frame, way, slack, steps, stations);
}
