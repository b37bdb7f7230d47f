#include "world/terrain/ground.h"

#include "world/terrain/island.h"

#include <stdlib.h>

enum {
    BELT_LIFT = 6800,            /* The ruggedness, in eighths, that the middle of a belt adds. */
    SHORE_NOISE = 1400,          /* The continent noise at the default sea level. */
    NOISE_HEIGHT = 14,           /* The height that a unit of it adds. */
    DRY_LIFT = 1400 * MG_METRE,  /* What a world with no sea is raised by. */
    BASIN_DEPTH = 30 * MG_METRE, /* A basin with no way out is sunk this far below the sea. */
    SOURCE_SHORTFALL = 4,        /* Ranks that a first sample lacks if nothing drains to it. */
    ISLAND_RANKS = 4,            /* Ranks by which an island's rivers outgrow their level. */
};

int mg_first_level(const mg_world *world)
{
    return mg_is_island(world) ? mg_island_level(world) : MG_CONTINENT_LEVEL;
}

int32_t mg_continent_height(const mg_world *world, int32_t noise)
{
    /* Folding the continents down about their coasts leaves long shoals, for islands to rise from. */
    noise -= mg_scaled(world, 2 * MG_MAX(noise - SHORE_NOISE, 0), MG_SET_ISLANDS);
    return mg_scaled(world,
                     (noise - SHORE_NOISE) * NOISE_HEIGHT + (world->settings[MG_SET_SEA] ? 0 : DRY_LIFT),
                     MG_SET_CONTINENT_HEIGHT) -
           world->settings[MG_SET_SEA_LEVEL] * MG_METRE;
}

int32_t mg_plain_rise(const mg_world *world, int level)
{
    /* Decimetres, by level. */
    static const int16_t plains[MG_CONTINENT_LEVEL] = {0,   3,   5,   10,  18,  32,  52,  80,
                                                       110, 145, 185, 230, 290, 370, 480, 640};
    static const int16_t islands[MG_CONTINENT_LEVEL] = {0,   3,   7,   16,  38,  85,  170, 300,
                                                        430, 520, 600, 720, 850, 850, 650, 400};
    return (mg_scaled(world, plains[level] * MG_METRE, MG_SET_ROUGHNESS) +
            mg_scaled(world, islands[level] * MG_METRE, MG_SET_ISLANDS)) /
           10;
}

int32_t mg_mountain_rise(const mg_world *world, int level)
{
    static const int16_t metres[MG_CONTINENT_LEVEL] = {0,   4,   10,  24,  55,  120, 240, 400,
                                                       580, 740, 840, 900, 860, 760, 700, 600};
    return mg_scaled(world, metres[level] * MG_METRE, MG_SET_MOUNTAIN_HEIGHT);
}

int32_t mg_unseen_rise(const mg_world *world, int level)
{
    int32_t sum = 0;
    for (int finer = MG_RELIEF_LEVEL; finer < MG_MIN(level, mg_first_level(world)); finer++)
        sum += mg_mountain_rise(world, finer);
    return sum * 3 / 10;
}

typedef struct {
    const mg_ground *ground;
    uint16_t extent, unseen_chains; /* An extent of 0 leaves all flat. */
} rugged_job;

/* a - b, or 0. */
MG_INLINE uint16_t less_by(uint16_t a, uint16_t b)
{
    uint16_t greater = MG_MAX(a, b);
    return (uint16_t)(greater - b);
}

/* It only falls as any but `extent` rises. Every step stays within 16 bits, so that twice as many samples
 * fill a vector. */
MG_INLINE int16_t ruggedness(uint16_t extent, uint16_t off_belt, uint16_t off_chain, uint16_t depth)
{
    uint16_t lift = extent ? BELT_LIFT : 0;
    uint16_t value = (uint16_t)(extent + less_by(lift, (uint16_t)(off_belt + (off_belt >> 1))));
    value = less_by(less_by(less_by(less_by(value, off_belt), off_chain), off_chain), depth);
    uint16_t eighths = (uint16_t)((value - less_by(value, 8 * MG_RUGGED_MAX)) & ~7);
    return (int16_t)((uint32_t)eighths * eighths >> 16);
}

