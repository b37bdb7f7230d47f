/* One step of the drainage: from samples 2^k cells apart to samples half as far apart.
 *
 * Each sample drains to one of its eight neighbours, which hydrologists call a D8 flow grid. Such a grid is
 * usually traced from finished heights, and that needs the whole basin. Here the streams come first and the
 * heights are raised round them, by a subdivision like midpoint displacement that looks only at neighbours.
 *
 * A coarse sample becomes a block of four fine ones, numbered x + 2y. In this one a stream comes in from the
 * west and leaves to the south:
 *
 *       coarse           1. thread the streams        2. drain the ridges
 *     +-------+              +---+---+                    +---+---+
 *     |       |            ->| > | v |                  ->| > | v |
 *   ->|   v   |              +---+---+                    +---+---+
 *     |       |              | R | v |  the outlet        | > | v |
 *     +-------+              +---+---+                    +---+---+
 *         v                        v                            v
 *
 * 1. The block's stream leaves by one fine sample, the outlet, picked at random on the side that it leaves
 * by. Streams that come in run to the outlet, either straight or by a detour. Their heights lie between the
 *    block's and those of the blocks upstream, so they still fall.
 * 2. A sample that no stream claims is a ridge, R. It stands a random height above the smooth surface, and
 *    drains to its steepest neighbour that is a stream. At the next step it is a small stream itself.
 *
 * For speed, every pass is one flat loop over all the samples, with `pick` in place of branches so that the
 * compiler can vectorise it. The loops run over the edges too, and their results there are never used. */
#include "world/terrain/drainage.h"

#include "base/random.h"

#include <assert.h>
#include <string.h>

enum {
    RIDGE = 63, /* The rank of a sample that no stream has claimed. */
    NO_HEIGHT = 6000 * MG_METRE,
    NO_TARGET = INT32_MAX,
    RIDGE_LEAST = 16, /* A ridge stands at least this far above the stream that it drains to. */
    LEVEL_BUMP = 24, /* The random byte at which a ridge lies on the smooth surface; below it, in a hollow. */
    LEAST_SLOPE =
        40, /* The 256ths of the way up to its inflow at which a stream lies, before chance adds more. */
    MOST_DROUGHT = 7, /* Ranks that drought can take from a new stream. */
};

/* Each array has an entry for each coarse sample, in rows with no gaps. */
typedef struct {
    int32_t width, count;
    int32_t *heights, *ranks, *routes;
    int32_t *random, *rise, *drought;
    mg_drain *fine[4];
} blocks;

typedef struct {
    const mg_drainage *coarse;
    const mg_erosion *erosion;
    mg_rect support;
    blocks blocks;
    mg_drainage threaded, fine;
    mg_drain *targets; /* For each threaded sample: its node without a heading, or NO_TARGET for a ridge. */
} halve_job;

/* Random bits of a block. */
enum { OUTLET_BIT = 0, SWERVE_BITS = 1, DETOUR_BITS = 3, HEAD_BITS = 5, SLOPE_BITS = 8 };

MG_INLINE int32_t pick(int32_t condition, int32_t yes, int32_t no)
{
    int32_t mask = -condition;
    return (yes & mask) | (no & ~mask);
}

/* Which half of a block, along one axis, a stream that moves by `step` leaves from. */
MG_INLINE int32_t leaving_half(int32_t step, int32_t free_choice)
{
    return pick(step == 0, free_choice, step > 0);
}

MG_INLINE int32_t outlet_side(int32_t random)
{
    return random >> OUTLET_BIT & 1;
}

/* A heading, with the half of the next block that the stream enters if it crosses a side. */
MG_INLINE int32_t route_of(int32_t heading, int32_t half)
{
    return heading + 16 * half;
}

/* A stream that crosses a side mostly keeps to the half that it left by. */
MG_INLINE int32_t choose_route(mg_drain node, int32_t random)
{
    int32_t entry = outlet_side(random) ^ ((random >> SWERVE_BITS & 3) == 0);
    int32_t crosses_side = (mg_drain_dx(node) ^ mg_drain_dy(node)) & 1;
    return route_of(mg_drain_heading(node), entry & crosses_side);
}

/* The fine samples of a block are told apart by their spot, which is such that a step adds its heading. */
MG_INLINE int32_t spot_of(int32_t x, int32_t y)
{
    return mg_heading(x, y) - MG_SINK;
}

