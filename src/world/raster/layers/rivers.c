/* Rivers, painted along their courses. The lakes and the sea then cover their ends. */
#include "world/raster/layers/layers.h"
#include "world/raster/water_levels.h"

static bool paint(mg_scene *scene)
{
    const mg_canvas *canvas = &scene->canvas;
    if (canvas->shift == 0 && scene->survey.world->generation >= MG_GENERATION_2)
        mg_end_rivers_in_lakes(scene->lakes, mg_rect_grow(scene->planned, 1), &scene->rivers);
    mg_point points[MG_TRACE_MAX];
    mg_brush brush = {0};
    for (size_t i = 0; i < scene->rivers.count; i++) {
        int32_t count = mg_trace_river(canvas, &scene->rivers.items[i], &brush, points);
        mg_paint_discs(canvas, &brush, points, count, MG_RIVER);
    }
    return !scene->lakes || !scene->lakes->failed;
}

const mg_layer mg_river_layer = {paint, NULL};
