/* A straight line is tried first, against the lists of rectangles. Failing that, the part of the plan round
 * the ends is painted into a window of cells and searched with A*, and the window grows if it was too small.
 *
 * The window has a ring of cells that stand for all that lies beyond: whatever is outside is clamped onto it.
 * So a free cell of the ring is the start of a clear line to infinity, which is what an escape looks for. */
#include "dungeon/graph/router.h"

#include <string.h>

enum {
    NONE = MG_GRAPH_NONE,
    BEND_COST = 2,
    FIRST_MARGIN = 4,
    MARGIN_GROWTH = 3,
    MAX_WINDOW_SIDE = 3000,
    MOST_PORT_COST = 32
};
/* An escape, or a hasty corridor, that is harder to find is not worth having: the room can go elsewhere. */
enum { MOST_ESCAPE_ENTRIES = 2500, MOST_HASTY_ENTRIES = 2500 };

/* A cell of the window. Once it is settled, its low bits are the direction in which it was entered. */
enum { HEADING = 3, SETTLED = 4, SOURCE = 8, TARGET = 16, RING = 32, BLOCKED = 64 };

/* A cell that waits to be settled, or with ARRIVES the end of a whole path. */
enum { ARRIVES = 16 };
typedef struct {
    int16_t x, y;
    uint8_t flags; /* With HEADING and SOURCE, as the cell will have them. */
    int32_t cost, next;
} entry;

struct mg_router {
    uint8_t *cells;
    entry *entries;
    int32_t *buckets; /* The latest entry with each estimate, which wraps round. */
    size_t cell_capacity, entry_capacity, bucket_capacity;
    mg_path path;
};

typedef struct {
    mg_floor_plan *plan;
    mg_router *router;
    int32_t half, goal; /* The goal is NONE for an escape. */
    bool strict;
    int32_t limit, most_entries;
    mg_port_range ends[2];
    mg_bounds window; /* With its ring. */
    mg_bounds aim;    /* Round the targets, in the window's own cells. */
    int32_t stride;
    int32_t entry_count, waiting, least, bucket_mask;
    bool cramped; /* A larger window might help. */
} search;

bool mg_router_open(mg_floor_plan *plan)
{
    plan->router = MG_ZEROED(plan->level->arena, mg_router, 1);
    return plan->router;
}

static bool is_clear(const search *s, mg_bounds cells)
{
    if (!mg_plan_has_room_for_leg(s->plan, cells))
        return false;
    for (int32_t i = 0; s->strict && i < s->plan->escapes.count; i++) {
        const mg_leg *leg = &s->plan->escapes.items[i];
        if (mg_overlap(mg_grown(cells, 1), leg->cells) && leg->half != s->half && leg->half != s->goal)
            return false;
    }
    return true;
}

static const mg_path *straight_path(const search *s, int32_t port, int32_t far_port, int32_t length)
{
    mg_path *path = &s->router->path;
    const mg_port *first = mg_port_at(s->ends[0].room->outline, port);
    path->legs.count = 0;
    path->ports[0] = mg_wrap_port(s->ends[0].room->outline, port);
    path->ports[1] = far_port;
    return mg_plan_add_leg(s->plan, &path->legs, s->half, mg_port_square(s->ends[0].room, first), first->side,
                           length)
               ? path
               : NULL;
}

/* From the middle of the range outwards, which leaves the most for the neighbours. */
static const mg_path *escape_straight(const search *s)
{
    const mg_port_range *range = &s->ends[0];
    for (int32_t i = 0; i < range->count; i++) {
        const int32_t number = range->first + range->count / 2 + (i % 2 ? -(i + 1) / 2 : i / 2);
        const mg_port *port = mg_port_at(range->room->outline, number);
        const mg_point square = mg_port_square(range->room, port);
        if (mg_range_allows(range, number) &&
            is_clear(s, mg_swept(square, mg_moved(square, port->side, MG_FAR), s->plan->width)))
            return straight_path(s, number, MG_NO_PORT, MG_FAR);
    }
    return NULL;
}

/* The goal's port that faces the square in a straight line, or MG_NO_PORT. */
static int32_t facing_port(const search *s, mg_point square, int side)
{
    const mg_port_range *range = &s->ends[1];
    const mg_outline *outline = range->room->outline;
    for (int32_t i = outline->first_port[side ^ 2]; i < outline->first_port[(side ^ 2) + 1]; i++) {
        const mg_point other = mg_port_square(range->room, &outline->ports[i]);
        if (side % 2 ? other.y != square.y : other.x != square.x)
            continue;
        bool ahead = mg_along(other, side) >= mg_along(square, side);
        return ahead && mg_range_offset(range, i) < range->count && mg_range_allows(range, i) ? i
                                                                                              : MG_NO_PORT;
    }
    return MG_NO_PORT;
}

