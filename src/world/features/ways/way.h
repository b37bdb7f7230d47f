/* A way is a road or a trail. It is geometry, which painting, vectors and routes all read.
 *
 * Ways are made in three steps, and each depends only on the land within a fixed distance:
 *
 *     which places are joined     the smooth line between them     the cells along it
 *            network.c                      router.c                     way.c
 *
 *         A ------- B                   A --.    .- B                 A##      ###B
 *          \                                 `--'                       ###==###
 *           C
 *
 * An overview stops at the line. No window sees the whole network: each plans every way that could touch it,
 * and since the steps are pure functions, its neighbours plan the same ones. */
#pragma once

#include "world/features/curve.h"
#include "world/terrain/survey.h"

/* A junction is where forest trails meet. */
typedef enum { MG_END_JUNCTION, MG_END_SITE, MG_END_CITY, MG_END_LANDMARK } mg_end_kind;

typedef struct {
    int64_t x, y; /* A cell, in ground coordinates. */
    mg_end_kind kind;
    int32_t gate; /* For a city, how far its main street carries the way before it may bend. */
} mg_way_end;

enum {
    MG_WAY_MAX_STEPS = 20,
};

/* Each curve is drawn as 2^bits straight pieces. */
static inline int mg_way_bits(int shift)
{
    return MG_MAX(2 - shift / 2, 0);
}

typedef struct {
    mg_way_end from, to;
    mg_terrain terrain; /* MG_ROAD or MG_TRAIL. */
    int32_t count;
    mg_curve curves[MG_WAY_MAX_STEPS + 3]; /* The line, from `from` to `to`. */
    mg_rect bounds;                        /* Of the line, in cells. */

    /* Set by mg_lay_ways: every cell from end to end, each beside the one before, relative to `from`. */
    mg_point *cells;
    int32_t cell_count;
} mg_way;

typedef struct {
    mg_way *items;
    size_t count, capacity;
} mg_ways;

/* The same in every window, and different for every way of a world. */
uint64_t mg_way_key(const mg_way *way);
void mg_way_id(const mg_way *way, char id[MG_ID_SIZE]);
/* The id of the place or junction there. */
void mg_way_end_id(const mg_way_end *end, mg_position origin, char id[MG_ID_SIZE]);

static inline mg_position mg_way_cell(const mg_way *way, int32_t index)
{
    return (mg_position){way->from.x + way->cells[index].x, way->from.y + way->cells[index].y};
}

/* Gives cells to the ways that may touch a rectangle, and drops the others. They are true inside it. False if
 * memory runs out. */
bool mg_lay_ways(const mg_survey *survey, mg_rect cells, mg_ways *ways);

/* Whether a laid way has a cell in the rectangle. */
bool mg_way_touches(const mg_way *way, mg_rect cells);
