#include "world/raster/mask.h"

enum { ALL = 0xff, RUNS_AT_ONCE = 2, IDS = UINT8_MAX + 1 };

mg_mask mg_mask_new(mg_arena *arena, mg_rect rect)
{
    int32_t stride = mg_whole_lanes(rect.width);
    return (mg_mask){MG_TAKE(arena, uint8_t, stride * rect.height), rect, stride};
}

MG_INLINE bool any_set(const uint8_t lanes[MG_LANES])
{
    uint8_t any = 0;
    for (int i = 0; i < MG_LANES; i++)
        any |= lanes[i];
    return any;
}

/* A set is tested as runs of neighbouring ids. */
typedef struct {
    const mg_canvas *canvas;
    const mg_mask *mask;
    uint8_t first[RUNS_AT_ONCE], extent[RUNS_AT_ONCE];
    int count; /* Any others repeat the first. */
    bool adds; /* To the mask, which it otherwise replaces. */
    bool *any;
} runs_job;

/* `inside` clears the lanes that lie past the mask's edge. */
MG_INLINE void mask_lanes(runs_job runs, const uint8_t *tiles, const uint8_t *inside, uint8_t *bytes,
                          uint8_t seen[MG_LANES])
{
    MG_VECTOR_LOOP
    for (int i = 0; i < MG_LANES; i++) {
        uint8_t in = 0;
        for (int run = 0; run < runs.count; run++)
            in |= (uint8_t) - ((uint8_t)(tiles[i] - runs.first[run]) <= runs.extent[run]);
        in &= inside ? inside[i] : ALL;
        seen[i] |= in;
        bytes[i] = in | (runs.adds ? bytes[i] : 0);
    }
}

/* The last two are constants, so that each use compiles to a loop of its own. */
MG_INLINE void mask_rows(const runs_job *job, bool adds, int count)
{
    runs_job runs = *job;
    runs.adds = adds;
    runs.count = count;
    mg_mask mask = *job->mask;
    mg_canvas canvas = *job->canvas;
    int32_t last = mg_whole_lanes(mask.rect.width) - MG_LANES;
    uint8_t seen[MG_LANES] = {0};
    uint8_t inside[MG_LANES];
    for (int32_t i = 0; i < MG_LANES; i++)
        inside[i] = last + i < mask.rect.width ? ALL : 0;
    const uint8_t *tiles = mg_canvas_at(&canvas, mask.rect.x, mask.rect.y);
    for (int32_t y = 0; y < mask.rect.height; y++, tiles += canvas.stride, mask.bytes += mask.stride) {
        for (ptrdiff_t left = 0; left < last; left += MG_LANES)
            mask_lanes(runs, tiles + left, NULL, mask.bytes + left, seen);
        mask_lanes(runs, tiles + last, inside, mask.bytes + last, seen);
    }
    *job->any |= any_set(seen);
}

MG_INLINE void mask_runs_body(const runs_job *job)
{
    if (job->adds)
        mask_rows(job, true, RUNS_AT_ONCE);
    else if (job->count == 1)
        mask_rows(job, false, 1);
    else
        mask_rows(job, false, RUNS_AT_ONCE);
}
MG_KERNEL(mask_runs, runs_job)

/* The first id from `id` on that is in the set, or out of it; IDS if there is none. */
static int next_id(const mg_terrain_set *set, int id, bool in)
{
    for (; id < IDS; id = (id | 63) + 1) {
        uint64_t bits = (in ? set->bits[id / 64] : ~set->bits[id / 64]) >> id % 64;
        if (bits)
            return id + mg_lowest_bit(bits);
    }
    return IDS;
}

bool mg_mask_terrains(mg_work work, const mg_canvas *canvas, const mg_terrain_set *set, const mg_mask *mask)
{
    bool any = false;
    runs_job job = {.canvas = canvas, .mask = mask, .any = &any};
    for (int first = next_id(set, 0, true); first < IDS; job.adds = true) {
        for (int run = 0; run < RUNS_AT_ONCE; run++) {
            int past = next_id(set, first, false);
            job.count = first < IDS ? run + 1 : job.count;
            job.first[run] = first < IDS ? (uint8_t)first : job.first[0];
            job.extent[run] = first < IDS ? (uint8_t)(past - 1 - first) : job.extent[0];
            first = next_id(set, past, true);
        }
        mask_runs(work.simd, &job);
    }
    return any;
}

MG_INLINE bool passes(mg_plane_test test, int16_t value)
{
    return (uint16_t)(value - (uint16_t)test.low) <= (uint16_t)(test.high - test.low);
}

typedef struct {
    const mg_plane_test *test;
    const mg_mask *mask;
    bool *any;
} range_job;

MG_INLINE void mask_range_body(const range_job *job)
{
    mg_mask mask = *job->mask;
    mg_plane_test test = *job->test;
    ptrdiff_t stride = test.plane.stride;
    uint8_t seen[MG_LANES] = {0};
    const int16_t *values = mg_plane_at(&test.plane, mask.rect.x, mask.rect.y);
    for (int32_t y = 0; y < mask.rect.height; y++, values += stride, mask.bytes += mask.stride) {
        for (ptrdiff_t left = 0; left < mask.rect.width; left += MG_LANES) {
            MG_VECTOR_LOOP
            for (int i = 0; i < MG_LANES; i++) {
                mask.bytes[left + i] &= (uint8_t)-passes(test, values[left + i]);
                seen[i] |= mask.bytes[left + i];
            }
        }
    }
    *job->any = any_set(seen);
}
MG_KERNEL(mask_range, range_job)

bool mg_mask_range(mg_work work, const mg_plane_test *test, const mg_mask *mask)
{
    bool any = false;
    mask_range(work.simd, &(range_job){test, mask, &any});
    return any;
}

typedef struct {
    const mg_canvas *canvas;
    const mg_mask *mask;
    const mg_plane_test *last;
    uint8_t terrain;
} paint_job;

/* `tested` is a constant, so that each use compiles to a loop of its own. */
MG_INLINE void paint_rows(const paint_job *job, bool tested)
{
    mg_mask mask = *job->mask;
    mg_plane_test last = tested ? *job->last : (mg_plane_test){0};
    uint8_t terrain = job->terrain;
    ptrdiff_t stride = job->canvas->stride;
    uint8_t *tiles = mg_canvas_at(job->canvas, mask.rect.x, mask.rect.y);
    for (int32_t y = 0; y < mask.rect.height; y++, tiles += stride, mask.bytes += mask.stride) {
        const int16_t *values = tested ? mg_plane_at(&last.plane, mask.rect.x, mask.rect.y + y) : NULL;
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < mg_whole_lanes(mask.rect.width); x++) {
            uint8_t tile = tiles[x];
            uint8_t painted = tile ^ ((tile ^ terrain) & mask.bytes[x]);
            tiles[x] = !tested || passes(last, values[x]) ? painted : tile;
        }
    }
}

MG_INLINE void paint_mask_body(const paint_job *job)
{
    if (job->last)
        paint_rows(job, true);
    else
        paint_rows(job, false);
}
MG_KERNEL(paint_mask, paint_job)

void mg_paint_mask(mg_work work, const mg_canvas *canvas, const mg_mask *mask, const mg_plane_test *last,
                   uint8_t terrain)
{
    paint_mask(work.simd, &(paint_job){canvas, mask, last, terrain});
}