static const mg_path *join_straight(const search *s)
{
    const mg_port_range *range = &s->ends[0];
    const mg_path *path = NULL;
    int32_t least = INT32_MAX;
    for (int32_t number = range->first; number < range->first + range->count; number++) {
        const mg_port *port = mg_port_at(range->room->outline, number);
        const mg_point square = mg_port_square(range->room, port);
        const int32_t facing = facing_port(s, square, port->side);
        if (facing == MG_NO_PORT || !mg_range_allows(range, number))
            continue;
        const mg_port *other = &s->ends[1].room->outline->ports[facing];
        const mg_point end = mg_port_square(s->ends[1].room, other);
        const int32_t cost = mg_range_cost(range, number) + mg_range_cost(&s->ends[1], facing);
        if (cost < least && cost + mg_steps_between(square, end) <= s->limit &&
            is_clear(s, mg_swept(square, end, s->plan->width))) {
            least = cost;
            path = straight_path(s, number, facing, mg_steps_between(square, end));
        }
    }
    return path;
}

/* Blocks each place from which the square would cover any of those cells. */
static inline void paint(const search *s, mg_bounds cells)
{
    const mg_bounds window = s->window;
    cells.left -= s->plan->width - 1;
    cells.top -= s->plan->width - 1;
    const bool in_columns = cells.right > window.left && cells.left < window.right;
    const bool in_rows = cells.bottom > window.top && cells.top < window.bottom;
    if (s->goal == NONE ? !in_columns && !in_rows : !in_columns || !in_rows)
        return;
    const int32_t left = MG_CLAMP(cells.left, window.left, window.right);
    const int32_t length = MG_CLAMP(cells.right, window.left, window.right) - left + 1;
    const int32_t last = MG_CLAMP(cells.bottom, window.top, window.bottom);
    for (int32_t y = MG_CLAMP(cells.top, window.top, window.bottom); y <= last; y++)
        memset(s->router->cells + (y - window.top) * s->stride + left - window.left, BLOCKED, length);
}

static bool paint_window(search *s)
{
    mg_floor_plan *plan = s->plan;
    mg_router *router = s->router;
    const int32_t rows = s->window.bottom - s->window.top + 1;
    s->stride = s->window.right - s->window.left + 1;
    if (MG_MAX(s->stride, rows) > MAX_WINDOW_SIDE)
        return false;
    const int32_t size = s->stride * rows;
    s->bucket_mask = (2 << mg_highest_bit((uint64_t)(s->stride + rows + 2 * MOST_PORT_COST))) - 1;
    router->cells = mg_plan_scratch(plan, router->cells, &router->cell_capacity, size, 1);
    router->buckets =
        mg_plan_scratch(plan, router->buckets, &router->bucket_capacity, s->bucket_mask + 1, sizeof(int32_t));
    if (plan->out_of_memory)
        return false;
    memset(router->buckets, NONE, (s->bucket_mask + 1) * sizeof *router->buckets);
    memset(router->cells, 0, (size_t)size);
    for (int32_t i = 0; i < plan->box_count; i++)
        paint(s, plan->boxes[i]);
    for (int32_t i = 0; i < plan->corridors.count; i++)
        paint(s, mg_grown(plan->corridors.items[i].cells, 1));
    for (int32_t i = 0; s->strict && i < plan->escapes.count; i++)
        if (plan->escapes.items[i].half != s->half && plan->escapes.items[i].half != s->goal)
            paint(s, mg_grown(plan->escapes.items[i].cells, 1));
    for (int32_t x = 0; x < s->stride; x++) {
        router->cells[x] |= RING;
        router->cells[size - 1 - x] |= RING;
    }
    for (int32_t row = s->stride; row < size; row += s->stride) {
        router->cells[row - 1] |= RING;
        router->cells[row] |= RING;
    }
    plan->work += (size / 16 + plan->box_count + plan->corridors.count) / 8;
    return true;
}

/* An escape makes for the nearest side of the window. */
static int32_t steps_left(const search *s, mg_point at)
{
    if (s->goal != NONE)
        return mg_steps_to(at, s->aim);
    const int32_t last_row = s->window.bottom - s->window.top;
    return MG_MIN(MG_MIN(at.x, s->stride - 1 - at.x), MG_MIN(at.y, last_row - at.y));
}

static bool add_entries(const search *s)
{
    mg_router *router = s->router;
    size_t capacity = router->entry_capacity;
    entry *entries =
        mg_arena_grow(s->plan->level->arena, router->entries, capacity, &capacity, sizeof *entries);
    s->plan->out_of_memory |= !entries;
    if (entries) {
        router->entries = entries;
        router->entry_capacity = capacity;
    }
    return entries;
}

