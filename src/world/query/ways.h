/* Roads and trails as lines, without a map. */
#pragma once

#include "world/terrain/survey.h"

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
 * of the window, which is at most 64; in an overview they are points on its smooth line, all true. An
 * overview leaves what it has surveyed in `survey`, which need only be begun. False if memory runs out. */
bool mg_find_way_lines(mg_survey *survey, mg_window window, int32_t margin, mg_way_lines *lines);

/* The ways that have a cell in a window of cells, with the middles of all their cells. */
MG_MUST_USE mg_status mg_world_whole_ways(const mg_world *world, mg_window window, const mg_memo *memo,
                                          mg_arena *arena, mg_way_lines *lines, mg_error *error);
