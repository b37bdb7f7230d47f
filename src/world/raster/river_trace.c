#include "world/raster/river_trace.h"

int32_t mg_trace_river(const mg_canvas *canvas, const mg_stretch *stretch, mg_brush *brush,
                       mg_point points[MG_TRACE_MAX])
{
    enum { BOLD_RANK = 26 }; /* An overview draws the greatest of its rivers two samples wide. */
    int shift = canvas->shift;
    if (!mg_rect_meets(mg_rect_grow(mg_rect_coarser(mg_curve_bounds(&stretch->curve), shift),
                                    (stretch->width >> shift) / 2 + 1),
                       canvas->rect))
        return 0;
    int32_t least_width = shift > 1 && stretch->rank >= MG_RANKS_PER_LEVEL * shift + BOLD_RANK ? 2 : 1;
    int32_t width = MG_MAX((stretch->width + (1 << shift) / 2) >> shift, least_width);
    if (width != brush->width)
        *brush = mg_brush_of(width);
    int32_t count = mg_trace(canvas, &stretch->curve, MG_MAX(MG_RIVER_BITS - shift, 1), points);
    count -= count * stretch->cut / MG_WHOLE_STRETCH;

    /* A wide brush overlaps its last dab well enough a few samples on. */
    int32_t pace = width / 5 + 1;
    int32_t kept = 0;
    for (int32_t i = 0; i < count - 1; i += pace)
        points[kept++] = points[i];
    points[kept++] = points[count - 1];
    return kept;
}