MG_INLINE void offer(search *s, mg_point at, int32_t cost, unsigned flags)
{
    mg_router *router = s->router;
    const int32_t estimate = cost + steps_left(s, at);
    if (estimate > s->limit || ((size_t)s->entry_count == router->entry_capacity && !add_entries(s)))
        return;
    int32_t *bucket = &router->buckets[estimate & s->bucket_mask];
    router->entries[s->entry_count] = (entry){(int16_t)at.x, (int16_t)at.y, (uint8_t)flags, cost, *bucket};
    *bucket = s->entry_count++;
    s->least = MG_MIN(s->least, estimate);
    s->waiting++;
}

static entry take_least(search *s)
{
    int32_t *buckets = s->router->buckets;
    while (buckets[s->least & s->bucket_mask] == NONE)
        s->least++;
    const entry least = s->router->entries[buckets[s->least & s->bucket_mask]];
    buckets[s->least & s->bucket_mask] = least.next;
    s->waiting--;
    return least;
}

static int32_t port_cost(const search *s, int end, int32_t number)
{
    return MG_MIN(mg_range_cost(&s->ends[end], number), MOST_PORT_COST - BEND_COST);
}

static mg_point in_window(const search *s, const mg_placed_room *room, const mg_port *port)
{
    mg_point square = mg_port_square(room, port);
    return (mg_point){square.x - s->window.left, square.y - s->window.top};
}

/* False if all its ports are blocked. */
static bool mark_ports(search *s, int end)
{
    const mg_port_range *range = &s->ends[end];
    bool any = false;
    for (int32_t number = range->first; number < range->first + range->count; number++) {
        const mg_port *port = mg_port_at(range->room->outline, number);
        const mg_point at = in_window(s, range->room, port);
        uint8_t *cell = &s->router->cells[at.y * s->stride + at.x];
        if (*cell & BLOCKED || !mg_range_allows(range, number))
            continue;
        if (end == 0) {
            offer(s, at, port_cost(s, 0, number), SOURCE | (unsigned)port->side);
        } else {
            *cell |= TARGET;
            s->aim = any ? mg_united(s->aim, mg_swept(at, at, 1)) : mg_swept(at, at, 1);
        }
        any = true;
    }
    return any;
}

static int32_t port_in(const search *s, int end, mg_point at)
{
    const mg_placed_room *room = s->ends[end].room;
    int32_t number = s->ends[end].first;
    while (mg_steps_between(in_window(s, room, mg_port_at(room->outline, number)), at) != 0)
        number++;
    return mg_wrap_port(room->outline, number);
}

static void reverse(mg_legs *legs)
{
    for (int32_t i = 0, j = legs->count - 1; i < j; i++, j--) {
        mg_leg swapped = legs->items[i];
        legs->items[i] = legs->items[j];
        legs->items[j] = swapped;
    }
}

static const mg_path *trace_back(const search *s, mg_point at)
{
    mg_path *path = &s->router->path;
    path->legs.count = 0;
    path->ports[1] = s->goal == NONE ? MG_NO_PORT : port_in(s, 1, at);
    uint8_t cell = s->router->cells[at.y * s->stride + at.x];
    do {
        const int direction = cell & HEADING;
        int32_t length = s->goal == NONE && path->legs.count == 0 ? MG_FAR : 0;
        for (; !(cell & SOURCE) && (cell & HEADING) == direction; length++) {
            at = mg_moved(at, direction, -1);
            cell = s->router->cells[at.y * s->stride + at.x];
        }
        const mg_point from = {at.x + s->window.left, at.y + s->window.top};
        if (!mg_plan_add_leg(s->plan, &path->legs, s->half, from, direction, length))
            return NULL;
    } while (!(cell & SOURCE));
    path->ports[0] = port_in(s, 0, at);
    reverse(&path->legs);
    return path;
}

static void spread(search *s, mg_point at, int heading, int32_t cost)
{
    const uint8_t *cell = &s->router->cells[at.y * s->stride + at.x];
    const int32_t steps[MG_DIRECTIONS] = {-s->stride, 1, s->stride, -1};
    const unsigned closed = SETTLED | BLOCKED | (s->goal == NONE ? 0 : RING);
    if (*cell & TARGET) {
        const int32_t port = port_in(s, 1, at);
        const bool head_on = heading == (s->ends[1].room->outline->ports[port].side ^ 2);
        offer(s, at, cost + port_cost(s, 1, port) + (head_on ? 0 : BEND_COST), ARRIVES);
    }
    unsigned seen = 0;
    for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
        seen |= cell[steps[direction]];
        if (!(cell[steps[direction]] & closed))
            offer(s, mg_moved(at, direction, 1), cost + 1 + (direction == heading ? 0 : BEND_COST),
                  (unsigned)direction);
    }
    s->cramped |= (seen & RING) != 0;
}

