/* Rooms and corridors on an endless plane, as lists of rectangles.
 *
 * Every half-edge that leaves a placed room and is not yet drawn keeps an escape: a
 * corridor in outline from one of the room's ports to infinity. Escapes may be moved, but a change that
 * leaves one without a way out is taken back. So nothing is ever walled in, and last_resort.c can always draw
 * the next edge. */
#pragma once

#include "dungeon/graph/bounds.h"
#include "dungeon/graph/outline.h"
#include "dungeon/graph/schedule.h"
#include "dungeon/graph/solids.h"

enum { MG_FAR = 1 << 24, MG_NO_PORT = -1 };

/* Cells a side. That is more than a level may have, since a plan is compacted in the end. */
enum { MG_LONGEST_PLAN = 5000 };

/* One straight stretch of a corridor or an escape. An escape's last goes on to MG_FAR. */
typedef struct {
    mg_bounds cells;
    mg_point from;
    int32_t half;
    int32_t direction;
} mg_plan_leg;

typedef struct {
    mg_plan_leg *items;
    int32_t count;
    size_t capacity;
} mg_plan_legs;

/* Where a half-edge leaves its room. */
typedef struct {
    int16_t port; /* Or MG_NO_PORT. */
    bool drawn;   /* Otherwise the port is that of its escape. */
} mg_room_outlet;

typedef struct {
    const mg_outline *outline;
    mg_bounds box;
} mg_placed_room;

typedef struct mg_router mg_router;

typedef struct {
    mg_level *level;
    const mg_graph *graph;
    mg_schedule schedule;
    int32_t width;         /* Of a corridor. */
    mg_placed_room *rooms; /* For each node. */
    mg_solids solids;      /* The boxes of those that are placed, and the legs of the corridors. */
    mg_bounds extent;      /* Of the solids. */
    mg_plan_legs corridors, escapes;
    mg_room_outlet *outlets;
    int32_t *lost; /* The half-edges that have no escape just now. */
    int32_t lost_count;
    mg_router *router;
    int32_t last_resorts;
    int64_t work;       /* Mostly words of windows that were searched. */
    bool out_of_memory; /* From then on nothing succeeds. */
} mg_level_plan;

/* Enough to take back all that is done after it. Start with {0}; it may be used again and again. */
typedef struct {
    int32_t solid_count, corridor_count;
    mg_bounds extent;
    mg_plan_legs escapes;
    mg_room_outlet *outlets;
} mg_checkpoint;

/* No escape may be lost at a checkpoint. False without memory. */
bool mg_plan_save(mg_level_plan *plan, mg_checkpoint *checkpoint);
void mg_plan_restore(mg_level_plan *plan, const mg_checkpoint *checkpoint);

/* Returns `items` if it has room for so many, and otherwise new memory, or NULL. */
void *mg_plan_scratch(mg_level_plan *plan, void *items, size_t *capacity, size_t count, size_t size);

bool mg_plan_add_leg(mg_level_plan *plan, mg_plan_legs *legs, int32_t half, mg_point from, int direction,
                     int32_t length);

/* It ignores escapes. */
bool mg_plan_has_room_for_leg(const mg_level_plan *plan, mg_bounds cells);

/* How many escapes meet those cells, apart from that half-edge's. */
int32_t mg_plan_count_escapes_in(const mg_level_plan *plan, mg_bounds cells, int32_t half);

/* Leaves the escapes as they are. */
void mg_plan_put_room(mg_level_plan *plan, int32_t node, const mg_outline *outline, mg_point corner);
/* The escapes that the room is in the way of are lost, and its own half-edges have none yet. */
void mg_plan_add_room(mg_level_plan *plan, int32_t node, const mg_outline *outline, mg_point corner);
void mg_plan_drop_escape(mg_level_plan *plan, int32_t half);

/* A way from the port of a half-edge: its legs, and the port at which it ends, if any. */
typedef struct {
    mg_plan_legs legs;
    int32_t ports[2];
    bool strict; /* It is in the way of no escape, at its ports or elsewhere. */
} mg_plan_path;

/* The escapes that the corridor is in the way of are lost. */
bool mg_plan_add_corridor(mg_level_plan *plan, int32_t half, const mg_plan_path *path);
bool mg_plan_add_escape(mg_level_plan *plan, int32_t half, const mg_plan_path *path);

/* Ports `first` to `first + count - 1`, counting on round the room. */
typedef struct {
    const mg_placed_room *room;
    int32_t first, count;
    int32_t doors;    /* If nothing else at the room has a port, how many it needs; else 0. */
    int32_t spare[2]; /* So many at its start and at its end would crowd the half-edges that come there. */
} mg_port_range;

/* The ports that keep the half-edges of a room in order, and leave enough for the others. With `strict`, no
 * escape has to move. */
mg_port_range mg_plan_free_ports(const mg_level_plan *plan, int32_t half, bool strict);

/* A large plan has other places to try, and too many escapes to keep moving them. */
static inline bool mg_plan_is_large(const mg_level_plan *plan)
{
    enum { MOST_ROOMS_IF_SMALL = 100 };
    return plan->graph->node_count > MOST_ROOMS_IF_SMALL;
}

/* How far into the range a port is; `count` or more if it is outside. */
static inline int32_t mg_range_offset(const mg_port_range *range, int32_t port)
{
    return mg_wrap_port(range->room->outline, port + range->room->outline->port_count - range->first);
}

static inline int32_t mg_range_cost(const mg_port_range *range, int32_t port)
{
    const int32_t offset = mg_range_offset(range, port);
    return mg_port_at(range->room->outline, port)->cost + MG_MAX(range->spare[0] - offset, 0) +
           MG_MAX(range->spare[1] - (range->count - 1 - offset), 0);
}

static inline bool mg_range_allows(const mg_port_range *range, int32_t port)
{
    return range->doors == 0 || mg_port_leaves_room(range->room->outline, port, range->doors);
}

static inline mg_point mg_port_square(const mg_placed_room *room, const mg_port *port)
{
    return (mg_point){room->box.left + port->square.x, room->box.top + port->square.y};
}

/* In steps of its square. */
static inline int32_t mg_leg_length(const mg_plan_leg *leg)
{
    return abs((leg->cells.right - leg->cells.left) - (leg->cells.bottom - leg->cells.top));
}

static inline mg_bounds mg_box_at(const mg_outline *outline, mg_point corner)
{
    return (mg_bounds){corner.x, corner.y, corner.x + outline->width - 1, corner.y + outline->height - 1};
}
