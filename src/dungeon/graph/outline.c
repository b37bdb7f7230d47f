#include "dungeon/graph/outline.h"

#include "base/numbers.h"
#include "dungeon/graph/bounds.h"
#include "dungeon/stamp/sockets.h"
#include "dungeon/stamp/stamp.h"

#include <stdlib.h>
#include <string.h>

enum { OFF_CENTRE_COST = 4, DEPTH_COST = 2, NOOK_COST = 5, BLOCKED_COST = 4, UNMARKED_COST = 4 };

typedef struct {
    const mg_level *level;
    mg_outline *outline;
    int32_t width; /* Of a corridor. */
    int32_t steps[MG_DIRECTIONS];
    unsigned found; /* All that any cell is. */
} tracer;

static uint8_t *cell_at(const mg_outline *outline, int32_t x, int32_t y)
{
    return outline->cells + (y + MG_OUTLINE_MARGIN) * outline->stride + x + MG_OUTLINE_MARGIN;
}

static uint8_t classify(const mg_level *level, const mg_symbol *symbol)
{
    if (symbol->kind == MG_SYMBOL_EMPTY)
        return MG_OUTLINE_ROCK | MG_OUTLINE_OUTSIDE;
    if (symbol->movement & MG_GROUND_LAYER)
        return MG_OUTLINE_OPEN | (symbol->kind == MG_SYMBOL_DOOR ? MG_OUTLINE_DOOR : 0) |
               (level->corridor_width == 1 ? MG_OUTLINE_REACHED : 0);
    if (symbol->kind == MG_SYMBOL_SOCKET)
        return MG_OUTLINE_ROCK | MG_OUTLINE_SOCKET;
    return level->traits[symbol->tile] & MG_TRAIT_WALL ? MG_OUTLINE_ROCK : 0;
}

/* The symbol that most of the drawing's edge is built of, which may be a wall of the pack's own. */
static uint8_t usual_wall(const mg_pack *pack, const mg_prefab *prefab)
{
    /* Boyer and Moore's vote. */
    uint8_t usual = prefab->cells[0];
    int32_t lead = 0;
    for (int side = 0; side < MG_SIDE_COUNT; side++) {
        const mg_edge edge = mg_prefab_edge(prefab, side);
        for (int32_t i = 0; i < edge.length; i++) {
            const uint8_t symbol = prefab->cells[edge.first + i * edge.step];
            if (pack->symbols[symbol].kind != MG_SYMBOL_BUILDING)
                continue;
            usual = lead == 0 ? symbol : usual;
            lead += symbol == usual ? 1 : -1;
        }
    }
    return usual;
}

static void copy_cells(tracer *t)
{
    const mg_pack *pack = t->level->pack;
    const mg_view view = t->outline->view;
    uint8_t classes[UINT8_MAX + 1];
    for (int32_t i = 0; i < pack->symbol_count; i++)
        classes[i] = classify(t->level, &pack->symbols[i]);
    const uint8_t wall = usual_wall(pack, view.prefab);
    if (pack->symbols[wall].kind == MG_SYMBOL_BUILDING && !classes[wall])
        classes[wall] = MG_OUTLINE_ROCK;
    unsigned found = 0;
    for (int32_t y = 0; y < view.height; y++) {
        uint8_t *row = cell_at(t->outline, 0, y);
        for (int32_t x = 0; x < view.width; x++)
            found |= row[x] = mg_is_sealed(t->level, view.prefab, mg_view_cell(&view, x, y))
                                  ? MG_OUTLINE_SEALED
                                  : classes[mg_view_at(&view, x, y)];
    }
    t->found = found;
}

/* The step from a door to its only floor, if the outside lies behind it. Otherwise 0. */
static int32_t step_inward(const tracer *t, const uint8_t *door)
{
    int32_t floors = 0;
    int32_t inward = 0;
    for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
        if ((door[t->steps[direction]] & (MG_OUTLINE_OPEN | MG_OUTLINE_DOOR)) == MG_OUTLINE_OPEN) {
            floors++;
            inward = t->steps[direction];
        }
    }
    return floors == 1 && door[-inward] & MG_OUTLINE_OUTSIDE ? inward : 0;
}

