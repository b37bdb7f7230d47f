#include "world/raster/canvas.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

mg_canvas mg_canvas_new(mg_arena *arena, mg_rect rect, int shift)
{
    int32_t stride = mg_whole_lanes(rect.width) + MG_LANES;
    return (mg_canvas){MG_ZEROED(arena, uint8_t, stride * rect.height), rect, stride, shift};
}

mg_canvas mg_canvas_copy(mg_arena *arena, const mg_canvas *canvas)
{
    size_t size = (size_t)canvas->stride * canvas->rect.height;
    mg_canvas copy = *canvas;
    copy.tiles = MG_TAKE(arena, uint8_t, size);
    if (copy.tiles)
        memcpy(copy.tiles, canvas->tiles, size);
    return copy;
}

typedef struct {
    const mg_canvas *canvas;
    const mg_plane *plane;
    mg_band band;
} paint_job;

MG_INLINE void paint_body(const paint_job *job)
{
    mg_rect rect = job->plane->rect;
    uint16_t least = (uint16_t)(job->band.low + 1);
    uint16_t span = (uint16_t)(job->band.high - least);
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
            uint8_t painted = (uint8_t)(tile - first) <= extent ? terrain : tile;
            tiles[x] = (uint16_t)(values[x] - least) <= span ? painted : tile;
        }
    }
}
MG_KERNEL(paint, paint_job)

