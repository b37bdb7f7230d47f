/* Rivers, painted along their courses. The lakes and the sea then cover their ends. */
#include "world/raster/layers/layers.h"

static bool paint(mg_scene *scene)
{
    const mg_canvas *canvas = &scene->canvas;
    mg_point points[MG_TRACE_MAX];
    mg_brush brush = {0};
    for (size_t i = 0; i < scene->rivers.count; i++) {
        int32_t count = mg_trace_river(canvas, &scene->rivers.items[i], &brush, points);
        for (int32_t j = 0; j < count; j++)
            mg_paint_disc(canvas, &brush, points[j], MG_RIVER);
    }
    return true;
}

const mg_layer mg_river_layer = {paint, NULL};