typedef struct {
    int32_t height, rank; /* The lowest and the greatest of the streams that enter; NO_HEIGHT if none does. */
} inflow;

MG_INLINE inflow only_if(int32_t condition, inflow in)
{
    return (inflow){pick(condition, in.height, NO_HEIGHT), pick(condition, in.rank, 0)};
}

MG_INLINE inflow merged(inflow a, inflow b)
{
    return (inflow){MG_MIN(a.height, b.height), MG_MAX(a.rank, b.rank)};
}

MG_INLINE inflow inflow_by(const blocks *all, ptrdiff_t from, int32_t route)
{
    return only_if(all->routes[from] == route, (inflow){all->heights[from], all->ranks[from]});
}

/* The streams that enter the fine sample at x, y of block i: from beside it, above or below, and the corner.
 */
MG_INLINE inflow inflow_at(const blocks *all, ptrdiff_t i, int32_t x, int32_t y)
{
    int32_t dx = 1 - 2 * x;
    int32_t dy = 1 - 2 * y;
    ptrdiff_t over = i - dy * (ptrdiff_t)all->width;
    return merged(merged(inflow_by(all, i - dx, route_of(mg_heading(dx, 0), y)),
                         inflow_by(all, over, route_of(mg_heading(0, dy), x))),
                  inflow_by(all, over - dx, route_of(mg_heading(dx, dy), 0)));
}

/* The smooth surface through the coarse heights, at the fine sample x, y of block i. */
MG_INLINE int32_t surface_at(const blocks *all, ptrdiff_t i, int32_t x, int32_t y)
{
    const int32_t *here = all->heights + i;
    const int32_t *beside = here + 2 * x - 1;
    ptrdiff_t down = (2 * y - 1) * (ptrdiff_t)all->width;
    return (3 * (3 * here[0] + beside[0] + here[down]) + beside[down]) >> 4;
}

/* Of four values, that for the fine sample at x, y. */
MG_INLINE int32_t of_four(int32_t x, int32_t y, int32_t first, int32_t second, int32_t third, int32_t fourth)
{
    return pick(y, pick(x, fourth, third), pick(x, second, first));
}

/* Of three values for steps of -1, 0 and 1. */
MG_INLINE int32_t by_step(int32_t step, int32_t back, int32_t level, int32_t on)
{
    return pick(step < 0, back, pick(step > 0, on, level));
}

MG_INLINE int32_t height_beside(const blocks *all, ptrdiff_t i, int32_t dx, int32_t dy)
{
    const int32_t *here = all->heights + i;
    const int32_t *above = here - all->width;
    const int32_t *below = here + all->width;
    return by_step(dy, by_step(dx, above[-1], above[0], above[1]), by_step(dx, here[-1], here[0], here[1]),
                   by_step(dx, below[-1], below[0], below[1]));
}

typedef struct {
    int32_t floor, slope, rise, drought;
    uint32_t bumps;
    int32_t outlet, far, detour; /* Spots. The far one is opposite the outlet, and drains to the detour. */
    mg_drain outlet_node;
    inflow spring, halfway; /* What the far spot gains, and what it passes on. */
} block;

MG_INLINE mg_drain fine_node(const block *b, inflow in, int32_t surface, int32_t x, int32_t y)
{
    int32_t spot = spot_of(x, y);
    in = merged(in, merged(only_if(spot == b->far, b->spring), only_if(spot == b->detour, b->halfway)));
    int32_t next = pick(spot == b->far, b->detour, b->outlet);
    mg_drain stream =
        mg_drain_of(b->floor + ((in.height - b->floor) * b->slope >> 8), in.rank, MG_SINK + next - spot);

    int32_t bump = (int32_t)(b->bumps >> 8 * (x + 2 * y) & 255);
    int32_t height = surface + (b->rise * (bump - LEVEL_BUMP) >> 7);
    /* Until a ridge has a heading, that field holds how far it falls short of its level's top rank. */
    mg_drain ridge = mg_drain_of(MG_MIN(height, MG_CEILING), RIDGE, b->drought + (bump & 3));
    return pick(spot == b->outlet, b->outlet_node, pick(in.height == NO_HEIGHT, ridge, stream));
}