/* A row of doors leads out as a whole or not at all: shutting a part of it could cut the rest off. */
static bool leads_out(const tracer *t, const uint8_t *door)
{
    const int32_t inward = step_inward(t, door);
    for (int direction = 0; direction < MG_DIRECTIONS && inward; direction++) {
        const int32_t step = t->steps[direction];
        for (const uint8_t *next = door + step; *next & MG_OUTLINE_DOOR; next += step)
            if (step_inward(t, next) != inward)
                return false;
    }
    return inward != 0;
}

static void shut_outer_doors(tracer *t, const uint8_t *end)
{
    for (uint8_t *cell = t->outline->cells; cell < end; cell++)
        if (*cell & MG_OUTLINE_DOOR && leads_out(t, cell))
            t->found |= *cell = MG_OUTLINE_ROCK | MG_OUTLINE_SHUT;
}

/* A sealed cell needs its walls too. If a corridor broke into it, a diagonal step could lead on into the
 * room. */
static bool is_hollow(uint8_t cell)
{
    return cell & MG_OUTLINE_OPEN || cell == MG_OUTLINE_SEALED;
}

static void measure_box(mg_outline *outline)
{
    const mg_view *view = &outline->view;
    unsigned open[MG_DIRECTIONS] = {0};
    for (int32_t x = 0; x < view->width; x++) {
        open[MG_UP] |= is_hollow(mg_outline_at(outline, x, 0));
        open[MG_DOWN] |= is_hollow(mg_outline_at(outline, x, view->height - 1));
    }
    for (int32_t y = 0; y < view->height; y++) {
        open[MG_LEFT] |= is_hollow(mg_outline_at(outline, 0, y));
        open[MG_RIGHT] |= is_hollow(mg_outline_at(outline, view->width - 1, y));
    }
    outline->inset = (mg_point){open[MG_LEFT] != 0, open[MG_UP] != 0};
    outline->width = outline->inset.x + view->width + (open[MG_RIGHT] != 0);
    outline->height = outline->inset.y + view->height + (open[MG_DOWN] != 0);
}

static bool body_fits(const tracer *t, const uint8_t *corner)
{
    for (int32_t y = 0; y < t->width; y++)
        for (int32_t x = 0; x < t->width; x++)
            if (!(corner[y * t->outline->stride + x] & MG_OUTLINE_OPEN))
                return false;
    return true;
}

/* Lists the places that a body can walk to from the first, and takes their marks away. */
static int32_t list_stands(const tracer *t, uint8_t **stands)
{
    int32_t count = 1;
    *stands[0] &= (uint8_t)~MG_OUTLINE_STAND;
    for (int32_t i = 0; i < count; i++) {
        for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
            uint8_t *next = stands[i] + t->steps[direction];
            if (*next & MG_OUTLINE_STAND) {
                *next &= (uint8_t)~MG_OUTLINE_STAND;
                stands[count++] = next;
            }
        }
    }
    return count;
}

/* Furniture may part the places where a wide body can stand. The largest part counts. */
static bool mark_reached(const tracer *t, uint8_t *end)
{
    uint8_t *cells = t->outline->cells;
    const mg_arena_mark scratch = mg_arena_here(t->level->arena);
    uint8_t **stands = MG_TAKE(t->level->arena, uint8_t *, end - cells);
    if (!stands)
        return false;
    for (uint8_t *cell = cells; cell < end; cell++)
        *cell |= body_fits(t, cell) ? MG_OUTLINE_STAND : 0;
    int32_t largest = 0;
    uint8_t **part = stands;
    uint8_t **next = stands;
    for (uint8_t *cell = cells; cell < end; cell++) {
        *next = cell;
        int32_t count = *cell & MG_OUTLINE_STAND ? list_stands(t, next) : 0;
        part = count > largest ? next : part;
        largest = MG_MAX(largest, count);
        next += count;
    }
    for (int32_t i = 0; i < largest; i++) {
        *part[i] |= MG_OUTLINE_STAND;
        for (int32_t y = 0; y < t->width; y++)
            for (int32_t x = 0; x < t->width; x++)
                part[i][y * t->outline->stride + x] |= MG_OUTLINE_REACHED;
    }
    mg_arena_rewind(t->level->arena, scratch);
    return true;
}

