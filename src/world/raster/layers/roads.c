/* Trails, and roads over them, with bridges where they meet water. */
#include "world/raster/layers/layers.h"

/* Only the cells know where the sea ends. An overview's line that clips it is no bridge. */
MG_INLINE void paint_point(const mg_scene *scene, mg_canvas canvas, mg_point at, mg_terrain terrain)
{
    ptrdiff_t offset = (ptrdiff_t)at.y * canvas.stride + at.x;
    uint8_t tile = canvas.tiles[offset];
    if (tile == MG_SEA && canvas.shift == 0) /* A deck does not lie below sea level. */
        tile = scene->waters.tiles[offset] = MG_BRIDGE;
    bool wet = ((uint8_t)(tile - MG_RIVER) <= MG_LAKE_SHORE - MG_RIVER) | (tile == MG_BRIDGE);
    uint8_t dry = (uint8_t)(tile == MG_ROAD ? MG_ROAD : terrain);
    canvas.tiles[offset] = wet ? MG_BRIDGE : dry;
}

static int32_t steps_to_canvas(const mg_canvas *canvas, mg_point at)
{
    return abs(at.x - MG_CLAMP(at.x, 0, canvas->rect.width - 1)) +
           abs(at.y - MG_CLAMP(at.y, 0, canvas->rect.height - 1));
}

/* A trail ends at the edge of its city, and goes on as a street. */
static void paint_cells(const mg_scene *scene, const mg_way *way)
{
    mg_canvas canvas = scene->canvas;
    mg_point start = {(int32_t)(way->from.x - canvas.rect.x), (int32_t)(way->from.y - canvas.rect.y)};
    const mg_point *cells = way->cells;
    mg_point end = cells[way->cell_count - 1];
    mg_terrain terrain = way->terrain;
    bool has_street = way->to.kind == MG_END_CITY && mg_ways_are_mended(scene->survey.world);
    int32_t radius = has_street && terrain != MG_ROAD ? way->to.gate - MG_GATE_MARGIN : 0;
    for (int32_t i = 0, count = way->cell_count; i < count; i++) {
        mg_point at = {start.x + cells[i].x, start.y + cells[i].y};
        if (mg_on_canvas(&canvas, at))
            paint_point(scene, canvas, at,
                        radius && mg_distance2(cells[i], end) < radius * radius ? MG_ROAD : terrain);
        else
            i += steps_to_canvas(&canvas, at) - 1;
    }
}

static void paint_line(const mg_scene *scene, const mg_way *way)
{
    mg_canvas canvas = scene->canvas;
    mg_terrain terrain = way->terrain;
    mg_point points[MG_TRACE_MAX];
    for (const mg_curve *curve = way->curves; curve < way->curves + way->count; curve++) {
        if (!mg_rect_meets(mg_rect_coarser(mg_curve_bounds(curve), canvas.shift), canvas.rect))
            continue;
        int32_t count = mg_trace(&scene->canvas, curve, mg_way_bits(canvas.shift), points);
        for (int32_t i = 0; i < count; i++)
            if (mg_on_canvas(&canvas, points[i]))
                paint_point(scene, canvas, points[i], terrain);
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