MG_INLINE void thread_streams(const halve_job *job)
{
    const blocks all = job->blocks;
    ptrdiff_t count = mg_whole_half_lanes(all.count - 2 * all.width - 2);
    MG_VECTOR_LOOP
    for (ptrdiff_t n = 0; n < count; n++) {
        ptrdiff_t i = n + all.width + 1;
        int32_t random = all.random[i];
        int32_t floor = all.heights[i];
        int32_t route = all.routes[i];
        int32_t dx = mg_drain_dx(route);
        int32_t dy = mg_drain_dy(route);
        int32_t x = leaving_half(dx, outlet_side(random));
        int32_t y = leaving_half(dy, outlet_side(random));
        block b = {floor,
                   LEAST_SLOPE + (random >> SLOPE_BITS & 63),
                   all.rise[i],
                   all.drought[i],
                   (uint32_t)random * 0x9E3779B1U,
                   .outlet = spot_of(x, y)};
        b.bumps ^= b.bumps >> 15;
        b.far = b.outlet ^ spot_of(1, 1);
        int32_t detour = random >> DETOUR_BITS & 3;
        b.detour = b.outlet ^ spot_of(detour == 1, detour == 2);

        int32_t surface[4] = {surface_at(&all, i, 0, 0), surface_at(&all, i, 1, 0), surface_at(&all, i, 0, 1),
                              surface_at(&all, i, 1, 1)};
        int32_t fall = floor - height_beside(&all, i, dx, dy);
        int32_t lowest = floor - (fall >> 1);
        int32_t highest = floor - (fall >> 2);
        int32_t smooth = of_four(x, y, surface[0], surface[1], surface[2], surface[3]);
        /* Across a side it may also step along that side, into the other half. */
        int32_t swerve = (route >> 4) - outlet_side(random);
        int32_t sidestep = spot_of(pick(dx == 0, swerve, 0), pick(dy == 0, swerve, 0));
        b.outlet_node = mg_drain_of(MG_CLAMP(smooth, lowest, highest), all.ranks[i],
                                    mg_drain_heading(route) + pick(route == MG_SINK, 0, sidestep));

        inflow in[4] = {inflow_at(&all, i, 0, 0), inflow_at(&all, i, 1, 0), inflow_at(&all, i, 0, 1),
                        inflow_at(&all, i, 1, 1)};
        /* A stream that rises in this block mostly cuts back through it, thinning as it goes. */
        int32_t is_source = merged(merged(in[0], in[1]), merged(in[2], in[3])).height == NO_HEIGHT;
        int32_t far_rise = MG_MAX(of_four(x, y, surface[3], surface[2], surface[1], surface[0]) - floor, 0);
        b.spring =
            only_if(is_source & ((random >> HEAD_BITS & 3) != 0),
                    (inflow){MG_MIN(floor + 3 * far_rise + b.rise, MG_CEILING), MG_MAX(all.ranks[i] - 2, 0)});
        inflow far =
            merged(b.spring, (inflow){of_four(x, y, in[3].height, in[2].height, in[1].height, in[0].height),
                                      of_four(x, y, in[3].rank, in[2].rank, in[1].rank, in[0].rank)});
        b.halfway = (inflow){pick(far.height == NO_HEIGHT, NO_HEIGHT, (floor + far.height) >> 1), far.rank};

        all.fine[0][i] = fine_node(&b, in[0], surface[0], 0, 0);
        all.fine[1][i] = fine_node(&b, in[1], surface[1], 1, 0);
        all.fine[2][i] = fine_node(&b, in[2], surface[2], 0, 1);
        all.fine[3][i] = fine_node(&b, in[3], surface[3], 1, 1);
    }
}

/* The neighbour as somewhere to drain to, with the heading that leads there. */
MG_INLINE mg_drain target(const mg_drain *at, ptrdiff_t stride, int32_t dx, int32_t dy)
{
    return at[dy * stride + dx] | mg_heading(dx, dy);
}

/* A diagonal between two streams could cross one. */
MG_INLINE mg_drain unless_between(mg_drain corner, mg_drain side_a, mg_drain side_b)
{
    return pick(MG_MAX(side_a, side_b) == NO_TARGET, corner, NO_TARGET);
}

