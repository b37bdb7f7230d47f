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
    SPARE_BITS = 16 - PULL_BITS, /* Powers are taken on 16 bits. */
    OVERSHOOT_SHIFT = 3, /* An eighth more keeps the pull full for a few cells, which smoothing would blur. */
    BROAD_SHIFT = 5,     /* Of a weight, 1 part in 2^5 reaches far. The sums then fit in 32 bits. */
    ALONG_RIVER_BITS = 3,
    LEAST_SHORE_REACH = 8,
    AT_ONCE = 16, /* Samples of a row. */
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
    int16_t *pull;
    int32_t *weight, *sum;
} valley_job;

/* Of fractions of 2^16. */
MG_INLINE uint16_t times(uint16_t a, uint16_t b)
{
    return (uint16_t)((uint32_t)a * b >> 16);
}

/* A point's disc along one axis. Both parts of the weight are bells, so each is a product of two of these. */
typedef struct {
    uint16_t inside[AT_ONCE]; /* One less the square of the distance, in radii. */
    uint16_t broad[AT_ONCE], sharp[AT_ONCE];
} section;

/* `first` is the cells from the point to the first sample. */
MG_INLINE void find_section(int32_t first, int32_t radius, section *out)
{
    uint16_t scale = (uint16_t)(UINT16_MAX / (radius * radius));
    MG_SHORT_VECTOR_LOOP
    for (int32_t i = 0; i < AT_ONCE; i++) {
        int16_t offset = (int16_t)(first + i * SAMPLE);
        int16_t room = (int16_t)(radius * radius - offset * offset);
        uint16_t inside = (uint16_t)(MG_MAX(room, (int16_t)0) * scale);
        uint16_t square = times(inside, inside);
        uint16_t broad = times(square, square);
        uint16_t sharp = times(broad, broad);
        sharp = times(sharp, sharp);
        out->inside[i] = inside;
        out->broad[i] = broad;
        out->sharp[i] = times(sharp, sharp);
    }
}

/* Pulls a square of up to AT_ONCE samples a side. */
MG_INLINE void splat_square(const valley_job *job, point at, int32_t left, int32_t top, int32_t rows)
{
    section across;
    section down;
    find_section(left * SAMPLE - at.x, at.radius, &across);
    find_section(top * SAMPLE - at.y, at.radius, &down);
    int16_t height = (int16_t)at.height;
    for (int32_t y = 0, first = top * job->stride + left; y < rows; y++, first += job->stride) {
        int16_t *pulls = job->pull + first;
        int32_t *weights = job->weight + first;
        int32_t *sums = job->sum + first;
        uint16_t lost = (uint16_t)(UINT16_MAX - down.inside[y]);
        uint16_t sharp = down.sharp[y] >> SPARE_BITS;
        uint16_t broad = down.broad[y] >> (SPARE_BITS + BROAD_SHIFT);
        MG_SHORT_VECTOR_LOOP
        for (int32_t i = 0; i < AT_ONCE; i++) {
            uint16_t inside = (uint16_t)(MG_MAX(across.inside[i], lost) - lost);
            int16_t pull = (int16_t)times(inside, inside >> SPARE_BITS);
            int16_t weight = (int16_t)(times(across.sharp[i], sharp) + times(across.broad[i], broad) + 1);
            weight = (int16_t)(weight & -(pull > 0));
            pulls[i] = MG_MAX(pulls[i], pull);
            weights[i] += weight;
            sums[i] += weight * height;
        }
    }
}

MG_INLINE void splat(const valley_job *job, point at)
{
    mg_rect rect = job->heights->rect;
    int32_t left = MG_MAX((at.x - at.radius + SAMPLE - 1) >> MG_VALLEY_LEVEL, 0);
    int32_t right = MG_MIN((at.x + at.radius) >> MG_VALLEY_LEVEL, rect.width - 1);
    int32_t top = MG_MAX((at.y - at.radius + SAMPLE - 1) >> MG_VALLEY_LEVEL, 0);
    int32_t bottom = MG_MIN((at.y + at.radius) >> MG_VALLEY_LEVEL, rect.height - 1);
    for (int32_t y = top; y <= bottom; y += AT_ONCE)
        for (int32_t x = left; x <= right; x += AT_ONCE)
            splat_square(job, at, x, y, MG_MIN(bottom - y + 1, AT_ONCE));
}

