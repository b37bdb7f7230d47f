/* Roads and trails as lines, without a map. */
#pragma once

#include "world/terrain/origin.h"

typedef struct {
    char id[MG_ID_SIZE], from[MG_ID_SIZE], to[MG_ID_SIZE];
    const char *kind;    /* "road" or "trail". */
    mg_position *points; /* From end to end. */
    size_t count;
} mg_way_line;

typedef struct {
    mg_way_line *items;
    size_t count;
} mg_way_lines;

/* The ways that the map of a window shows, and perhaps some that only come near it. Points are in sixteenths
 * of a world cell. With shift 0 they are the middles of the way's cells, and are true within `margin` cells
 * of the window, which is at most 64; in an overview they are points on its smooth line, all true. */
MG_MUST_USE mg_status mg_world_way_lines(const mg_world *world, mg_window window, int32_t margin,
                                         const mg_memo *memo, mg_arena *arena, mg_way_lines *lines,
                                         mg_error *error);

/* The ways that have a cell in a window of cells, with the middles of all their cells. */
MG_MUST_USE mg_status mg_world_whole_ways(const mg_world *world, mg_window window, const mg_memo *memo,
                                          mg_arena *arena, mg_way_lines *lines, mg_error *error);
