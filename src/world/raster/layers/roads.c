/* Trails, and roads over them, with bridges where they meet fresh water. */
#include "world/raster/layers/layers.h"

int32_t mg_trace_route(const mg_canvas *canvas, const mg_curve *curve, mg_point points[MG_TRACE_MAX])
{
    enum { BITS = 2 };
    if (!mg_rect_meets(mg_rect_coarser(mg_curve_bounds(curve), canvas->shift), canvas->rect))
        return 0;
    return mg_trace(canvas, curve, MG_MAX(BITS - canvas->shift / 2, 0), points);
}

static bool paint(mg_scene *scene)
{
    const mg_canvas *canvas = &scene->canvas;
    mg_point points[MG_TRACE_MAX];
    for (size_t i = 0; i < scene->ways.count; i++) {
        const mg_way *way = &scene->ways.items[i];
        for (int32_t j = 0; j < way->count; j++) {
            int32_t count = mg_trace_route(canvas, &way->curves[j], points);
            for (const mg_point *at = points; at < points + count; at++) {
                if (!mg_on_canvas(canvas, *at))
                    continue;
                uint8_t *tile = canvas->tiles + at->y * canvas->stride + at->x;
                bool wet = (*tile >= MG_RIVER && *tile <= MG_LAKE_SHORE) || *tile == MG_BRIDGE;
                *tile = (uint8_t)(wet ? MG_BRIDGE : way->terrain);
            }
        }
    }
    return true;
}

const mg_layer mg_road_layer = {paint, NULL};