MG_INLINE void pull_row(const valley_job *job, int32_t y)
{
    int16_t *heights = job->heights->values + y * job->heights->stride;
    const int16_t *pulls = job->pull + y * job->stride;
    const int32_t *weights = job->weight + y * job->stride;
    const int32_t *sums = job->sum + y * job->stride;
    for (int32_t left = 0, width = job->heights->rect.width; left < width; left += AT_ONCE) {
        int16_t any = 0;
        MG_SHORT_VECTOR_LOOP
        for (int32_t i = 0; i < AT_ONCE; i++)
            any |= pulls[left + i];
        for (int32_t x = left; any && x < MG_MIN(left + AT_ONCE, width); x++) {
            int32_t pull = MG_MIN(pulls[x] + (pulls[x] >> OVERSHOOT_SHIFT), FULL_PULL);
            heights[x] =
                (int16_t)(heights[x] + ((sums[x] / MG_MAX(weights[x], 1) - heights[x]) * pull >> PULL_BITS));
        }
    }
}

MG_INLINE void shape_body(const valley_job *job)
{
    for (size_t i = 0; i < job->count; i++)
        splat(job, job->points[i]);
    for (int32_t y = 0; y < job->heights->rect.height; y++)
        pull_row(job, y);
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

/* Flattens the beds in a part of the planes, and adds points along the shores. */
static bool add_shores(mg_arena *arena, valley_job *job, const lake_planes *lakes, mg_rect part)
{
    enum { ADDED = -1 }; /* In place of the level, since parts overlap. */
    ptrdiff_t stride = lakes->reach.stride;
    for (int64_t y = part.y; part.width > 0 && y <= mg_rect_bottom(part); y++) {
        const int16_t *reach = mg_plane_at(&lakes->reach, part.x, y);
        int16_t *level = mg_plane_at(&lakes->level, part.x, y);
        for (int64_t x = part.x; x <= mg_rect_right(part); x++, reach++, level++) {
            if (!*reach || *level == ADDED)
                continue;
            if (mg_rect_holds(job->heights->rect, x, y))
                *mg_plane_at(job->heights, x, y) = (int16_t)(*level * MG_HEIGHT_METRE);
            bool shore = !reach[-1] || !reach[1] || !reach[-stride] || !reach[stride];
            mg_position middle = {x * SAMPLE + SAMPLE / 2, y * SAMPLE + SAMPLE / 2};
            if (shore && !add_point(arena, job, middle, *reach, *level * MG_METRE))
                return false;
            *level = ADDED;
        }
    }
    return true;
}

static bool add_lakes(mg_work work, valley_job *job, const mg_fresh_water *water)
{
    mg_rect near = mg_rect_grow(job->heights->rect, MG_VALLEY_REACH / SAMPLE - 1);
    lake_planes lakes = {mg_plane_zeroed(work, mg_rect_grow(near, 1), MG_VALLEY_LEVEL),
                         mg_plane_zeroed(work, mg_rect_grow(near, 1), MG_VALLEY_LEVEL)};
    if (!lakes.level.values || !lakes.reach.values)
        return false;
    for (size_t i = 0; i < water->lakes.count; i++)
        add_patch(&lakes, water->map, water->lakes.items[i]);
    for (size_t i = 0; i < water->lakes.count; i++) {
        mg_rect box = mg_rect_coarser(water->lakes.items[i]->box, MG_VALLEY_LEVEL - water->map->shift);
        if (!add_shores(work.arena, job, &lakes, mg_rect_overlap(box, near)))
            return false;
    }
    return true;
}

bool mg_shape_valleys(const mg_fresh_water *water, const mg_plane *heights)
{
    mg_work work = water->map->work;
    valley_job job = {.heights = heights, .stride = heights->rect.width + AT_ONCE};
    for (size_t i = 0; i < water->rivers.count; i++)
        if (!add_river(work.arena, &job, &water->rivers.items[i]))
            return false;
    if (water->lakes.count > 0 && !add_lakes(work, &job, water))
        return false;
    if (job.count == 0)
        return true;
    mg_arena_mark mark = mg_arena_here(work.arena);
    int32_t size = job.stride * heights->rect.height;
    if (!(job.pull = MG_ZEROED(work.arena, int16_t, size)) ||
        !(job.weight = MG_ZEROED(work.arena, int32_t, 2 * size)))
        return false;
    job.sum = job.weight + size;
    shape(work.simd, &job);
    mg_arena_rewind(work.arena, mark);
    return true;
}