void mg_paint_band(mg_work work, const mg_canvas *canvas, const mg_plane *plane, mg_band band)
{
    band.low = MG_MAX(band.low, INT16_MIN);
    band.high = MG_MIN(band.high, INT16_MAX);
    if (band.low < band.high)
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

/* Most rows are too short to be worth a call. Two stores that overlap fill any length up to twice their own.
 */
MG_INLINE void fill_row(uint8_t *tiles, int32_t length, uint8_t terrain)
{
    enum { WORD = 4 };
    if (length > 2 * WORD) {
        memset(tiles, terrain, (size_t)length);
    } else if (length >= WORD) {
        memset(tiles, terrain, WORD);
        memset(tiles + length - WORD, terrain, WORD);
    } else if (length > 0) {
        tiles[0] = tiles[length / 2] = tiles[length - 1] = terrain;
    }
}

/* `clipped` is a constant, so that each use compiles to a loop of its own. */
MG_INLINE void paint_disc(mg_canvas canvas, const mg_brush *brush, mg_point corner, uint8_t terrain,
                          bool clipped)
{
    int32_t width = brush->width;
    int32_t end = clipped ? MG_MIN(width, canvas.rect.height - corner.y) : width;
    for (int32_t row = clipped ? MG_MAX(-corner.y, 0) : 0; row < end; row++) {
        int32_t left = corner.x + brush->indents[row];
        int32_t right = corner.x + width - brush->indents[row];
        left = clipped ? MG_CLAMP(left, 0, canvas.rect.width) : left;
        right = clipped ? MG_MIN(right, canvas.rect.width) : right;
        fill_row(canvas.tiles + (corner.y + row) * (ptrdiff_t)canvas.stride + left, right - left, terrain);
    }
}

void mg_paint_discs(const mg_canvas *canvas, const mg_brush *brush, const mg_point *centres, int32_t count,
                    mg_terrain terrain)
{
    mg_canvas on = *canvas;
    int32_t width = brush->width;
    for (const mg_point *at = centres; at < centres + count; at++) {
        mg_point corner = {at->x - width / 2, at->y - width / 2};
        int32_t room = MG_MIN(MG_MIN(corner.x, corner.y),
                              MG_MIN(on.rect.width - corner.x, on.rect.height - corner.y) - width);
        if (room >= 0)
            paint_disc(on, brush, corner, (uint8_t)terrain, false);
        else if (room > -width)
            paint_disc(on, brush, corner, (uint8_t)terrain, true);
    }
}

/* One coordinate of mg_curve_at at each step in turn, by forward differences. It is counted from `zero`, and
 * is not yet shifted down. */
typedef struct {
    int64_t value, first, second, third;
} cubic;

static cubic cubic_through(int64_t zero, int64_t start, int64_t out, int64_t in, int64_t end, int bits)
{
    int64_t steps = 1 << bits;
    int64_t linear = 3 * steps * steps * (out - start);
    int64_t square = 3 * steps * (start - 2 * out + in);
    int64_t cube = end - start + 3 * (out - in);
    return (cubic){steps * steps * steps * (start - zero), linear + square + cube, 2 * square + 6 * cube,
                   6 * cube};
}

MG_INLINE int64_t cubic_next(cubic *c)
{
    int64_t value = c->value;
    c->value += c->first;
    c->first += c->second;
    c->second += c->third;
    return value;
}

/* Writes the samples after `at` on the line to `goal`, and returns how many. Of the first k steps, the share
 * that go sideways is as near as can be to that of the whole line, and the rest go up or down. Most lines are
 * so short that a loop's end would cost more than its turns, so it goes in bursts, and may spill. */
MG_INLINE int32_t trace_line(mg_point at, mg_point goal, mg_point *points)
{
    enum { BITS = 21, ONE = 1 << BITS };
    _Static_assert(2 * MG_TRACE_MAX * MG_TRACE_MAX <= ONE, "the share is exact enough");
    uint32_t across = (uint32_t)abs(goal.x - at.x);
    uint32_t steps = across + (uint32_t)abs(goal.y - at.y);
    int32_t share = (int32_t)((across << BITS) / (steps + !steps)) + 1;
    int32_t west = goal.x < at.x;
    int32_t north = goal.y < at.y;
    mg_point pace = {west ? -share : share, north ? share - ONE : ONE - share};
    /* A step that is half one way and half the other goes sideways. */
    mg_point first = {ONE / 2 - west + pace.x, ONE / 2 - 1 + north + pace.y};
    mg_quad sums = {first.x, first.y, first.x + pace.x, first.y + pace.y}; /* Two samples at a time. */
    mg_quad paces = 2 * (mg_quad){pace.x, pace.y, pace.x, pace.y};
    const mg_point *end = points + steps;
    do {
        for (int i = 0; i < MG_TRACE_SPILL; i += 2, points += 2, sums += paces) {
            mg_quad pair = (mg_quad){at.x, at.y, at.x, at.y} + (sums >> BITS);
            memcpy(points, &pair, sizeof pair);
        }
    } while (points < end);
    return (int32_t)steps;
}

static int32_t cut_corners(mg_point *points, int32_t count)
{
    int32_t kept = MG_MIN(count, 2);
    for (int32_t i = kept; i < count; i++) {
        mg_point before = points[kept - 2];
        kept -= (abs(points[i].x - before.x) == 1) & (abs(points[i].y - before.y) == 1);
        points[kept++] = points[i];
    }
    return kept;
}

int32_t mg_trace(const mg_canvas *canvas, const mg_curve *curve, int bits, mg_point *points)
{
    const mg_position *p = curve->points;
    int64_t sample = MG_FINE << canvas->shift;
    cubic x = cubic_through(canvas->rect.x * sample, p[0].x, p[1].x, p[2].x, p[3].x, bits);
    cubic y = cubic_through(canvas->rect.y * sample, p[0].y, p[1].y, p[2].y, p[3].y, bits);
    int fraction = 3 * bits + MG_FINE_BITS + canvas->shift;
    int32_t pieces = 1 << bits;
    mg_point ends[(1 << MG_TRACE_MAX_BITS) + 1];
    assert(bits <= MG_TRACE_MAX_BITS);
    for (int32_t i = 0; i <= pieces; i++)
        ends[i] = (mg_point){(int32_t)(cubic_next(&x) >> fraction), (int32_t)(cubic_next(&y) >> fraction)};
    int32_t count = 1;
    points[0] = ends[0];
    for (const mg_point *at = ends; at < ends + pieces; at++) {
        assert(count + abs(at[1].x - at->x) + abs(at[1].y - at->y) + MG_TRACE_SPILL <= MG_TRACE_MAX);
        count += trace_line(at[0], at[1], points + count);
    }
    return canvas->shift > 0 ? cut_corners(points, count) : count;
}
