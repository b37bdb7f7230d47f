/* Trails, and roads over them, with bridges where they meet water. */
#include "world/raster/layers/layers.h"

/* Only the cells know where the sea ends. An overview's line that clips it is no bridge. */
static void paint_point(const mg_scene *scene, mg_point at, mg_terrain terrain)
{
    const mg_canvas *canvas = &scene->canvas;
    if (!mg_on_canvas(canvas, at))
        return;
    uint8_t *tile = canvas->tiles + at.y * canvas->stride + at.x;
    if (*tile == MG_SEA && canvas->shift == 0) /* A deck does not lie below sea level. */
        *tile = scene->waters.tiles[tile - canvas->tiles] = MG_BRIDGE;
    bool wet = (*tile >= MG_RIVER && *tile <= MG_LAKE_SHORE) || *tile == MG_BRIDGE;
    *tile = (uint8_t)(wet ? MG_BRIDGE : *tile == MG_ROAD ? MG_ROAD : terrain);
}

/* A trail ends at the edge of its city, and goes on as a street. */
static void paint_cells(const mg_scene *scene, const mg_way *way)
{
    const mg_canvas *canvas = &scene->canvas;
    mg_point start = {(int32_t)(way->from.x - canvas->rect.x), (int32_t)(way->from.y - canvas->rect.y)};
    mg_point end = way->cells[way->cell_count - 1];
    bool has_street = way->to.kind == MG_END_CITY && mg_ways_are_mended(scene->survey.world);
    int32_t radius = has_street ? way->to.gate - MG_GATE_MARGIN : 0;
    for (const mg_point *cell = way->cells; cell < way->cells + way->cell_count; cell++) {
        mg_point off = {cell->x - end.x, cell->y - end.y};
        paint_point(scene, (mg_point){start.x + cell->x, start.y + cell->y},
                    off.x * off.x + off.y * off.y < radius * radius ? MG_ROAD : way->terrain);
    }
}

static void paint_line(const mg_scene *scene, const mg_way *way)
{
    const mg_canvas *canvas = &scene->canvas;
    mg_point points[MG_TRACE_MAX];
    for (const mg_curve *curve = way->curves; curve < way->curves + way->count; curve++) {
        if (!mg_rect_meets(mg_rect_coarser(mg_curve_bounds(curve), canvas->shift), canvas->rect))
            continue;
        int32_t count = mg_trace(canvas, curve, mg_way_bits(canvas->shift), points);
        for (int32_t i = 0; i < count; i++)
            paint_point(scene, points[i], way->terrain);
    }
}

static bool paint(mg_scene *scene)
{
    for (size_t i = 0; i < scene->ways.count; i++) {
        if (scene->canvas.shift == 0)
            paint_cells(scene, &scene->ways.items[i]);
        else
            paint_line(scene, &scene->ways.items[i]);
    }
    return true;
}

const mg_layer mg_road_layer = {paint, NULL};
