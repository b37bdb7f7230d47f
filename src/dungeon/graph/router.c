/* A straight line is tried first, against the lists of rectangles. Failing that, the part of the plan round
 * the ends is painted into a window for a line search, and the window grows if it was too small.
 *
 * An escape's search ends at the window's edge, wherever nothing lies straight beyond it. */
#include "dungeon/graph/router.h"

#include "dungeon/graph/line_search.h"

#include <string.h>

enum {
    NONE = MG_GRAPH_NONE,
    FIRST_MARGIN = 4,
    MARGIN_GROWTH = 3,
    MAX_WINDOW_SIDE = MG_LONGEST_PLAN * 5 / 4,
    MOST_PORT_COST = 30
};
/* An escape that is harder to find is not worth having: the room can go elsewhere. */
enum { MOST_ESCAPE_LEGS = 8, FIRST_ESCAPE_MARGIN = 16, ENOUGH_ESCAPE_MARGIN = 60 };

struct mg_router {
    mg_line_search lines;
    mg_bounds *obstacles;
    size_t obstacle_capacity;
    mg_plan_path path;
};

typedef struct {
    mg_level_plan *plan;
    mg_router *router;
    int32_t half, goal; /* The goal is NONE for an escape. */
    bool strict;
    int32_t limit;
    mg_port_range ends[2];
    mg_bounds window;
} search;

mg_status mg_router_open(mg_level_plan *plan)
{
    plan->router = MG_ZEROED(plan->level->arena, mg_router, 1);
    if (!plan->router)
        return mg_no_memory(plan->level->error);
    return mg_simd_choose(&plan->router->lines.flood.simd, plan->level->error);
}

static bool is_clear(const search *s, mg_bounds cells)
{
    if (!mg_plan_has_room_for_leg(s->plan, cells))
        return false;
    for (int32_t i = 0; s->strict && i < s->plan->escapes.count; i++) {
        const mg_plan_leg *leg = &s->plan->escapes.items[i];
        if (mg_overlap(mg_grown(cells, 1), leg->cells) && leg->half != s->half && leg->half != s->goal)
            return false;
    }
    return true;
}