MG_INLINE void drain_ridges(const halve_job *job)
{
    ptrdiff_t stride = job->threaded.stride;
    const mg_drain *in = mg_drainage_at(&job->threaded, job->fine.rect.x, job->fine.rect.y);
    const mg_drain *targets = job->targets + (in - job->threaded.nodes);
    mg_drain *out = job->fine.nodes;
    int32_t top_rank = MG_RANKS_PER_LEVEL * job->fine.level + 2;
    /* All sinks by what the ridges add on average, so that coasts stay where they were. */
    uint32_t settling = (uint32_t)mg_drain_of(job->erosion->plain_rise * 9 / 32, 0, 0);
    ptrdiff_t count = mg_whole_half_lanes(job->fine.rect.height * job->fine.stride);
    MG_VECTOR_LOOP
    for (ptrdiff_t i = 0; i < count; i++) {
        mg_drain north = target(targets + i, stride, 0, -1);
        mg_drain south = target(targets + i, stride, 0, 1);
        mg_drain west = target(targets + i, stride, -1, 0);
        mg_drain east = target(targets + i, stride, 1, 0);
        mg_drain north_west = unless_between(target(targets + i, stride, -1, -1), north, west);
        mg_drain north_east = unless_between(target(targets + i, stride, 1, -1), north, east);
        mg_drain south_west = unless_between(target(targets + i, stride, -1, 1), south, west);
        mg_drain south_east = unless_between(target(targets + i, stride, 1, 1), south, east);
        mg_drain side = MG_MIN(MG_MIN(north, south), MG_MIN(west, east));
        mg_drain corner = MG_MIN(MG_MIN(north_west, north_east), MG_MIN(south_west, south_east));

        mg_drain node = in[i];
        int32_t height = MG_MAX(mg_drain_height(node), mg_drain_height(MG_MIN(side, corner)) + RIDGE_LEAST);
        mg_drain steepest = pick(MG_SIDE_RUN * (height - mg_drain_height(corner)) >
                                     MG_CORNER_RUN * (height - mg_drain_height(side)),
                                 corner, side);
        /* Beside a river far greater than this level's, the ground stays low: a flood plain. `share` is the
         * sixteenths of its height that the ridge keeps. */
        int32_t stream = mg_drain_height(steepest);
        int32_t share = MG_CLAMP(19 + top_rank - mg_drain_rank(steepest), 5, 16);
        share = MG_MIN(share + MG_MAX(-stream >> 12, 0), 16); /* The sea bed has none. */
        int32_t rank = MG_CLAMP(top_rank - mg_drain_heading(node), 0, mg_drain_rank(steepest));
        mg_drain ridge =
            mg_drain_of(stream + ((height - stream) * share >> 4), rank, mg_drain_heading(steepest));
        out[i] = (mg_drain)((uint32_t)pick(targets[i] == NO_TARGET, ridge, node) - settling);
    }
}

/* What is mixed into a block's random bits. It rises by one along a row. */
MG_INLINE uint32_t block_counter(uint64_t seed, int level, int64_t x, int64_t y)
{
    return (uint32_t)mg_hash_at(seed, level, y) + (uint32_t)x;
}

int32_t mg_drainage_outlet(const mg_drainage *coarse, uint64_t seed, int64_t x, int64_t y)
{
    mg_drain node = *mg_drainage_at(coarse, x, y);
    int32_t side = outlet_side((int32_t)mg_mix32(block_counter(seed, coarse->level, x, y)));
    return leaving_half(mg_drain_dx(node), side) + 2 * leaving_half(mg_drain_dy(node), side);
}

MG_INLINE void gather_blocks(const halve_job *job)
{
    const blocks all = job->blocks;
    mg_rect rect = job->support;
    int32_t rain = job->erosion->rain;
    int32_t plain_rise = job->erosion->plain_rise;
    int32_t mountain_rise = job->erosion->mountain_rise;
    for (int32_t y = 0; y < rect.height; y++) {
        const mg_drain *nodes = mg_drainage_at(job->coarse, rect.x, rect.y + y);
        const int16_t *rugged = mg_plane_at(&job->erosion->rugged, rect.x, rect.y + y);
        const int16_t *moisture = mg_plane_at(&job->erosion->moisture, rect.x, rect.y + y);
        uint32_t first = block_counter(job->erosion->seed, job->coarse->level, rect.x, rect.y + y);
        ptrdiff_t start = y * all.width;
        /* What spills past a row's end, the next row overwrites. */
        MG_VECTOR_LOOP
        for (ptrdiff_t x = 0; x < mg_whole_half_lanes(rect.width); x++) {
            int32_t height = mg_drain_height(nodes[x]);
            int32_t random = (int32_t)mg_mix32(first + (uint32_t)x);
            all.random[start + x] = random;
            all.heights[start + x] = height;
            all.ranks[start + x] = mg_drain_rank(nodes[x]);
            all.routes[start + x] = choose_route(nodes[x], random);
            all.rise[start + x] =
                plain_rise + (mountain_rise * (rugged[x] * mg_headroom(height) >> 10) >> 10);
            all.drought[start + x] = MG_CLAMP(-(moisture[x] + rain) >> 10, 0, MOST_DROUGHT);
        }
    }
}

