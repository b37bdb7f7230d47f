/* Roads and trails as lines, without a map. */
#pragma once

#include "world/features/ways/way.h"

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

/* Those of the ways that touch a rectangle of cells, in ground coordinates. Points are in sixteenths of a
 * world cell. With shift 0 they are the middles of the way's cells; above that they lie on its smooth line.
 * Here and below, false means that memory ran out. */
bool mg_list_way_lines(const mg_survey *survey, const mg_ways *ways, mg_rect cells, int shift,
                       mg_way_lines *lines);

/* The ways that an overview shows, and perhaps some that only come near it. It leaves what it has surveyed in
 * `survey`, which need only be begun. */
bool mg_find_way_lines(mg_survey *survey, mg_window overview, mg_way_lines *lines);

/* The ways that have a cell in a window of cells, with the middles of all their cells. */
MG_MUST_USE mg_status mg_world_whole_ways(const mg_world *world, mg_window window, const mg_memo *memo,
                                          mg_arena *arena, mg_way_lines *lines, mg_error *error);
