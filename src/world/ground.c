#include "world/ground.h"

enum {
    SHORE_NOISE = 2000,         /* The continent noise at the default sea level. */
    DRY_LIFT = 1100 * MG_METRE, /* What a world with no sea is raised by. */
    BASIN_DEPTH =
        30 * MG_METRE, /* How far below the sea a basin with no way out is sunk, so that it floods. */
    TOP_RANK = MG_RANKS_PER_LEVEL * MG_CONTINENT_LEVEL + 2,
};

int32_t mg_continent_height(const mg_world *world, int32_t noise)
{
    return mg_scaled(world, (noise - SHORE_NOISE) * 14 + (world->settings[MG_SET_SEA] ? 0 : DRY_LIFT),
                     MG_SET_CONTINENT_HEIGHT) -
           world->settings[MG_SET_SEA_LEVEL] * MG_METRE;
}

int32_t mg_plain_rise(const mg_world *world, int level)
{
    /* Decimetres, by level. */
    static const int16_t plains[MG_CONTINENT_LEVEL] = {0,   3,   5,   10,  18,  32,  52,  80,
                                                       115, 160, 215, 280, 370, 490, 650, 850};
    static const int16_t islands[MG_CONTINENT_LEVEL] = {0,   3,    8,    20,   50,  120, 280,
                                                        600, 1200, 1800, 1500, 700, 200};
    return (mg_scaled(world, plains[level] * MG_METRE, MG_SET_ROUGHNESS) +
            mg_scaled(world, islands[level] * MG_METRE, MG_SET_ISLANDS)) /
           10;
}

int32_t mg_mountain_rise(const mg_world *world, int level)
{
    static const int16_t metres[MG_CONTINENT_LEVEL] = {0,   4,   10,  24,  55,  120, 240, 400,
                                                       580, 700, 740, 700, 620, 560, 500, 400};
    return mg_scaled(world, metres[level] * MG_METRE, MG_SET_MOUNTAIN_HEIGHT);
}

typedef struct {
    const mg_ground *ground;
    int32_t extent;
} rugged_job;

MG_INLINE void find_rugged_body(const rugged_job *job)
{
    const mg_ground *ground = job->ground;
    mg_rect rect = ground->rugged.rect;
    int32_t extent = job->extent;
    for (int32_t y = 0; y < rect.height; y++) {
        const mg_node *nodes = ground->drainage.nodes + y * ground->drainage.stride;
        const int16_t *belts = ground->belts.values + y * ground->belts.stride;
        const int16_t *massifs = ground->massifs.values + y * ground->massifs.stride;
        int16_t *rugged = ground->rugged.values + y * ground->rugged.stride;
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < mg_whole_lanes(rect.width); x++) {
            int32_t off_belt = MG_MAX(belts[x], -belts[x]);
            int32_t depth = MG_MAX(-mg_node_height(nodes[x]), 0);
            int32_t value = (extent - off_belt - off_belt / 4 + massifs[x] - (depth >> 4)) >> 3;
            value = MG_CLAMP(value, 0, MG_RUGGED_MAX);
            rugged[x] = (int16_t)(value * value >> 10);
        }
    }
}
MG_KERNEL(find_rugged, rugged_job)

/* Fills in the planes, from coarser ground or from nothing. */
static void add_fields(mg_work work, const mg_world *world, const mg_ground *coarse, mg_ground *ground)
{
    const mg_stream streams[] = {MG_STREAM_BELTS, MG_STREAM_MASSIFS, MG_STREAM_MOISTURE};
    mg_plane *planes[] = {&ground->belts, &ground->massifs, &ground->moisture};
    mg_rect rect = ground->drainage.rect;
    int level = ground->drainage.level;
    for (size_t i = 0; i < MG_COUNT(planes); i++) {
        mg_noise noise = mg_field(world, streams[i]);
        *planes[i] = coarse ? mg_noise_refine(work, &noise,
                                              i == 0   ? coarse->belts
                                              : i == 1 ? coarse->massifs
                                                       : coarse->moisture,
                                              rect, level)
                            : mg_noise_plane(work, &noise, rect, level);
    }
    if (!ground->belts.values || !ground->massifs.values)
        return;
    int32_t mountains = world->settings[MG_SET_MOUNTAINS];
    ground->rugged = mg_plane_new(work, rect, level);
    if (ground->rugged.values)
        find_rugged(work.simd, &(rugged_job){ground, mountains ? mountains * 16 - 4000 : -2 * MG_NOISE_ONE});
}

static int32_t steepest_heading(const int16_t *at, ptrdiff_t stride)
{
    int32_t heading = MG_SINK;
    int32_t steepest = 0;
    for (int32_t dy = -1; dy <= 1; dy++) {
        for (int32_t dx = -1; dx <= 1; dx++) {
            int32_t drop = (*at - at[dy * stride + dx]) * (dx && dy ? 7 : 10);
            heading = drop > steepest ? mg_heading(dx, dy) : heading;
            steepest = MG_MAX(drop, steepest);
        }
    }
    return heading;
}

static mg_drainage drain_continents(mg_work work, const mg_world *world, mg_rect rect)
{
    mg_noise noise = mg_field(world, MG_STREAM_CONTINENTS);
    mg_plane heights = mg_noise_plane(work, &noise, mg_rect_grow(rect, 1), MG_CONTINENT_LEVEL);
    mg_drainage drainage = mg_drainage_new(work, rect, MG_CONTINENT_LEVEL);
    if (!heights.values || !drainage.nodes)
        return (mg_drainage){0};
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        for (int64_t x = rect.x; x <= mg_rect_right(rect); x++) {
            const int16_t *at = mg_plane_at(&heights, x, y);
            int32_t heading = steepest_heading(at, heights.stride);
            int32_t height = mg_continent_height(world, *at);
            height = MG_CLAMP(height, -3000 * MG_METRE, heading == MG_SINK ? -BASIN_DEPTH : 3000 * MG_METRE);
            *mg_drainage_at(&drainage, x, y) = mg_node_of(height, TOP_RANK, heading);
        }
    }
    return drainage;
}

mg_rect mg_ground_support(mg_rect rect, int levels)
{
    while (levels-- > 0)
        rect = mg_drainage_support(rect);
    return rect;
}

mg_ground mg_ground_refine(mg_work work, const mg_world *world, const mg_ground *from, mg_rect rect,
                           int level)
{
    mg_ground ground = {0};
    if (from) {
        ground = *from;
    } else {
        ground.drainage = drain_continents(work, world, mg_ground_support(rect, MG_CONTINENT_LEVEL - level));
        if (ground.drainage.nodes)
            add_fields(work, world, NULL, &ground);
    }
    uint64_t seed = mg_stream_seed(world, MG_STREAM_DRAINAGE);
    while (mg_ground_ok(&ground) && ground.drainage.level > level) {
        mg_ground coarse = ground;
        int finer = coarse.drainage.level - 1;
        mg_erosion erosion = {seed,
                              mg_plain_rise(world, finer),
                              mg_mountain_rise(world, finer),
                              coarse.rugged,
                              coarse.moisture,
                              world->settings[MG_SET_CLIMATE]
                                  ? mg_scaled(world, MG_NOISE_ONE, MG_SET_MOISTURE)
                                  : 2 * MG_NOISE_ONE};
        ground = (mg_ground){.drainage = mg_drainage_halve(work, &coarse.drainage, &erosion,
                                                           mg_ground_support(rect, finer - level))};
        if (ground.drainage.nodes)
            add_fields(work, world, &coarse, &ground);
    }
    return ground;
}
