/* A river's curve and a lake's shore are drawn without regard to the finest ridges, so the ground beside them
 * may be far above or below their water. Points along the water each pull the ground round them towards their
 * own height, fully at the middle and not at all at the edge of a disc (kernel splatting):
 *
 *     pull    __---__           ground' = ground + strongest pull * (mean water - ground)
 *          __/   w   \__
 *
 * A point's weight in the mean is a sharp peak on a broad base. The peak lets two waters at different heights
 * each keep their own bank, even where one has far more points; the base keeps the mean smooth further out.
 */
#include "world/raster/valleys.h"

enum {
    SAMPLE = 1 << MG_VALLEY_LEVEL,
    PULL_BITS = 10,
    FULL_PULL = 1 << PULL_BITS,
    OVERSHOOT =
        FULL_PULL + FULL_PULL / 8, /* Keeps the pull full for a few cells, which smoothing would blur. */
    BROAD_SHIFT = 5,               /* Of a weight, 1 part in 2^5 reaches far. The sums then fit in 32 bits. */
    ALONG_RIVER_BITS = 3,
    LEAST_SHORE_REACH = 8,
    BLOCK = 16, /* Samples of a row that are pulled at once. */
};

typedef struct {
    int32_t x, y; /* In cells, from the middle of the plane's first sample. */
    int32_t radius, height;
} point;

typedef struct {
    const mg_plane *heights;
    point *points;
    size_t count, capacity;
    int32_t stride;
    int32_t *pull, *weight, *sum;
} valley_job;

MG_INLINE void splat(const valley_job *job, point at)
{
    enum { SCALE_BITS = 12 };
    mg_rect rect = job->heights->rect;
    int32_t left = MG_MAX((at.x - at.radius + SAMPLE - 1) >> MG_VALLEY_LEVEL, 0);
    int32_t right = MG_MIN((at.x + at.radius) >> MG_VALLEY_LEVEL, rect.width - 1);
    int32_t top = MG_MAX((at.y - at.radius + SAMPLE - 1) >> MG_VALLEY_LEVEL, 0);
    int32_t bottom = MG_MIN((at.y + at.radius) >> MG_VALLEY_LEVEL, rect.height - 1);
    int32_t scale = (FULL_PULL << SCALE_BITS) / (at.radius * at.radius);
    for (int32_t y = top; y <= bottom; y++) {
        int32_t room = at.radius * at.radius - (y * SAMPLE - at.y) * (y * SAMPLE - at.y);
        for (int32_t x = left; x <= right; x += BLOCK) {
            int32_t *pulls = job->pull + y * job->stride + x;
            int32_t *weights = job->weight + y * job->stride + x;
            int32_t *sums = job->sum + y * job->stride + x;
            MG_VECTOR_LOOP
            for (int32_t i = 0; i < BLOCK; i++) {
                int32_t dx = (x + i) * SAMPLE - at.x;
                int32_t inside = MG_MAX(room - dx * dx, 0) * scale >> SCALE_BITS;
                int32_t pull = inside * inside >> PULL_BITS;
                int32_t broad = pull * pull >> PULL_BITS;
                int32_t sharp = broad * broad >> PULL_BITS;
                sharp = sharp * sharp >> PULL_BITS;
                int32_t weight =
                    MG_MAX((sharp * sharp >> PULL_BITS) + (broad >> BROAD_SHIFT), MG_MIN(pull, 1));
                pulls[i] = MG_MAX(pulls[i], pull);
                weights[i] += weight;
                sums[i] += weight * at.height;
            }
        }
    }
}

MG_INLINE void shape_body(const valley_job *job)
{
    for (size_t i = 0; i < job->count; i++)
        splat(job, job->points[i]);
    for (int32_t y = 0; y < job->heights->rect.height; y++) {
        int16_t *heights = job->heights->values + y * job->heights->stride;
        for (int32_t x = 0, i = y * job->stride; x < job->heights->rect.width; x++, i++) {
            if (job->pull[i] == 0)
                continue;
            int32_t pull = MG_MIN(job->pull[i] * OVERSHOOT >> PULL_BITS, FULL_PULL);
            heights[x] =
                (int16_t)(heights[x] + ((job->sum[i] / job->weight[i] - heights[x]) * pull >> PULL_BITS));
        }
    }
}
MG_KERNEL(shape, valley_job)

/* `height` is in the units of a drain. */
static bool add_point(mg_arena *arena, valley_job *job, mg_position cell, int32_t radius, int32_t height)
{
    mg_rect cells = mg_rect_finer(job->heights->rect, MG_VALLEY_LEVEL);
    if (!mg_rect_holds(mg_rect_grow(cells, radius), cell.x, cell.y))
        return true;
    job->points = mg_arena_grow(arena, job->points, job->count, &job->capacity, sizeof(point));
    if (job->points)
        job->points[job->count++] =
            (point){(int32_t)(cell.x - cells.x) - SAMPLE / 2, (int32_t)(cell.y - cells.y) - SAMPLE / 2,
                    radius, height / (MG_METRE / MG_HEIGHT_METRE)};
    return job->points;
}