static const mg_path *search_window(search *s)
{
    s->entry_count = s->waiting = 0;
    s->least = INT32_MAX;
    s->cramped = false;
    if (!paint_window(s) || (s->goal != NONE && !mark_ports(s, 1)) || !mark_ports(s, 0))
        return NULL;
    while (s->waiting > 0) {
        if (s->entry_count > s->most_entries) {
            s->cramped = false;
            break;
        }
        const entry next = take_least(s);
        const mg_point at = {next.x, next.y};
        uint8_t *cell = &s->router->cells[at.y * s->stride + at.x];
        if (next.flags & ARRIVES)
            return trace_back(s, at);
        if (*cell & SETTLED)
            continue;
        *cell |= SETTLED | next.flags;
        if (*cell & RING)
            return trace_back(s, at);
        s->plan->work++;
        spread(s, at, next.flags & HEADING, next.cost);
    }
    return NULL;
}

/* Beyond this there are only the escapes' last legs, with space to pass between any two. */
static mg_bounds all_that_ends(const mg_floor_plan *plan)
{
    mg_bounds all = plan->extent;
    for (int32_t i = 0; i < plan->escapes.count; i++)
        all = mg_united(all, mg_swept(plan->escapes.items[i].from, plan->escapes.items[i].from, plan->width));
    return mg_grown(all, 2 * plan->width + FIRST_MARGIN);
}

static const mg_path *search_windows(search *s, mg_bounds ends)
{
    mg_bounds all = {-MG_FAR, -MG_FAR, MG_FAR, MG_FAR};
    for (int32_t margin = FIRST_MARGIN + 2 * s->plan->width;; margin *= MARGIN_GROWTH) {
        const mg_bounds wanted = mg_grown(ends, margin);
        s->window = (mg_bounds){MG_MAX(wanted.left, all.left), MG_MAX(wanted.top, all.top),
                                MG_MIN(wanted.right, all.right), MG_MIN(wanted.bottom, all.bottom)};
        const mg_path *path = search_window(s);
        if (path || !s->cramped || s->plan->out_of_memory || memcmp(&s->window, &all, sizeof all) == 0)
            return path;
        all = all_that_ends(s->plan);
    }
}

const mg_path *mg_route_between(mg_floor_plan *plan, int32_t half, int32_t goal, bool strict, int32_t limit)
{
    search s = {.plan = plan, .router = plan->router, .half = half, .goal = goal, .strict = strict};
    s.limit = limit;
    s.most_entries = plan->careful ? INT32_MAX : MOST_HASTY_ENTRIES;
    s.ends[0] = mg_plan_free_ports(plan, half, strict);
    s.ends[1] = mg_plan_free_ports(plan, goal, strict);
    plan->router->path.strict = strict;
    const mg_path *path = join_straight(&s);
    return path ? path : search_windows(&s, mg_united(s.ends[0].room->box, s.ends[1].room->box));
}

static const mg_path *route_escape(mg_floor_plan *plan, int32_t half, bool strict)
{
    search s = {.plan = plan, .router = plan->router, .half = half, .goal = NONE, .strict = strict};
    s.limit = INT32_MAX;
    s.most_entries = MOST_ESCAPE_ENTRIES;
    s.ends[0] = mg_plan_free_ports(plan, half, strict);
    const mg_path *path = escape_straight(&s);
    return path ? path : search_windows(&s, s.ends[0].room->box);
}

/* The next half-edge round the outside of the plan that is not drawn. */
static int32_t next_undrawn(const mg_floor_plan *plan, const int32_t *next, int32_t half)
{
    for (half = next[half]; plan->outlets[half].drawn;)
        half = next[half ^ 1];
    return half;
}

/* Drops so many of the nearest escapes on each side. False if there are none. */
static bool drop_neighbours(mg_floor_plan *plan, int32_t half, int32_t count)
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

bool mg_route_escapes(mg_floor_plan *plan)
{
    enum { SECOND_CHANCES = 3 };
    if (!plan->careful)
        plan->lost_count = 0;
    for (int32_t chances = 0; plan->lost_count > 0;) {
        const int32_t half = plan->lost[0];
        const mg_path *path = route_escape(plan, half, true);
        if (path && mg_plan_add_escape(plan, half, path))
            continue;
        /* The escapes beside it may be all that shuts it in. They go again, after it. */
        if (chances == SECOND_CHANCES || plan->out_of_memory ||
            (chances == 0 && !route_escape(plan, half, false)) ||
            !drop_neighbours(plan, half, 1 << chances++))
            return false;
    }
    return true;
}
