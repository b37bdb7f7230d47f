/* A way is a road or a trail. It is geometry, which painting, vectors and routes all read.
 *
 * Ways are made in four steps, and each depends only on the land within a fixed distance:
 *
 *    1. Links          2. Lines          3. Crossings        4. Joins
 *    network.c         router.c          crossings.c         claims.c, joins.c
 *
 *    A ------ B        A -.   .- B       ####  ~  ####       ###########
 *     \                    `-'              ###=###             #
 *      C                                       ~              ###
 *
 *    Which places      The smooth line   Its cells cross     Where it would run beside
 *    are neighbours.   that is cheapest  water squarely,     another way, it uses
 *                      on the survey.    or go round.        that one's cells.
 *
 * An overview stops at the lines, and so does generation 1. No window sees the whole network: each plans
 * every way that could touch it, and since the steps are pure functions, its neighbours plan the same ones.
 */
#pragma once

#include "world/features/course.h"
#include "world/features/ways/path.h"
#include "world/terrain/survey.h"

/* A junction is where forest trails meet. */
typedef enum { MG_END_JUNCTION, MG_END_SITE, MG_END_CITY, MG_END_LANDMARK } mg_end_kind;

typedef struct {
    int64_t x, y; /* A cell, in ground coordinates. */
    mg_end_kind kind;
    int32_t gate;    /* For a city, how far its main street carries the way before it may bend. */
    uint64_t random; /* The place's own. */
    mg_point anchor; /* From the cell to the one that gives the place its id. */
} mg_way_end;

/* How far a gate lies outside its city's square. */
enum { MG_GATE_MARGIN = 4 };

typedef struct {
    mg_way_end from, to;
    mg_terrain terrain; /* MG_ROAD or MG_TRAIL. */
    int32_t count;
    mg_curve *curves; /* The line, from `from` to `to`. */
    mg_rect bounds;   /* Of the line, in cells. */

    /* Set by mg_lay_ways: every cell from end to end, each beside the one before, relative to `from`. */
    mg_point *cells;
    int32_t cell_count;
    mg_rect crossed; /* Holds the bridges that have been laid, in ground coordinates. */
} mg_way;

typedef struct {
    mg_way *items;
    size_t count, capacity;
    /* The rivers of a rectangle, if laying the ways had to find them. Otherwise it has no width. */
    mg_stretches rivers;
    mg_rect watered;
} mg_ways;

/* Whether the world's ways have what generation 2 added: detours, crossings and joins. */
static inline bool mg_ways_are_mended(const mg_world *world)
{
    return world->generation >= MG_GENERATION_2;
}

/* Among cells each curve is drawn as 2^MG_WAY_BITS straight pieces, and in an overview as fewer. */
enum { MG_WAY_BITS = 2 };

static inline int mg_way_bits(int shift)
{
    return MG_MAX(MG_WAY_BITS - shift / 2, 0);
}

/* The same in every window, and different for every way of a world. */
uint64_t mg_way_key(const mg_way *way);
void mg_way_id(const mg_way *way, char id[MG_ID_SIZE]);
/* The id of the place or junction there. */
void mg_way_end_id(const mg_way_end *end, mg_position origin, char id[MG_ID_SIZE]);

static inline mg_position mg_way_cell(const mg_way *way, int32_t index)
{
    return (mg_position){way->from.x + way->cells[index].x, way->from.y + way->cells[index].y};
}

/* A cell that is counted from the start of one way, as another counts it. */
static inline mg_point mg_way_cell_for(const mg_way *counter, const mg_way *way, mg_point cell)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): in joins.c, every cell of a run has a target. */
    return (mg_point){cell.x + (int32_t)(way->from.x - counter->from.x),
                      cell.y + (int32_t)(way->from.y - counter->from.y)};
}

/* The box round the cells from `first` to `last`. */
mg_rect mg_way_cell_bounds(const mg_way *way, int32_t first, int32_t last);

/* Whether the line may pass through a rectangle. */
bool mg_way_comes_near(const mg_way *way, mg_rect cells);

/* Whether a laid way has a cell in the rectangle. */
bool mg_way_touches(const mg_way *way, mg_rect cells);

/* Sets the cells to those under the line. False if memory runs out. */
bool mg_way_trace(mg_way *way, mg_arena *arena);