static bool add_river(mg_arena *arena, valley_job *job, const mg_stretch *stretch)
{
    int steps = (MG_WHOLE_STRETCH - stretch->cut) * (1 << ALONG_RIVER_BITS) / MG_WHOLE_STRETCH;
    for (int step = 0; step < steps; step++) {
        mg_position at = mg_curve_at(&stretch->curve, step, ALONG_RIVER_BITS);
        int32_t fall = (stretch->top_height - stretch->bottom_height) * step >> ALONG_RIVER_BITS;
        if (!add_point(arena, job, (mg_position){at.x >> MG_FINE_BITS, at.y >> MG_FINE_BITS},
                       MG_VALLEY_REACH + stretch->width / 2 - SAMPLE, stretch->top_height - fall))
            return false;
    }
    return true;
}

/* Each sample that holds some of a lake has the lake's level in metres, and how far its shore pulls. */
typedef struct {
    mg_plane level, reach; /* Dry samples have no reach. */
} lake_planes;

static void add_patch(const lake_planes *lakes, mg_lake_map *map, mg_lake_patch *patch)
{
    int16_t level = (int16_t)mg_lake_level(map, patch);
    /* A pond's pull reaches less far than a lake's. */
    int16_t reach =
        (int16_t)MG_MIN(LEAST_SHORE_REACH + mg_cells_across(map, patch->lake->box) / 2, MG_VALLEY_REACH);
    for (mg_run_walk walk = {.patch = patch}; mg_next_run(&walk);) {
        mg_rect row =
            mg_rect_overlap(mg_rect_coarser(walk.run, MG_VALLEY_LEVEL - map->shift), lakes->level.rect);
        if (row.width <= 0 || row.height <= 0)
            continue;
        int16_t *levels = mg_plane_at(&lakes->level, row.x, row.y);
        int16_t *reaches = mg_plane_at(&lakes->reach, row.x, row.y);
        for (int32_t x = 0; x < row.width; x++) {
            levels[x] = MG_MAX(levels[x], level);
            reaches[x] = MG_MAX(reaches[x], reach);
        }
    }
}

/* Flattens the beds, and adds points along the shores. */
static bool add_lakes(mg_work work, valley_job *job, const mg_fresh_water *water)
{
    mg_rect near = mg_rect_grow(job->heights->rect, MG_VALLEY_REACH / SAMPLE - 1);
    lake_planes lakes = {mg_plane_zeroed(work, mg_rect_grow(near, 1), MG_VALLEY_LEVEL),
                         mg_plane_zeroed(work, mg_rect_grow(near, 1), MG_VALLEY_LEVEL)};
    if (!lakes.level.values || !lakes.reach.values)
        return false;
    for (size_t i = 0; i < water->lakes.count; i++)
        add_patch(&lakes, water->map, water->lakes.items[i]);
    ptrdiff_t stride = lakes.reach.stride;
    for (int64_t y = near.y; y <= mg_rect_bottom(near); y++) {
        const int16_t *reach = mg_plane_at(&lakes.reach, near.x, y);
        for (int64_t x = near.x; x <= mg_rect_right(near); x++, reach++) {
            if (!*reach)
                continue;
            int32_t level = *mg_plane_at(&lakes.level, x, y);
            if (mg_rect_holds(job->heights->rect, x, y))
                *mg_plane_at(job->heights, x, y) = (int16_t)(level * MG_HEIGHT_METRE);
            bool shore = !reach[-1] || !reach[1] || !reach[-stride] || !reach[stride];
            mg_position middle = {x * SAMPLE + SAMPLE / 2, y * SAMPLE + SAMPLE / 2};
            if (shore && !add_point(work.arena, job, middle, *reach, level * MG_METRE))
                return false;
        }
    }
    return true;
}

bool mg_shape_valleys(const mg_fresh_water *water, const mg_plane *heights)
{
    mg_work work = water->map->work;
    valley_job job = {.heights = heights, .stride = heights->rect.width + BLOCK};
    for (size_t i = 0; i < water->rivers.count; i++)
        if (!add_river(work.arena, &job, &water->rivers.items[i]))
            return false;
    if (water->lakes.count > 0 && !add_lakes(work, &job, water))
        return false;
    if (job.count == 0)
        return true;
    mg_arena_mark mark = mg_arena_here(work.arena);
    int32_t size = job.stride * heights->rect.height;
    if (!(job.pull = MG_ZEROED(work.arena, int32_t, 3 * size)))
        return false;
    job.weight = job.pull + size;
    job.sum = job.weight + size;
    shape(work.simd, &job);
    mg_arena_rewind(work.arena, mark);
    return true;
}