MG_INLINE void find_rugged_body(const rugged_job *job)
{
    const mg_ground *ground = job->ground;
    mg_rect rect = ground->rugged.rect;
    uint16_t extent = job->extent;
    uint16_t unseen_chains = job->unseen_chains;
    for (int32_t y = 0; y < rect.height; y++) {
        const mg_drain *nodes = ground->drainage.nodes + y * ground->drainage.stride;
        const int16_t *belts = ground->belts.values + y * ground->belts.stride;
        const int16_t *chains = ground->chains.values + y * ground->chains.stride;
        int16_t *rugged = ground->rugged.values + y * ground->rugged.stride;
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < mg_whole_lanes(rect.width); x++) {
            int32_t sunk = MG_MAX(-mg_drain_height(nodes[x]) >> 2, 0);
            rugged[x] =
                ruggedness(extent, (uint16_t)abs(belts[x]), (uint16_t)(abs(chains[x]) + unseen_chains),
                           (uint16_t)MG_MIN(sunk, UINT16_MAX));
        }
    }
}
MG_KERNEL(find_rugged, rugged_job)

static uint16_t extent_of_mountains(const mg_world *world)
{
    return (uint16_t)(world->settings[MG_SET_MOUNTAINS] * 16);
}

/* The nearest to zero that a noise can come below a part of its plane. */
static uint16_t least_size(mg_work work, mg_noise noise, mg_plane part)
{
    mg_range range = mg_plane_range(work, &part);
    int32_t least = MG_MAX(range.low, -range.high) - mg_noise_swing(&noise, part.level, 0);
    return (uint16_t)MG_MAX(least, 0);
}

int32_t mg_most_rugged(mg_work work, const mg_world *world, const mg_ground *ground, mg_rect rect)
{
    return ruggedness(
        extent_of_mountains(world),
        least_size(work, mg_field(world, MG_STREAM_BELTS), mg_plane_part(ground->belts, rect)),
        least_size(work, mg_field(world, MG_STREAM_CHAINS), mg_plane_part(ground->chains, rect)), 0);
}

/* Until the descent has met the chains, every sample is as far from one as the average. */
static int32_t unseen_chains(const mg_world *world, int level)
{
    enum { MET_LEVEL = 11, LEVELS = 3, PER_LEVEL = 1100 };
    int32_t above = (level - MET_LEVEL) * MG_HALVING + mg_halvings(world, MG_SET_RANGE_SCALE);
    return mg_is_island(world) ? 0 : PER_LEVEL * MG_CLAMP(above, 0, LEVELS * MG_HALVING) / MG_HALVING;
}

static mg_plane descend(mg_work work, const mg_noise *noise, const mg_plane *from, mg_rect rect, int level)
{
    return from ? mg_noise_refine(work, noise, *from, rect, level) : mg_noise_plane(work, noise, rect, level);
}

/* Fills in the planes, from coarser ground or from nothing. */
static void add_fields(mg_work work, const mg_world *world, const mg_ground_noises *noises,
                       const mg_ground *coarse, mg_ground *ground)
{
    mg_rect rect = ground->drainage.rect;
    int level = ground->drainage.level;
    ground->belts = !coarse && mg_is_island(world)
                        ? mg_island_belts(work, world, rect, level)
                        : descend(work, &noises->belts, coarse ? &coarse->belts : NULL, rect, level);
    ground->chains = descend(work, &noises->chains, coarse ? &coarse->chains : NULL, rect, level);
    ground->moisture = descend(work, &noises->moisture, coarse ? &coarse->moisture : NULL, rect, level);
    if (!ground->belts.values || !ground->chains.values)
        return;
    ground->rugged = mg_plane_new(work, rect, level);
    if (ground->rugged.values)
        find_rugged(work.simd,
                    &(rugged_job){ground, extent_of_mountains(world), (uint16_t)unseen_chains(world, level)});
}

