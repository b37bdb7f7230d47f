/* What the two searches for a line share. Both run in the way's own frame, with one axis from gate to gate,
 * so they have no favoured directions. */
#pragma once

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

MG_INLINE bool mg_is_obstacle(const mg_frame *frame, int64_t x, int64_t y)
{
    bool inside = false;
    for (int32_t i = 0; i < frame->obstacle_count; i++)
        inside |= mg_rect_holds(frame->obstacles[i], x, y);
    return inside;
}

/* The planes that a search reads. As copies of a known level, they let the compiler share the work of reading
 * all three at one cell. */
typedef struct {
    mg_plane road_cost, coast, lake;
    int32_t lake_level;
} mg_going;

MG_INLINE mg_going mg_going_of(const mg_survey *survey)
{
    mg_going going = {survey->road_cost, survey->coast, survey->lake, survey->lake_level};
    assert(going.lake.level == MG_SURVEY_LEVEL && going.coast.stride == going.road_cost.stride);
    going.road_cost.level = going.coast.level = going.lake.level = MG_SURVEY_LEVEL;
    going.coast.rect = going.road_cost.rect;
    going.coast.stride = going.road_cost.stride;
    return going;
}

/* What the nearness of water adds to the cost of a cell. `depth` is how far the lake plane is past its level.
 */
MG_INLINE int32_t mg_shore_cost(int32_t coast, int32_t depth)
{
    return MG_MAX(MG_SHY_COAST - coast, 0) / 4 + MG_MAX(depth + MG_SHY_LAKE, 0) / 3;
}

/* The cheapest stations that stay within a fifth of the length to either side; none if water is in the way.
 * `inland` promises that no shore is near enough to count. */
void mg_search_lanes(const mg_frame *frame, bool inland, mg_stations *stations);

/* The cheapest stations on land, in any direction, whose distances to the two ends add up to at most `slack`
 * cells; none if there are none. False if memory runs out. */
bool mg_search_detour(const mg_frame *frame, const mg_way *way, int32_t slack, mg_stations *stations);
