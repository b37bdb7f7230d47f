/* What the two searches for a line share. Both run in the way's own frame, with one axis from gate to gate,
 * so they have no favoured directions. */
#pragma once

#include "world/features/ways/batch.h"
#include "world/features/ways/way.h"

enum {
    MG_MAX_STATIONS = 60,
    MG_SHY_LAKE = 1200, /* Lines avoid ground this near to being lake, */
    MG_SHY_COAST = 900, /* and keep inland of this value if they can. */
    MG_MAX_OBSTACLES = 8,
};

typedef struct {
    const mg_survey *survey;
    mg_position start, span; /* In sixteenths of a cell. */
    int32_t length;          /* In cells. */
    uint64_t random;
    mg_terrain terrain;
    int32_t obstacle_count;
    mg_rect obstacles[MG_MAX_OBSTACLES]; /* No station may lie in these. */
} mg_frame;

/* The points that a line is drawn towards, from one gate to the other. */
typedef struct {
    int32_t count;
    mg_position items[MG_MAX_STATIONS];
} mg_stations;

enum { MG_FRAME_BITS = 12, MG_FRAME_SPAN = 1 << MG_FRAME_BITS };

/* `along` and `aside` are in MG_FRAME_SPAN parts of the span. */
MG_INLINE mg_position mg_frame_point(const mg_frame *frame, int32_t along, int32_t aside)
{
    return (mg_position){frame->start.x + ((frame->span.x * along - frame->span.y * aside) >> MG_FRAME_BITS),
                         frame->start.y + ((frame->span.y * along + frame->span.x * aside) >> MG_FRAME_BITS)};
}

/* Turns a batch whose x and y are `along` and `aside` into the cells there. */
MG_INLINE void mg_frame_place(const mg_frame *frame, int32_t count, mg_batch *batch)
{
    mg_position zero = mg_batch_begin(batch, frame->start);
    mg_point start = {(int32_t)(frame->start.x - zero.x), (int32_t)(frame->start.y - zero.y)};
    mg_point span = {(int32_t)frame->span.x, (int32_t)frame->span.y};
    mg_batch_end(batch, count);
    int32_t lanes = mg_batch_lanes(batch);
    MG_VECTOR_LOOP
    for (int32_t i = 0; i < lanes; i++) {
        int32_t along = batch->x[i];
        int32_t aside = batch->y[i];
        batch->x[i] = (start.x + ((span.x * along - span.y * aside) >> MG_FRAME_BITS)) >> MG_FINE_BITS;
        batch->y[i] = (start.y + ((span.y * along + span.x * aside) >> MG_FRAME_BITS)) >> MG_FINE_BITS;
    }
}

/* What the nearness of water adds to the cost of a cell. `depth` is how far the lake plane is past its level.
 */
MG_INLINE int32_t mg_shore_cost(int32_t coast, int32_t depth)
{
    enum { THIRD = (1 << 16) / 3 + 1 }; /* Exact up to 2^15. */
    return (MG_MAX(MG_SHY_COAST - coast, 0) >> 2) + (MG_MAX(depth + MG_SHY_LAKE, 0) * THIRD >> 16);
}

/* The cheapest stations that stay within a fifth of the length to either side; none if water is in the way.
 * `near` says which shores can count. */
void mg_search_lanes(const mg_frame *frame, mg_shores near, mg_stations *stations);

typedef enum {
    MG_DETOUR_ROUGH, /* On a coarse grid. */
    MG_DETOUR_FINE, /* On a fine one, which can find a narrow neck of land. Nothing, if the ends are close. */
    MG_DETOUR_HOPEFUL, /* The same, and if need be through the shallows, where the cells may show such a neck.
                        */
} mg_detour_kind;

/* The cheapest stations on land, in any direction, whose distances to the two ends add up to at most `slack`
 * cells; none if there are none. False if memory runs out. */
bool mg_search_detour(const mg_frame *frame, const mg_way *way, int32_t slack, mg_detour_kind kind,
                      mg_stations *stations);