enum { HEIGHT_STEP = MG_METRE / 8 }; /* The unit of the continents' heights. */

typedef struct {
    mg_plane heights;
    mg_drainage drainage;
    int32_t rank;
} steepest_job;

/* The heading rides in the low bits of each drop, so that one maximum finds both. Of equals the first wins.
 */
MG_INLINE void drain_steepest_body(const steepest_job *job)
{
    enum { HEADINGS = 15 };
    mg_rect rect = job->drainage.rect;
    ptrdiff_t stride = job->heights.stride;
    int32_t rank = job->rank;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const int16_t *heights = mg_plane_at(&job->heights, rect.x, y);
        mg_drain *nodes = mg_drainage_at(&job->drainage, rect.x, y);
        /* What spills past a row's end, the next row overwrites. */
        MG_VECTOR_LOOP
        for (ptrdiff_t x = 0; x < mg_whole_half_lanes(rect.width); x++) {
            int32_t steepest = 0;
            for (int32_t dy = -1; dy <= 1; dy++) {
                for (int32_t dx = -1; dx <= 1; dx++) {
                    int32_t drop = (heights[x] - heights[x + dy * stride + dx]) *
                                   (dx && dy ? MG_SIDE_RUN : MG_CORNER_RUN);
                    steepest = MG_MAX(steepest, drop * (HEADINGS + 1) + HEADINGS - mg_heading(dx, dy));
                }
            }
            int32_t height = heights[x] * HEIGHT_STEP;
            nodes[x] = steepest > HEADINGS ? mg_drain_of(height, rank, ~steepest & HEADINGS)
                                           : mg_drain_of(MG_MIN(height, -BASIN_DEPTH), rank, MG_SINK);
        }
    }
}
MG_KERNEL(drain_steepest, steepest_job)

static mg_drainage drain_continents(mg_work work, const mg_world *world, mg_rect rect, int level)
{
    enum { LIMIT = 3000 * MG_METRE / HEIGHT_STEP };
    mg_noise noise = mg_field(world, MG_STREAM_CONTINENTS);
    rect = mg_rect_grow(rect, 1);
    mg_plane heights = mg_is_island(world) ? mg_island_land(work, world, mg_rect_grow(rect, 1), level)
                                           : mg_noise_plane(work, &noise, mg_rect_grow(rect, 1), level);
    int32_t shore = mg_is_island(world) ? SHORE_NOISE : 0;
    int32_t top_rank = MG_MIN(MG_RANKS_PER_LEVEL * mg_first_level(world) + 2 + ISLAND_RANKS, MG_TOP_RANK);
    mg_drainage drainage = mg_drainage_new(work, rect, level);
    if (!heights.values || !drainage.nodes)
        return (mg_drainage){0};
    for (int32_t y = 0; y < heights.rect.height; y++)
        for (int16_t *at = heights.values + y * heights.stride, *end = at + heights.rect.width; at < end;
             at++)
            *at = (int16_t)MG_CLAMP(mg_continent_height(world, *at + shore) / HEIGHT_STEP, -LIMIT, LIMIT);
    drain_steepest(work.simd, &(steepest_job){heights, drainage, top_rank - SOURCE_SHORTFALL});
    /* What something drains to ranks higher. That is known only inside the rim. */
    drainage.rect = mg_rect_grow(rect, -1);
    drainage.nodes += drainage.stride + 1;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        for (int64_t x = rect.x; x <= mg_rect_right(rect); x++) {
            mg_drain from = *mg_drainage_at(&drainage, x, y);
            if (mg_rect_holds(rect, x + mg_drain_dx(from), y + mg_drain_dy(from))) {
                mg_drain *to = mg_drainage_at(&drainage, x + mg_drain_dx(from), y + mg_drain_dy(from));
                *to = mg_drain_of(mg_drain_height(*to), top_rank, mg_drain_heading(*to));
            }
        }
    }
    return drainage;
}