/* Drawn stairs that a wide body cannot get to leave none. */
static int32_t count_vacancies(const tracer *t)
{
    const mg_view view = t->outline->view;
    int32_t count = 0;
    for (int32_t y = 0; y < view.height; y++) {
        for (int32_t x = 0; x < view.width; x++) {
            const mg_symbol *symbol = &t->level->pack->symbols[mg_view_at(&view, x, y)];
            bool reached = mg_outline_at(t->outline, x, y) & MG_OUTLINE_REACHED;
            if (!reached && (symbol->kind == MG_SYMBOL_START || symbol->kind == MG_SYMBOL_EXIT))
                return 0;
            count += reached && mg_is_free_ground(symbol);
        }
    }
    return count;
}

/* A tunnel, by the first of its lanes. Lanes count from the west or the north. */
typedef struct {
    const uint8_t *first;
    int32_t inward, across;
    int32_t length; /* The most that it can have. */
} tunnel;

/* Cells of rock between the edge of the box and the floor; 0 if anything else is in the way or beside it. */
static int32_t measure_depth(const tracer *t, tunnel way, unsigned *marks)
{
    *marks = 0;
    for (int32_t depth = 0; depth < way.length; depth++) {
        const uint8_t *row = way.first + depth * way.inward;
        unsigned all = UINT8_MAX;
        for (int32_t lane = 0; lane < t->width; lane++)
            all &= row[lane * way.across];
        if (all & MG_OUTLINE_OPEN)
            return (row[-way.across] | row[0] | row[t->width * way.across]) & MG_OUTLINE_DOOR ? 0 : depth;
        if (!(all & MG_OUTLINE_ROCK) || is_hollow(row[-way.across]) || is_hollow(row[t->width * way.across]))
            return 0;
        *marks |= all;
    }
    return 0;
}

/* Fills in the port's depth and adds to its cost. False if no door can go there. */
static bool survey_port(const tracer *t, tunnel way, mg_port *port)
{
    unsigned marks = 0;
    port->depth = measure_depth(t, way, &marks);
    if (port->depth == 0)
        return false;
    const uint8_t *floor = way.first + port->depth * way.inward;
    const uint8_t *body = floor + MG_MIN(0, way.inward) * (t->width - 1);
    if (t->width > 1 && !(*body & MG_OUTLINE_STAND))
        return false;
    if (marks & (MG_OUTLINE_SOCKET | MG_OUTLINE_SHUT)) {
        port->cost = 0;
        return true;
    }
    port->cost += DEPTH_COST * (port->depth - 1) + (t->found & MG_OUTLINE_SHUT ? UNMARKED_COST : 0);
    port->cost += floor[-way.across] & floor[t->width * way.across] & MG_OUTLINE_OPEN ? 0 : NOOK_COST;
    port->cost += floor[way.inward] & MG_OUTLINE_OPEN ? 0 : BLOCKED_COST;
    return true;
}

static void find_ports(const tracer *t, int side)
{
    mg_outline *outline = t->outline;
    const bool level_side = side == MG_UP || side == MG_DOWN;
    const int32_t last_lane = (level_side ? outline->width : outline->height) - 1 - t->width;
    const int32_t length = level_side ? outline->height : outline->width;
    const int32_t edge = side == MG_UP || side == MG_LEFT ? 0 : length - 1;
    const int32_t beyond = edge == 0 ? -t->width : length;
    for (int32_t i = 1; i <= last_lane; i++) {
        const int32_t lane = side == MG_UP || side == MG_RIGHT ? i : last_lane + 1 - i;
        if (t->found & MG_OUTLINE_SOCKET &&
            !mg_enters_by_sockets(t->level, &outline->view, side,
                                  lane - (level_side ? outline->inset.x : outline->inset.y)))
            continue;
        const mg_point first = level_side ? (mg_point){lane, edge} : (mg_point){edge, lane};
        const tunnel way = {cell_at(outline, first.x - outline->inset.x, first.y - outline->inset.y),
                            t->steps[side ^ 2], level_side ? 1 : outline->stride, length};
        mg_port *port = &outline->ports[outline->port_count];
        *port = (mg_port){.square = level_side ? (mg_point){lane, beyond} : (mg_point){beyond, lane},
                          .side = side,
                          .cost = OFF_CENTRE_COST * abs(2 * lane - last_lane - 1) / last_lane};
        outline->port_count += survey_port(t, way, port);
    }
}

static mg_bounds tunnel_of(const tracer *t, const mg_port *port)
{
    return mg_swept(port->square, mg_moved(port->square, port->side ^ 2, port->depth), t->width);
}

