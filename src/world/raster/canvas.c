#include "world/raster/canvas.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

mg_canvas mg_canvas_new(mg_arena *arena, mg_rect rect, int shift)
{
    int32_t stride = mg_whole_lanes(rect.width) + MG_LANES;
    return (mg_canvas){MG_ZEROED(arena, uint8_t, stride * rect.height), rect, stride, shift};
}

typedef struct {
    const mg_canvas *canvas;
    const mg_plane *plane;
    mg_band band;
} paint_job;

MG_INLINE void paint_body(const paint_job *job)
{
    mg_rect rect = job->plane->rect;
    int16_t low = (int16_t)MG_CLAMP(job->band.low, INT16_MIN, INT16_MAX);
    int16_t high = (int16_t)MG_CLAMP(job->band.high, INT16_MIN, INT16_MAX);
    uint8_t terrain = (uint8_t)job->band.terrain;
    /* Ids wrap round, so all but a run of them is a run too. */
    uint8_t first = (uint8_t)(job->band.all_but ? job->band.last + 1 : job->band.first);
    uint8_t extent = (uint8_t)((job->band.all_but ? job->band.first - 1 : job->band.last) - first);
    const int16_t *values = job->plane->values;
    uint8_t *tiles = mg_canvas_at(job->canvas, rect.x, rect.y);
    ptrdiff_t plane_stride = job->plane->stride;
    ptrdiff_t canvas_stride = job->canvas->stride;
    for (int32_t y = 0; y < rect.height; y++, values += plane_stride, tiles += canvas_stride) {
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < mg_whole_lanes(rect.width); x++) {
            uint8_t tile = tiles[x];
            uint8_t mask = (uint8_t) - ((values[x] > low) & (values[x] <= high));
            mask &= (uint8_t) - ((uint8_t)(tile - first) <= extent);
            tiles[x] = (uint8_t)(tile ^ ((tile ^ terrain) & mask));
        }
    }
}
MG_KERNEL(paint, paint_job)

void mg_paint_band(mg_work work, const mg_canvas *canvas, const mg_plane *plane, mg_band band)
{
    paint(work.simd, &(paint_job){canvas, plane, band});
}

bool mg_paint_field(mg_work work, const mg_canvas *canvas, const mg_noise *noise, mg_plane coarse,
                    mg_rect rect, const mg_band *bands, size_t count)
{
    enum { STRIP_SAMPLES = 1 << 16 }; /* What stays in the processor's cache. */
    if (!coarse.values)
        return false;
    int32_t rows = MG_MAX(STRIP_SAMPLES / rect.width, 32);
    for (int32_t top = 0; top < rect.height; top += rows) {
        mg_rect strip = {rect.x, rect.y + top, rect.width, MG_MIN(rows, rect.height - top)};
        mg_range range = mg_noise_bounds(work, noise, &coarse, strip, canvas->shift);
        mg_arena_mark mark = mg_arena_here(work.arena);
        mg_plane fine = {0};
        for (size_t i = 0; i < count; i++) {
            if (!mg_band_meets(bands[i], range))
                continue;
            if (!fine.values)
                fine = mg_noise_refine(work, noise, coarse, strip, canvas->shift);
            if (!fine.values)
                return false;
            mg_paint_band(work, canvas, &fine, bands[i]);
        }
        mg_arena_rewind(work.arena, mark);
    }
    return true;
}

mg_brush mg_brush_of(int32_t width)
{
    assert(width <= MG_BRUSH_MAX_WIDTH);
    mg_brush brush = {.width = width};
    for (int32_t row = 0; row < width; row++) {
        int32_t dy = 2 * row + 1 - width; /* In half cells, as is dx. */
        for (int32_t dx = width - 1; dx > 1 && dx * dx + dy * dy > width * width - width; dx -= 2)
            brush.indents[row]++;
    }
    return brush;
}

void mg_paint_disc(const mg_canvas *canvas, const mg_brush *brush, mg_point at, mg_terrain terrain)
{
    for (int32_t row = 0; row < brush->width; row++) {
        ptrdiff_t offset = 0;
        int32_t length = mg_brush_row(canvas, brush, at, row, &offset);
        if (length > 0)
            memset(canvas->tiles + offset, (int)terrain, (size_t)length);
    }
}

static mg_point point_of(const mg_canvas *canvas, mg_position fine)
{
    int bits = MG_FINE_BITS + canvas->shift;
    return (mg_point){(int32_t)((fine.x >> bits) - canvas->rect.x),
                      (int32_t)((fine.y >> bits) - canvas->rect.y)};
}

int32_t mg_trace(const mg_canvas *canvas, const mg_curve *curve, int bits, mg_point *points)
{
    int32_t count = 0;
    mg_point at = points[count++] = point_of(canvas, curve->points[0]);
    for (int step = 1; step <= 1 << bits; step++) {
        mg_point goal = point_of(canvas, mg_curve_at(curve, step, bits));
        int32_t across = abs(goal.x - at.x);
        int32_t down = abs(goal.y - at.y);
        mg_point sign = {goal.x < at.x ? -1 : 1, goal.y < at.y ? -1 : 1};
        assert(count + across + down <= MG_TRACE_MAX);
        /* Negative while the line meets a column's edge before a row's. */
        int32_t lead = down - across;
        for (int32_t left = across + down; left > 0; left--) {
            int32_t sideways = lead < 0 || (lead == 0 && across > 0);
            at = (mg_point){at.x + sideways * sign.x, at.y + (1 - sideways) * sign.y};
            lead += sideways ? 2 * down : -2 * across;
            if (canvas->shift > 0 && count > 1 && abs(at.x - points[count - 2].x) == 1 &&
                abs(at.y - points[count - 2].y) == 1)
                count--;
            points[count++] = at;
        }
    }
    return count;
}
