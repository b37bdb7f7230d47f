/* The tiles that the layers paint, and the brushes that they share. */
#pragma once

#include "noise/noise.h"
#include "world/features/curve.h"

/* Rows have room for a block of lanes past their ends. */
typedef struct {
    uint8_t *tiles;
    mg_rect rect; /* Samples at level `shift`, in ground coordinates. */
    int32_t stride;
    int shift;
} mg_canvas;

/* Filled with id 0; `tiles` is NULL if memory runs out. */
mg_canvas mg_canvas_new(mg_arena *arena, mg_rect rect, int shift);
mg_canvas mg_canvas_copy(mg_arena *arena, const mg_canvas *canvas);

MG_INLINE uint8_t *mg_canvas_at(const mg_canvas *canvas, int64_t x, int64_t y)
{
    return canvas->tiles + (y - canvas->rect.y) * canvas->stride + (x - canvas->rect.x);
}

/* Values above `low` and up to `high` paint `terrain` on the ids from `first` to `last`, or on all but those.
 */
typedef struct {
    int32_t low, high;
    mg_terrain terrain;
    mg_terrain first, last;
    bool all_but;
} mg_band;

static inline mg_band mg_band_above(int32_t low, mg_terrain terrain)
{
    return (mg_band){low, INT16_MAX, terrain, 0, MG_TERRAIN_COUNT, false};
}

static inline mg_band mg_band_up_to(int32_t high, mg_terrain terrain)
{
    return (mg_band){INT16_MIN, high, terrain, 0, MG_TERRAIN_COUNT, false};
}

static inline bool mg_band_meets(mg_band band, mg_range range)
{
    return range.high > band.low && range.low <= band.high;
}

/* Paints the plane's rectangle. Up to a block of lanes to the right of it is painted with rubbish. */
void mg_paint_band(mg_work work, const mg_canvas *canvas, const mg_plane *plane, mg_band band);

/* Refines a coarse plane to a rectangle and paints the bands in order, unless none can occur there. False if
 * memory runs out. */
bool mg_paint_field(mg_work work, const mg_canvas *canvas, const mg_noise *noise, mg_plane coarse,
                    mg_rect rect, const mg_band *bands, size_t count);

/* A disc of the given diameter about a point relative to the canvas's corner. */
enum { MG_BRUSH_MAX_WIDTH = 72 };
typedef struct {
    int32_t width;
    uint8_t indents[MG_BRUSH_MAX_WIDTH];
} mg_brush;

mg_brush mg_brush_of(int32_t width);

/* The part of one of the brush's rows that lies on the canvas: its length, and in `offset` its first tile. */
static inline int32_t mg_brush_row(const mg_canvas *canvas, const mg_brush *brush, mg_point at, int32_t row,
                                   ptrdiff_t *offset)
{
    int32_t y = at.y - brush->width / 2 + row;
    int32_t left = MG_MAX(at.x - brush->width / 2 + brush->indents[row], 0);
    int32_t right = MG_MIN(at.x - brush->width / 2 + brush->width - brush->indents[row], canvas->rect.width);
    *offset = (ptrdiff_t)y * canvas->stride + left;
    return y < 0 || y >= canvas->rect.height ? 0 : right - left;
}

void mg_paint_discs(const mg_canvas *canvas, const mg_brush *brush, const mg_point *centres, int32_t count,
                    mg_terrain terrain);

/* The samples under a curve cut into 2^bits straight pieces, relative to the canvas's corner and not all on
 * it. They are 4-connected among cells and 8-connected in an overview, where that looks lighter. There are at
 * most MG_TRACE_MAX, counting the MG_TRACE_SPILL after the last that it may fill with rubbish. */
enum { MG_TRACE_MAX = 1024, MG_TRACE_SPILL = 8, MG_TRACE_MAX_BITS = 4 };
int32_t mg_trace(const mg_canvas *canvas, const mg_curve *curve, int bits, mg_point *points);

/* No fewer than it gives for cells, less the spill: a curve is no longer than the lines between its points.
 */
static inline int32_t mg_most_traced(const mg_curve *curve, int bits)
{
    int64_t steps = 0;
    for (int i = 0; i < 3; i++)
        steps += mg_steps_apart(curve->points[i], curve->points[i + 1]);
    return (int32_t)(steps >> MG_FINE_BITS) + (2 << bits) + 2;
}

static inline bool mg_on_canvas(const mg_canvas *canvas, mg_point at)
{
    return (uint32_t)at.x < (uint32_t)canvas->rect.width && (uint32_t)at.y < (uint32_t)canvas->rect.height;
}