static const mg_plan_path *straight_path(const search *s, int32_t port, int32_t far_port, int32_t length)
{
    mg_plan_path *path = &s->router->path;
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
static const mg_plan_path *escape_straight(const search *s)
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

static const mg_plan_path *join_straight(const search *s)
{
    const mg_port_range *range = &s->ends[0];
    const mg_plan_path *path = NULL;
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

/* The places from which the square would cover any of those cells, in the window's own terms. */
static mg_bounds places_over(const search *s, mg_bounds cells)
{
    const int32_t reach = s->plan->width - 1;
    return (mg_bounds){cells.left - reach - s->window.left, cells.top - reach - s->window.top,
                       cells.right - s->window.left, cells.bottom - s->window.top};
}

/* Lists in the router's `obstacles` each rectangle of blocked places that meets those places, which may reach
 * beyond the window. Returns how many there are. */
static int32_t list_obstacles(const search *s, mg_bounds places)
{
    const mg_level_plan *plan = s->plan;
    mg_bounds *list = s->router->obstacles;
    const mg_bounds area = {places.left + s->window.left, places.top + s->window.top,
                            places.right + s->window.left + plan->width - 1,
                            places.bottom + s->window.top + plan->width - 1};
    int32_t count = mg_solids_list(&plan->solids, area, true, list);
    const mg_bounds wider = mg_grown(area, 1);
    for (int32_t i = 0; s->strict && i < plan->escapes.count; i++) {
        const mg_plan_leg *leg = &plan->escapes.items[i];
        if (mg_overlap(wider, leg->cells) && leg->half != s->half && leg->half != s->goal)
            list[count++] = mg_grown(leg->cells, 1);
    }
    for (int32_t i = 0; i < count; i++)
        list[i] = places_over(s, list[i]);
    return count;
}

static bool paint_window(const search *s)
{
    mg_level_plan *plan = s->plan;
    mg_router *router = s->router;
    const mg_point size = {s->window.right - s->window.left + 1, s->window.bottom - s->window.top + 1};
    if (MG_MAX(size.x, size.y) > MAX_WINDOW_SIDE)
        return false;
    router->obstacles = mg_plan_scratch(plan, router->obstacles, &router->obstacle_capacity,
                                        (size_t)plan->solids.count + plan->escapes.count, sizeof(mg_bounds));
    plan->out_of_memory |= !mg_flood_open(&router->lines.flood, size.x, size.y, plan->level->arena);
    if (plan->out_of_memory)
        return false;
    const int32_t count = list_obstacles(s, (mg_bounds){0, 0, size.x - 1, size.y - 1});
    mg_flood_block(&router->lines.flood, router->obstacles, count);
    return true;
}

/* Of the cells on that side of the window that the last wave reached, and from which a clear line leads to
 * infinity, the one nearest to the middle. Its `port` is the side. */
static bool find_exit(const search *s, int side, mg_terminal *exit)
{
    const mg_flood *flood = &s->router->lines.flood;
    const bool upright = side == MG_LEFT || side == MG_RIGHT;
    const int32_t length = upright ? flood->height : flood->width;
    const mg_point first = {side == MG_RIGHT ? flood->width - 1 : 0, side == MG_DOWN ? flood->height - 1 : 0};
    const int along = upright ? MG_DOWN : MG_RIGHT;
    bool open[MAX_WINDOW_SIDE];
    int32_t low = length;
    int32_t high = -1;
    for (int32_t i = 0; i < length; i++) {
        open[i] = mg_flood_has_just_reached(flood, mg_moved(first, along, i));
        low = open[i] ? MG_MIN(low, i) : low;
        high = open[i] ? i : high;
    }
    const int32_t count = list_obstacles(
        s, mg_swept(mg_moved(first, along, low), mg_moved(mg_moved(first, along, high), side, MG_FAR), 1));
    for (const mg_bounds *shade = s->router->obstacles; shade < s->router->obstacles + count; shade++) {
        const int32_t from = MG_MAX(upright ? shade->top : shade->left, low);
        memset(open + from, false, MG_MIN(upright ? shade->bottom : shade->right, high) - from + 1);
    }
    int32_t best = -1;
    for (int32_t i = low; i <= high; i++)
        best = open[i] && (best < 0 || abs(2 * i - length) < abs(2 * best - length)) ? i : best;
    *exit = (mg_terminal){.at = mg_moved(first, along, best), .side = side ^ 2, .port = side};
    return best >= 0;
}

static bool search_for_exit(const search *s)
{
    mg_line_search *lines = &s->router->lines;
    mg_seed_lines(lines);
    while (lines->flood.waves < MOST_ESCAPE_LEGS && mg_flood_spread(&lines->flood)) {
        mg_terminal exit;
        for (unsigned sides = lines->flood.sides; sides; sides &= sides - 1)
            if (find_exit(s, mg_lowest_bit(sides), &exit))
                return mg_trace_lines(lines, &exit);
    }
    return false;
}

/* False if all the ports at that end are blocked. */
static bool list_terminals(const search *s, int end, mg_terminals *list)
{
    const mg_port_range *range = &s->ends[end];
    list->items = mg_plan_scratch(s->plan, list->items, &list->capacity, range->count, sizeof *list->items);
    list->count = 0;
    for (int32_t number = range->first; list->items && number < range->first + range->count; number++) {
        const mg_port *port = mg_port_at(range->room->outline, number);
        const mg_point square = mg_port_square(range->room, port);
        const mg_point at = {square.x - s->window.left, square.y - s->window.top};
        if (mg_flood_at(&s->router->lines.flood, at) == MG_FLOOD_BLOCKED || !mg_range_allows(range, number))
            continue;
        const int32_t cost = mg_range_cost(range, number);
        list->items[list->count++] = (mg_terminal){at, port->side, MG_MIN(cost, MOST_PORT_COST),
                                                   mg_wrap_port(range->room->outline, number)};
    }
    return list->count > 0;
}

static int heading(mg_point from, mg_point to)
{
    return from.y == to.y ? (to.x > from.x ? MG_RIGHT : MG_LEFT) : (to.y > from.y ? MG_DOWN : MG_UP);
}

static const mg_plan_path *path_of_lines(const search *s)
{
    mg_line_search *lines = &s->router->lines;
    mg_point *corners = lines->corners;
    int32_t count = lines->leg_count;
    if (count == 0)
        return straight_path(s, lines->ports[0], lines->ports[1], 0);
    if (s->goal == NONE) {
        const mg_point far = mg_moved(corners[count], lines->ports[1], MG_FAR);
        count += heading(corners[count - 1], corners[count]) != lines->ports[1];
        corners[count] = far;
    }
    mg_plan_path *path = &s->router->path;
    path->legs.count = 0;
    path->ports[0] = lines->ports[0];
    path->ports[1] = s->goal == NONE ? MG_NO_PORT : lines->ports[1];
    for (const mg_point *at = corners; at < corners + count; at++)
        if (!mg_plan_add_leg(s->plan, &path->legs, s->half,
                             (mg_point){at->x + s->window.left, at->y + s->window.top}, heading(at[0], at[1]),
                             mg_steps_between(at[0], at[1])))
            return NULL;
    return path;
}

/* Sets `cramped` if a larger window might help. */
static const mg_plan_path *search_window(const search *s, bool *cramped)
{
    mg_line_search *lines = &s->router->lines;
    *cramped = false;
    if (!paint_window(s))
        return NULL;
    const bool found =
        list_terminals(s, 0, &lines->sources) &&
        (s->goal == NONE ? search_for_exit(s)
                         : list_terminals(s, 1, &lines->targets) && mg_search_lines(lines, s->limit));
    s->plan->work += lines->flood.work;
    *cramped = lines->flood.met_edge;
    return found ? path_of_lines(s) : NULL;
}

/* Beyond this there are only the escapes' last legs, with space to pass between any two. */
static mg_bounds all_that_ends(const mg_level_plan *plan)
{
    mg_bounds all = plan->extent;
    for (int32_t i = 0; i < plan->escapes.count; i++)
        all = mg_united(all, mg_swept(plan->escapes.items[i].from, plan->escapes.items[i].from, plan->width));
    return mg_grown(all, 2 * plan->width + FIRST_MARGIN);
}

static const mg_plan_path *search_windows(search *s, mg_bounds ends, int32_t margin, int32_t enough)
{
    mg_bounds all = {-MG_FAR, -MG_FAR, MG_FAR, MG_FAR};
    for (margin += 2 * s->plan->width;; margin *= MARGIN_GROWTH) {
        const mg_bounds wanted = mg_grown(ends, margin);
        s->window = (mg_bounds){MG_MAX(wanted.left, all.left), MG_MAX(wanted.top, all.top),
                                MG_MIN(wanted.right, all.right), MG_MIN(wanted.bottom, all.bottom)};
        bool cramped = false;
        const mg_plan_path *path = search_window(s, &cramped);
        if (path || !cramped || margin >= enough || s->plan->out_of_memory ||
            memcmp(&s->window, &all, sizeof all) == 0)
            return path;
        all = all_that_ends(s->plan);
    }
}

const mg_plan_path *mg_route_between(mg_level_plan *plan, int32_t half, int32_t goal, bool strict,
                                     int32_t limit)
{
    search s = {.plan = plan, .router = plan->router, .half = half, .goal = goal, .strict = strict};
    s.limit = limit;
    s.ends[0] = mg_plan_free_ports(plan, half, strict);
    s.ends[1] = mg_plan_free_ports(plan, goal, strict);
    plan->router->path.strict = strict;
    const mg_plan_path *path = join_straight(&s);
    const mg_bounds ends = mg_united(s.ends[0].room->box, s.ends[1].room->box);
    return path ? path : search_windows(&s, ends, FIRST_MARGIN, limit / 2);
}

const mg_plan_path *mg_route_out(mg_level_plan *plan, int32_t half, bool strict)
{
    search s = {.plan = plan, .router = plan->router, .half = half, .goal = NONE, .strict = strict};
    s.ends[0] = mg_plan_free_ports(plan, half, strict);
    const mg_plan_path *path = escape_straight(&s);
    return path ? path : search_windows(&s, s.ends[0].room->box, FIRST_ESCAPE_MARGIN, ENOUGH_ESCAPE_MARGIN);
}
