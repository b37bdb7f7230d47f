/* Hills, which forests may then cover. */
#include "world/raster/layers/layers.h"

enum {
    PLATEAU_HANDICAP = 900,           /* Metres that level land lacks to count as upland. */
    FULLY_RUGGED = 120,               /* The ruggedness at which it lacks none. */
    HIGHEST = 3800 * MG_HEIGHT_METRE, /* Leaves room for noise. */
};

typedef struct {
    mg_plane upland, height, rugged;
} upland_job;

/* In the units of a height plane. */
MG_INLINE int32_t handicap_of(int32_t rugged)
{
    return MG_MAX(FULLY_RUGGED - rugged, 0) * (PLATEAU_HANDICAP * MG_HEIGHT_METRE / FULLY_RUGGED);
}

MG_INLINE void find_upland_body(const upland_job *job)
{
    mg_rect rect = job->upland.rect;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        int16_t *upland = mg_plane_at(&job->upland, rect.x, y);
        const int16_t *height = mg_plane_at(&job->height, rect.x, y);
        const int16_t *rugged = mg_plane_at(&job->rugged, rect.x, y);
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < mg_whole_lanes(rect.width); x++)
            upland[x] = (int16_t)(MG_CLAMP(height[x], 0, HIGHEST) - handicap_of(rugged[x]));
    }
}
MG_KERNEL(find_upland, upland_job)

bool mg_paint_upland(mg_scene *scene, int32_t metres, mg_terrain terrain)
{
    const mg_survey *survey = &scene->survey;
    mg_noise crags = mg_field(survey->world, MG_STREAM_CRAGS);
    int32_t most = MG_MAX(scene->height_bound, 0) * MG_HEIGHT_METRE - handicap_of(scene->rugged_bound);
    if (most + mg_noise_swing(&crags, MG_MAX(scene->canvas.shift, MG_RELIEF_LEVEL), 0) <=
        metres * MG_HEIGHT_METRE)
        return true;
    if (!mg_scene_relief(scene))
        return false;
    mg_plane upland = mg_plane_new(survey->work, scene->height.rect, scene->height.level);
    if (!upland.values)
        return false;
    find_upland(survey->work.simd, &(upland_job){upland, scene->height, scene->relief.rugged});
    mg_band band = mg_band_above(metres * MG_HEIGHT_METRE, terrain);
    return mg_paint_field(survey->work, &scene->canvas, &crags, upland, scene->view, &band, 1);
}

static bool paint(mg_scene *scene)
{
    const int32_t *settings = scene->survey.world->settings;
    return !settings[MG_SET_CLIMATE] || mg_paint_upland(scene, settings[MG_SET_HILL_LINE], MG_HILLS);
}

const mg_layer mg_hill_layer = {paint, NULL};
