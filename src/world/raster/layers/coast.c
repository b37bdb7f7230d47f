/* The sea, and the beach beside it, which rivers cross. */
#include "world/raster/layers/layers.h"

enum { BEACH_HEIGHT = 130 };

/* Lines are planned on the survey, which cannot see the smallest coves. Those that one clips are filled in.
 */
static void embank(const mg_scene *scene, const mg_plane *coast)
{
    mg_rect inner = mg_rect_grow(coast->rect, -1);
    for (size_t each = 0; each < scene->ways.count; each++) {
        const mg_way *way = &scene->ways.items[each];
        for (int32_t i = 0; i < way->cell_count; i++) {
            mg_position at = mg_way_cell(way, i);
            if (!mg_rect_holds(inner, at.x, at.y) || *mg_plane_at(coast, at.x, at.y) > 1)
                continue;
            for (int64_t y = at.y - 1; y <= at.y + 1; y++) {
                int16_t *values = mg_plane_at(coast, at.x - 1, y);
                for (int x = 0; x < 3; x++)
                    values[x] = (int16_t)MG_MAX(values[x], 1);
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
