/* How long ways can be and how far they can stray, which is what bounds the land that a window looks at. A
 * line stays inside an ellipse with its ends as foci, so each limit is on a sum of distances to the two ends.
 */
#pragma once

#include "world/features/cities.h"
#include "world/features/ways/way.h"

static inline int32_t mg_longest_road(const mg_world *world)
{
    enum { LEAST = 96 }; /* So that the most crowded cities can still be joined across a river or a wood. */
    return MG_MAX(world->settings[MG_SET_CITY_SPACING] * 9 / 4, LEAST);
}

static inline int32_t mg_longest_gate(const mg_world *world)
{
    return mg_cities_reach(world) + MG_GATE_MARGIN;
}

/* The limit for a line that keeps to the lanes. `gates` is the sum of both ends'. */
MG_INLINE int32_t mg_lane_slack(int32_t length, int32_t gates)
{
    return length + length / 12 + gates * 2 / 3 + 8;
}

/* That for a detour: twice the length, but no more than the longest road has without one. */
static inline int32_t mg_detour_slack(const mg_world *world, int32_t length, int32_t gates)
{
    return MG_MAX(mg_lane_slack(length, gates),
                  MG_MIN(2 * length, mg_lane_slack(mg_longest_road(world), gates)));
}

/* Whether a cell with that sum of distances can be on a line whose length is the root of `length2`. */
MG_INLINE bool mg_lanes_may_touch(int32_t distances, int32_t length2, int32_t gates)
{
    int32_t least_length = MG_MAX(distances - mg_lane_slack(0, gates), 0) * 12 / 13;
    return least_length * least_length <= length2;
}

MG_INLINE bool mg_detour_may_touch(int32_t longest, int32_t distances, int32_t length2, int32_t gates)
{
    int32_t least_length = distances / 2;
    return (least_length * least_length <= length2) & (distances <= mg_lane_slack(longest, gates));
}

/* How far from a rectangle the end of a line that touches it can be. */
static inline int32_t mg_end_reach(int32_t longest, int32_t gates)
{
    return (mg_lane_slack(longest, gates) + longest) / 2 + 2;
}

static inline int32_t mg_distance_to(mg_rect cells, int64_t x, int64_t y)
{
    int64_t dx = MG_MAX(MG_MAX(cells.x - x, x - mg_rect_right(cells)), 0);
    int64_t dy = MG_MAX(MG_MAX(cells.y - y, y - mg_rect_bottom(cells)), 0);
    return (int32_t)(dx && dy ? mg_isqrt((uint64_t)(dx * dx + dy * dy)) : dx + dy);
}
