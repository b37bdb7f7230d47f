/* A prefab as a floor plan sees it: a box with ports, which are the places where a corridor may leave it. */
#pragma once

#include "content/prefab/prefab.h"
#include "dungeon/grid/level.h"

/* A corridor is a square, as wide as it is, swept along a path. The square's place is its north-west cell.
 *
 *         ####S####      S: where the corridor's square first stands, outside the box
 *         ####t####      t: the tunnel, `depth` cells long, which ends in the door
 *         #.......#
 */
typedef struct {
    mg_point square; /* From the north-west corner of the box. */
    int32_t side, depth;
    int32_t cost;          /* 0 in the middle of a straight wall, and more wherever a door looks worse. */
    int32_t after, before; /* How many ports on, and back, the nearest is that can be used along with it. */
} mg_port;

/* What is known of a cell of the prefab. */
enum {
    MG_OUTLINE_OPEN = 1,
    MG_OUTLINE_DOOR = 2,    /* Open, and a door of the author's. */
    MG_OUTLINE_ROCK = 4,    /* A tunnel may be dug through it. */
    MG_OUTLINE_OUTSIDE = 8, /* Not drawn. */
    MG_OUTLINE_SOCKET = 16,
    MG_OUTLINE_SHUT = 32,    /* A door of the author's that leads out, and is wall unless it is used. */
    MG_OUTLINE_REACHED = 64, /* A body as wide as the corridors can get there. */
    MG_OUTLINE_STAND = 128,  /* Scratch. */
    MG_OUTLINE_SEALED = MG_OUTLINE_OUTSIDE, /* With no other bit: what is not drawn is also rock. */
};

typedef struct {
    mg_view view;
    int32_t width, height; /* Of the box, which holds the drawing and a wall round all that is open. */
    mg_point inset;        /* Where the drawing begins in the box. */
    uint8_t *cells;        /* Of the drawing, with a margin of MG_OUTLINE_MARGIN. */
    int32_t stride;
    bool has_outer_doors;
    int32_t vacancies; /* Reached cells that could hold stairs or a key. */
    mg_port *ports;    /* Clockwise. */
    int32_t port_count;
    int32_t first_port[MG_DIRECTIONS + 1]; /* For each side. */
    int32_t capacity;                      /* The most doors that it can have at once. */
} mg_outline;

enum { MG_OUTLINE_MARGIN = 2 };

/* For corridors of the level's width. NULL without memory. */
const mg_outline *mg_outline_of(const mg_level *level, const mg_view *view);

static inline uint8_t mg_outline_at(const mg_outline *outline, int32_t x, int32_t y)
{
    return outline->cells[(y + MG_OUTLINE_MARGIN) * outline->stride + x + MG_OUTLINE_MARGIN];
}

/* A port's number may run on past the last, to count a second time round. */
static inline int32_t mg_wrap_port(const mg_outline *outline, int32_t number)
{
    while (number >= outline->port_count)
        number -= outline->port_count;
    return number;
}

static inline const mg_port *mg_port_at(const mg_outline *outline, int32_t number)
{
    return &outline->ports[mg_wrap_port(outline, number)];
}

/* Whether the room can have so many doors if one of them is at that port. */
bool mg_port_leaves_room(const mg_outline *outline, int32_t port, int32_t doors);