/* Round a corner, of two ports that cannot both be used the better stays. Then only ports on one side ever
 * compete. */
static void settle_corner(const tracer *t, int side)
{
    const mg_outline *outline = t->outline;
    const int next = (side + 1) % MG_DIRECTIONS;
    mg_port *first = outline->ports + outline->first_port[next];
    const mg_port *end = outline->ports + outline->first_port[next + 1];
    if (first == end)
        return;
    mg_bounds hull = tunnel_of(t, first);
    for (const mg_port *b = first + 1; b < end; b++)
        hull = mg_united(hull, tunnel_of(t, b));
    for (int32_t i = outline->first_port[side + 1] - 1; i >= outline->first_port[side]; i--) {
        mg_port *a = &outline->ports[i];
        const mg_bounds touched = mg_grown(tunnel_of(t, a), 1);
        for (mg_port *b = first; b < end && a->depth && mg_overlap(touched, hull); b++)
            if (b->depth && mg_overlap(touched, tunnel_of(t, b)))
                (a->cost > b->cost ? a : b)->depth = 0;
    }
}

static void drop_closed_ports(mg_outline *outline)
{
    int32_t count = 0;
    for (int side = 0; side < MG_DIRECTIONS; side++) {
        int32_t first = count;
        for (int32_t i = outline->first_port[side]; i < outline->first_port[side + 1]; i++)
            if (outline->ports[i].depth)
                outline->ports[count++] = outline->ports[i];
        outline->first_port[side] = first;
    }
    outline->port_count = outline->first_port[MG_DIRECTIONS] = count;
}

static void space_ports(const tracer *t, int side)
{
    mg_outline *outline = t->outline;
    mg_port *first = outline->ports + outline->first_port[side];
    mg_port *end = outline->ports + outline->first_port[side + 1];
    for (mg_port *port = first; port < end; port++) {
        port->after = port->before = 1;
        while (port + port->after < end &&
               mg_steps_between(port->square, port[port->after].square) <= t->width)
            port->after++;
        while (port - first >= port->before &&
               mg_steps_between(port->square, port[-port->before].square) <= t->width)
            port->before++;
    }
    for (const mg_port *port = first; port < end; port += port->after)
        outline->capacity++;
}

const mg_outline *mg_outline_of(const mg_level *level, const mg_view *view)
{
    const int32_t stride = view->width + 2 * MG_OUTLINE_MARGIN;
    const int32_t size = stride * (view->height + 2 * MG_OUTLINE_MARGIN);
    mg_outline *outline = MG_TAKE(level->arena, mg_outline, 1);
    uint8_t *cells = MG_TAKE(level->arena, uint8_t, size);
    mg_port *ports = MG_TAKE(level->arena, mg_port, 2 * (view->width + view->height) + 1);
    if (!outline || !cells || !ports)
        return NULL;
    *outline = (mg_outline){.view = *view, .cells = cells, .stride = stride, .ports = ports};
    tracer t = {level, outline, level->corridor_width, {-stride, 1, stride, -1}, 0};
    memset(cells, MG_OUTLINE_ROCK | MG_OUTLINE_OUTSIDE, size);
    copy_cells(&t);
    if (t.found & MG_OUTLINE_DOOR)
        shut_outer_doors(&t, cells + size);
    if (t.width > 1 && !mark_reached(&t, cells + size))
        return NULL;
    measure_box(outline);
    outline->has_outer_doors = t.found & MG_OUTLINE_SHUT;
    outline->vacancies = count_vacancies(&t);
    for (int side = 0; side < MG_DIRECTIONS; side++) {
        find_ports(&t, side);
        outline->first_port[side + 1] = outline->port_count;
    }
    for (int side = 0; side < MG_DIRECTIONS; side++)
        settle_corner(&t, side);
    drop_closed_ports(outline);
    for (int side = 0; side < MG_DIRECTIONS; side++)
        space_ports(&t, side);
    return outline;
}

bool mg_port_leaves_room(const mg_outline *outline, int32_t port, int32_t doors)
{
    /* A door can waste the place of one other at most. */
    int32_t at = port;
    for (int32_t i = 0; doors >= outline->capacity && i < doors; i++)
        at += mg_port_at(outline, at)->after;
    return at <= port + outline->port_count;
}