typedef struct {
    const mg_ground *ground;
    mg_plane height;
    int32_t unseen_rise;
} height_job;

MG_INLINE void take_heights_body(const height_job *job)
{
    enum { HEIGHT_LIMIT = MG_HIGHEST_METRES * MG_HEIGHT_METRE };
    mg_rect rect = job->height.rect;
    int32_t unseen_rise = job->unseen_rise;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const mg_drain *nodes = mg_drainage_at(&job->ground->drainage, rect.x, y);
        const int16_t *rugged = mg_plane_at(&job->ground->rugged, rect.x, y);
        int16_t *heights = mg_plane_at(&job->height, rect.x, y);
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < mg_whole_lanes(rect.width); x++) {
            int32_t height =
                mg_expected_height(nodes[x], rugged[x], unseen_rise) / (MG_METRE / MG_HEIGHT_METRE);
            heights[x] = (int16_t)MG_CLAMP(height, -HEIGHT_LIMIT, HEIGHT_LIMIT);
        }
    }
}
MG_KERNEL(take_heights, height_job)

mg_plane mg_ground_heights(mg_work work, const mg_world *world, const mg_ground *ground, mg_rect rect)
{
    if (!mg_ground_ok(ground))
        return (mg_plane){0};
    mg_plane heights = mg_plane_new(work, rect, ground->drainage.level);
    if (heights.values)
        take_heights(work.simd, &(height_job){ground, heights, mg_unseen_rise(world, heights.level)});
    return heights;
}

mg_rect mg_ground_support(mg_rect rect, int levels)
{
    while (levels-- > 0)
        rect = mg_drainage_support(rect);
    return rect;
}

mg_drainage mg_ground_erode(mg_work work, const mg_world *world, const mg_ground *coarse, mg_rect rect)
{
    if (!mg_ground_ok(coarse))
        return (mg_drainage){0};
    int finer = coarse->drainage.level - 1;
    mg_erosion erosion = {mg_stream_seed(world, MG_STREAM_DRAINAGE),
                          mg_plain_rise(world, finer),
                          mg_mountain_rise(world, finer),
                          coarse->rugged,
                          coarse->moisture,
                          world->settings[MG_SET_CLIMATE] ? mg_rain(world) : 2 * MG_NOISE_ONE};
    return mg_drainage_halve(work, &coarse->drainage, &erosion, rect);
}

mg_ground_noises mg_ground_noises_of(const mg_world *world)
{
    return (mg_ground_noises){mg_field(world, MG_STREAM_BELTS), mg_field(world, MG_STREAM_CHAINS),
                              mg_field(world, MG_STREAM_MOISTURE)};
}

mg_ground mg_ground_descend(mg_work work, const mg_world *world, const mg_ground_noises *noises,
                            const mg_ground *from, mg_rect rect, int level)
{
    mg_ground ground = {0};
    int first = MG_MAX(mg_first_level(world), level);
    if (from && from->drainage.level <= first) {
        ground = *from;
    } else {
        ground.drainage = drain_continents(work, world, mg_ground_support(rect, first - level), first);
        if (ground.drainage.nodes)
            add_fields(work, world, noises, NULL, &ground);
    }
    while (mg_ground_ok(&ground) && ground.drainage.level > level) {
        mg_ground coarse = ground;
        mg_rect support = mg_ground_support(rect, coarse.drainage.level - 1 - level);
        ground = (mg_ground){.drainage = mg_ground_erode(work, world, &coarse, support)};
        if (ground.drainage.nodes)
            add_fields(work, world, noises, &coarse, &ground);
    }
    return ground;
}

mg_ground mg_ground_refine(mg_work work, const mg_world *world, const mg_ground *from, mg_rect rect,
                           int level)
{
    if (from && from->drainage.level == level && level <= mg_first_level(world))
        return *from;
    mg_ground_noises noises = mg_ground_noises_of(world);
    return mg_ground_descend(work, world, &noises, from, rect, level);
}
