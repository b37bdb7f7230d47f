/* The sea, and the beach beside it, which rivers cross. */
#include "world/raster/elevation.h"
#include "world/raster/layers/layers.h"

enum { BEACH_HEIGHT = 130 };

/* Lines are planned on the survey, which cannot see the smallest coves. Generation 1 fills in those that a
 * way clips; later ways go round.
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

typedef struct {
    mg_plane coast, height;
} cliff_job;

/* Lifts the shore out of the beach's band wherever the ground is high. */
MG_INLINE void raise_cliffs_body(const cliff_job *job)
{
    mg_rect rect = job->height.rect;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        int16_t *coast = mg_plane_at(&job->coast, rect.x, y);
        const int16_t *height = mg_plane_at(&job->height, rect.x, y);
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < mg_whole_lanes(rect.width); x++)
            coast[x] =
                ((coast[x] > 0) & (height[x] > MG_HIGHEST_BEACH * MG_HEIGHT_METRE)) ? INT16_MAX : coast[x];
    }
}
MG_KERNEL(raise_cliffs, cliff_job)

/* Returns a copy, as the plane may be the survey's own. */
static mg_plane with_cliffs(const mg_survey *survey, mg_plane coast)
{
    mg_work work = survey->work;
    int level = MG_MAX(coast.level, MG_RELIEF_LEVEL);
    mg_rect rect = mg_noise_support(coast.rect, level - coast.level);
    mg_ground ground = mg_ground_refine(work, survey->world, &survey->ground, rect, level);
    mg_plane height = mg_ground_heights(work, survey->world, &ground, rect);
    if (!height.values)
        return height;
    if (mg_noise_bounds(work, NULL, &height, coast.rect, coast.level).high <=
        MG_HIGHEST_BEACH * MG_HEIGHT_METRE)
        return coast;
    cliff_job job = {mg_plane_add(work, coast, coast, 0, INT16_MAX),
                     mg_noise_refine(work, NULL, height, coast.rect, coast.level)};
    if (!job.coast.values || !job.height.values)
        return (mg_plane){0};
    raise_cliffs(work.simd, &job);
    return job.coast;
}

static bool paint_coast(mg_scene *scene)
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
    if (canvas->shift == 0 && !mg_ways_are_mended(survey->world))
        embank(scene, &coast);
    mg_range range = mg_plane_range(survey->work, &coast);
    if (survey->world->generation >= MG_GENERATION_2 && beach_height > 0 && range.low <= beach_height &&
        range.high > 0)
        coast = with_cliffs(survey, coast);
    if (!coast.values)
        return false;
    mg_paint_band(survey->work, canvas, &coast,
                  (mg_band){0, beach_height, MG_BEACH, MG_RIVER, MG_LAKE_SHORE, true});
    mg_paint_band(survey->work, canvas, &coast, mg_band_up_to(0, MG_SEA));
    mg_arena_rewind(survey->work.arena, mark);
    return true;
}

static bool paint(mg_scene *scene)
{
    return paint_coast(scene) && mg_keep_waters(scene);
}

const mg_layer mg_coast_layer = {paint, NULL};
