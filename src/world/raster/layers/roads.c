/* Trails, and roads over them, with bridges where they meet water. */
#include "world/raster/layers/layers.h"

static void paint_point(const mg_canvas *canvas, mg_point at, mg_terrain terrain)
{
    if (!mg_on_canvas(canvas, at))
        return;
    uint8_t *tile = canvas->tiles + at.y * canvas->stride + at.x;
    bool wet = (*tile >= MG_RIVER && *tile <= MG_LAKE_SHORE) || *tile == MG_BRIDGE;
    *tile = (uint8_t)(wet ? MG_BRIDGE : terrain);
}

static void paint_cells(const mg_canvas *canvas, const mg_way *way)
{
    mg_point start = {(int32_t)(way->from.x - canvas->rect.x), (int32_t)(way->from.y - canvas->rect.y)};
    for (const mg_point *cell = way->cells; cell < way->cells + way->cell_count; cell++)
        paint_point(canvas, (mg_point){start.x + cell->x, start.y + cell->y}, way->terrain);
}

static void paint_line(const mg_canvas *canvas, const mg_way *way)
{
    mg_point points[MG_TRACE_MAX];
    for (const mg_curve *curve = way->curves; curve < way->curves + way->count; curve++) {
        if (!mg_rect_meets(mg_rect_coarser(mg_curve_bounds(curve), canvas->shift), canvas->rect))
            continue;
        int32_t count = mg_trace(canvas, curve, mg_way_bits(canvas->shift), points);
        for (int32_t i = 0; i < count; i++)
            paint_point(canvas, points[i], way->terrain);
    }
}

static bool paint(mg_scene *scene)
{
    for (size_t i = 0; i < scene->ways.count; i++)
        (scene->canvas.shift == 0 ? paint_cells : paint_line)(&scene->canvas, &scene->ways.items[i]);
    return true;
}

const mg_layer mg_road_layer = {paint, NULL};
