/* Desert where it is dry, and with height or latitude, tundra, bare rock and snow. */
#include "world/raster/layers/layers.h"

/* Warmth at the height of the ground; the survey's own plane if even the highest ground is too warm to
 * matter. */
static mg_plane warmth_aloft(mg_scene *scene, const mg_noise *borders)
{
    const mg_survey *survey = &scene->survey;
    int32_t least =
        mg_noise_bounds(survey->work, borders, &survey->warmth, scene->view, scene->canvas.shift).low;
    if (least - MG_MAX(scene->height_bound, 0) * MG_HEIGHT_METRE * MG_LAPSE / 256 >
        MG_TUNDRA_WARMTH + MG_DEGREE)
        return survey->warmth;
    if (!mg_scene_relief(scene))
        return (mg_plane){0};
    mg_plane at_sea =
        mg_noise_refine(survey->work, borders, survey->warmth, scene->height.rect, scene->height.level);
    return mg_plane_add(survey->work, at_sea, scene->height, -MG_LAPSE, MG_NOISE_ONE);
}

static bool paint(mg_scene *scene)
{
    const mg_survey *survey = &scene->survey;
    if (!survey->world->settings[MG_SET_CLIMATE])
        return true;
    mg_noise borders = mg_field(survey->world, MG_STREAM_BORDERS);
    mg_band desert = mg_band_above(0, MG_DESERT);
    mg_band tundra = mg_band_up_to(MG_TUNDRA_WARMTH, MG_TUNDRA);
    mg_band snow = mg_band_up_to(MG_SNOW_WARMTH, MG_SNOW);
    mg_plane warmth = warmth_aloft(scene, &borders);
    mg_noise dry_borders = mg_moisture_borders(survey->world);
    return mg_paint_field(survey->work, &scene->canvas, &dry_borders, survey->aridity, scene->view, &desert,
                          1) &&
           mg_paint_field(survey->work, &scene->canvas, &borders, warmth, scene->view, &tundra, 1) &&
           mg_paint_upland(scene, survey->world->settings[MG_SET_ROCK_LINE], MG_MOUNTAIN) &&
           mg_paint_field(survey->work, &scene->canvas, &borders, warmth, scene->view, &snow, 1);
}

const mg_layer mg_climate_layer = {paint, NULL};
