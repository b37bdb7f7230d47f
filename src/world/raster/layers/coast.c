/* The sea, and the beach beside it, which rivers cross. */
#include "world/raster/layers/layers.h"

enum { BEACH_HEIGHT = 130 };

/* Routes are planned on the survey, which cannot see the smallest coves. Those that one clips are filled in.
 */
static void embank(const mg_scene *scene, const mg_plane *coast)
{
    mg_point points[MG_TRACE_MAX];
    mg_rect inner = mg_rect_grow((mg_rect){0, 0, coast->rect.width, coast->rect.height}, -1);
    for (size_t i = 0; i < scene->ways.count; i++) {
        const mg_way *way = &scene->ways.items[i];
        for (int32_t j = 0; j < way->count; j++) {
            int32_t count = mg_trace_route(&scene->canvas, &way->curves[j], points);
            for (const mg_point *at = points; at < points + count; at++) {
                if (!mg_rect_holds(inner, at->x, at->y) || coast->values[at->y * coast->stride + at->x] > 1)
                    continue;
                for (int32_t y = at->y - 1; y <= at->y + 1; y++) {
                    int16_t *values = coast->values + y * coast->stride + at->x - 1;
                    for (int x = 0; x < 3; x++)
                        values[x] = (int16_t)MG_MAX(values[x], 1);
                }
            }
        }
    }
}

static bool paint(mg_scene *scene)
{
    const mg_survey *survey = &scene->survey;
    const mg_canvas *canvas = &scene->canvas;
    /* From far out, a beach is lost in the coastline. */
    int32_t beach_height =
        canvas->shift > MG_SURVEY_LEVEL ? 0 : mg_scaled(survey->world, BEACH_HEIGHT, MG_SET_BEACH_WIDTH);
    if (mg_noise_bounds(survey->work, &survey->coast_noise, &survey->coast, canvas->rect, canvas->shift).low >
        beach_height)
        return true;
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    mg_plane coast =
        mg_noise_refine(survey->work, &survey->coast_noise, survey->coast, canvas->rect, canvas->shift);
    if (!coast.values)
        return false;
    if (canvas->shift == 0)
        embank(scene, &coast);
    mg_paint_band(survey->work, canvas, &coast,
                  (mg_band){0, beach_height, MG_BEACH, MG_RIVER, MG_LAKE_SHORE, true});
    mg_paint_band(survey->work, canvas, &coast, mg_band_up_to(0, MG_SEA));
    mg_arena_rewind(survey->work.arena, mark);
    return true;
}

const mg_layer mg_coast_layer = {paint, NULL};
