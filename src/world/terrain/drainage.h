/* The land as a drainage network that refines itself. Every sample has a height, the neighbour that it drains
 * to, and a rank that grows downstream. Halving the spacing threads each stream through the finer samples,
 * and makes the samples left over into ridges that drain into those streams. So at every scale water runs
 * downhill, streams merge and never cross, and a river seen from afar is the same river close up. */
#pragma once

#include "noise/plane.h"

/* Height, rank and heading in one word, the height on top so that words compare by it. */
typedef int32_t mg_drain;

enum {
    MG_METRE = 256, /* Heights are in 256ths. */
    MG_CEILING = 3900 * MG_METRE,
    MG_RANKS_PER_LEVEL = 3, /* A stream born at level k has a rank of about 3k. */
    MG_SINK = 5,            /* The heading of a node that drains nowhere. */
    MG_NODE_HEIGHT_SHIFT = 10,
    MG_SIDE_RUN = 7,    /* How far a neighbour lies across a side, */
    MG_CORNER_RUN = 10, /* and across a corner. */
};

MG_INLINE int32_t mg_heading(int32_t dx, int32_t dy)
{
    return (dx + 1) + (dy + 1) * 4;
}

MG_INLINE mg_drain mg_drain_of(int32_t height, int32_t rank, int32_t heading)
{
    return (mg_drain)((uint32_t)height << MG_NODE_HEIGHT_SHIFT | (uint32_t)rank << 4 | (uint32_t)heading);
}

MG_INLINE int32_t mg_drain_height(mg_drain node)
{
    return node >> MG_NODE_HEIGHT_SHIFT;
}

MG_INLINE int32_t mg_drain_rank(mg_drain node)
{
    return node >> 4 & 63;
}

MG_INLINE int32_t mg_drain_heading(mg_drain node)
{
    return node & 15;
}

MG_INLINE int32_t mg_drain_dx(mg_drain node)
{
    return (node & 3) - 1;
}

MG_INLINE int32_t mg_drain_dy(mg_drain node)
{
    return (node >> 2 & 3) - 1;
}

/* Mountains rise by this many 1024ths, less and less as they near the ceiling. */
MG_INLINE int32_t mg_headroom(int32_t height)
{
    return MG_MIN(3 * (MG_CEILING - height) >> 11, 1024);
}

/* Room for the last turn of a flat loop, and for the neighbours that it reads. */
enum { MG_DRAINAGE_SLACK = 2 * MG_LANES };

/* Like a plane, it has NULL `nodes` after a failed allocation, and room past the ends of its rows. */
typedef struct {
    mg_drain *nodes;
    mg_rect rect;
    int32_t stride;
    int level;
} mg_drainage;

MG_INLINE mg_drain *mg_drainage_at(const mg_drainage *drainage, int64_t x, int64_t y)
{
    return drainage->nodes + (y - drainage->rect.y) * drainage->stride + (x - drainage->rect.x);
}

mg_drainage mg_drainage_new(mg_work work, mg_rect rect, int level);

/* What shapes one step. The planes are at the coarser level, and cover the support. */
typedef struct {
    uint64_t seed;
    int32_t plain_rise, mountain_rise; /* How far a new ridge stands above its surroundings. */
    mg_plane rugged;                   /* From 0, a plain, to 1024, a mountain range. */
    mg_plane moisture;
    int32_t rain; /* Where moisture and rain add up to less than zero, new streams rank lower. */
} mg_erosion;

/* The samples one level coarser on which a rectangle depends. */
mg_rect mg_drainage_support(mg_rect rect);

mg_drainage mg_drainage_halve(mg_work work, const mg_drainage *coarse, const mg_erosion *erosion,
                              mg_rect rect);

/* Which of a sample's four finer ones, numbered x + 2y, its stream leaves by. `seed` is the erosion's. */
int32_t mg_drainage_outlet(const mg_drainage *coarse, uint64_t seed, int64_t x, int64_t y);