MG_INLINE void spread_blocks(const halve_job *job)
{
    const blocks *all = &job->blocks;
    for (int32_t y = 0; y < job->threaded.rect.height; y++) {
        ptrdiff_t first = (y / 2 + 1) * all->width + 1;
        const mg_drain *west = all->fine[y % 2 * 2] + first;
        const mg_drain *east = all->fine[y % 2 * 2 + 1] + first;
        mg_drain *row = job->threaded.nodes + y * job->threaded.stride;
        ptrdiff_t count = mg_whole_half_lanes(all->width - 2);
        MG_VECTOR_LOOP
        for (ptrdiff_t x = 0; x < count; x++) {
            row[2 * x] = west[x];
            row[2 * x + 1] = east[x];
        }
    }
    const mg_drain *nodes = job->threaded.nodes;
    mg_drain *targets = job->targets;
    ptrdiff_t count = mg_whole_half_lanes(job->threaded.stride * job->threaded.rect.height + MG_LANES);
    MG_VECTOR_LOOP
    for (ptrdiff_t i = 0; i < count; i++)
        targets[i] = pick(mg_drain_rank(nodes[i]) == RIDGE, NO_TARGET, nodes[i] & ~15);
}

MG_INLINE void halve_body(const halve_job *job)
{
    gather_blocks(job);
    thread_streams(job);
    spread_blocks(job);
    drain_ridges(job);
}
MG_KERNEL(halve, halve_job)

mg_drainage mg_drainage_new(mg_work work, mg_rect rect, int level)
{
    mg_drain *nodes = MG_TAKE(work.arena, mg_drain, rect.width * (rect.height + 1) + MG_DRAINAGE_SLACK);
    if (nodes)
        memset(nodes + rect.width * rect.height, 0, sizeof *nodes * (rect.width + MG_DRAINAGE_SLACK));
    return (mg_drainage){nodes, rect, rect.width, level};
}

mg_rect mg_drainage_support(mg_rect rect)
{
    return mg_rect_grow(mg_rect_coarser(mg_rect_grow(rect, 1), 1), 1);
}

mg_drainage mg_drainage_halve(mg_work work, const mg_drainage *coarse, const mg_erosion *erosion,
                              mg_rect rect)
{
    if (!coarse->nodes || !erosion->rugged.values || !erosion->moisture.values)
        return (mg_drainage){0};
    halve_job job = {.coarse = coarse, .erosion = erosion, .support = mg_drainage_support(rect)};
    assert(mg_rect_covers(coarse->rect, job.support));
    mg_rect threaded = mg_rect_finer(mg_rect_grow(job.support, -1), 1);
    job.fine =
        mg_drainage_new(work, (mg_rect){rect.x, rect.y, threaded.width, rect.height}, coarse->level - 1);
    job.fine.rect = rect;

    mg_arena_mark mark = mg_arena_here(work.arena);
    job.threaded = mg_drainage_new(work, threaded, job.fine.level);
    job.targets = MG_TAKE(work.arena, mg_drain, threaded.width * threaded.height + MG_DRAINAGE_SLACK);
    blocks *all = &job.blocks;
    all->width = job.support.width;
    all->count = all->width * job.support.height;
    size_t size = mg_whole_lanes(all->count) + MG_DRAINAGE_SLACK;
    int32_t **arrays[] = {&all->heights, &all->ranks, &all->routes,  &all->random,  &all->rise,
                          &all->drought, all->fine,   all->fine + 1, all->fine + 2, all->fine + 3};
    int32_t *memory = MG_TAKE(work.arena, int32_t, MG_COUNT(arrays) * size);
    if (!job.fine.nodes || !job.threaded.nodes || !job.targets || !memory)
        return (mg_drainage){0};
    /* The fine samples of the last row are not made, but spare lanes read them. */
    int32_t made = all->count - all->width - 1;
    for (size_t i = 0; i < MG_COUNT(arrays); i++) {
        *arrays[i] = memory + i * size;
        memset(*arrays[i] + made, 0, (all->width + 1 + MG_DRAINAGE_SLACK) * sizeof *memory);
    }
    halve(work.simd, &job);
    mg_arena_rewind(work.arena, mark);
    return job.fine;
}
