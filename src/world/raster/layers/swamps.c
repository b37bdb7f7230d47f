/* Forest turns to swamp where the flood noise passes a threshold, which each flood from a river lowers. */
#include "world/raster/layers/layers.h"

enum { FLOOD_BITS = 3, FLOODS_TO_SOAK = 2 };

typedef struct {
    const mg_scene *scene;
    mg_plane floods;
    int16_t most;
} flood_job;

MG_INLINE void flood_disc(const flood_job *job, mg_position centre, int32_t radius)
{
    enum { SAMPLE = 1 << MG_FLOOD_LEVEL, AT_ONCE = 16 };
    int64_t x = centre.x >> MG_FINE_BITS;
    int64_t y = centre.y >> MG_FINE_BITS;
    mg_rect rect =
        mg_rect_overlap(mg_rect_coarser(mg_rect_around(x, y, radius), MG_FLOOD_LEVEL), job->floods.rect);
    int32_t left = (int32_t)(rect.x * SAMPLE + SAMPLE / 2 - x);
    int32_t top = (int32_t)(rect.y * SAMPLE + SAMPLE / 2 - y);
    int16_t most = job->most;
    int16_t depth = (int16_t)(most / FLOODS_TO_SOAK);
    for (int32_t first = 0; first < rect.width && rect.height > 0; first += AT_ONCE) {
        int16_t across[AT_ONCE]; /* Squared, and too far for the lanes past the rectangle. */
        MG_SHORT_VECTOR_LOOP
        for (int32_t i = 0; i < AT_ONCE; i++) {
            int16_t dx = (int16_t)(left + (first + i) * SAMPLE);
            across[i] = (int16_t)(first + i < rect.width ? dx * dx : INT16_MAX);
        }
        for (int32_t row = 0; row < rect.height; row++) {
            int16_t *values = mg_plane_at(&job->floods, rect.x + first, rect.y + row);
            int16_t room = (int16_t)(radius * radius - (top + row * SAMPLE) * (top + row * SAMPLE));
            MG_SHORT_VECTOR_LOOP
            for (int32_t i = 0; i < AT_ONCE; i++) {
                int16_t deeper = (int16_t)(values[i] + (across[i] <= room ? depth : 0));
                values[i] = MG_MIN(deeper, most);
            }
        }
    }
}

/* Adds up to `most` to the samples that rivers flood. */
MG_INLINE void flood_body(const flood_job *job)
{
    const mg_scene *scene = job->scene;
    const int32_t *settings = scene->survey.world->settings;
    int32_t least_radius = settings[MG_SET_FLOOD_RADIUS_MIN];
    int32_t greatest_radius = MG_MAX(settings[MG_SET_FLOOD_RADIUS_MAX], least_radius);
    mg_rect cells = mg_rect_finer(job->floods.rect, MG_FLOOD_LEVEL);
    for (size_t i = 0; i < scene->rivers.count; i++) {
        const mg_stretch *stretch = &scene->rivers.items[i];
        if (!mg_rect_meets(mg_curve_bounds(&stretch->curve),
                           mg_rect_grow(cells, greatest_radius + stretch->width / 2)))
            continue;
        mg_rng rng = {stretch->random};
        for (int step = 0; step < 1 << FLOOD_BITS; step++) {
            int32_t radius = mg_rng_between(&rng, least_radius, greatest_radius) + stretch->width / 2;
            flood_disc(job, mg_curve_at(&stretch->curve, step, FLOOD_BITS), radius);
        }
    }
}
MG_KERNEL(flood, flood_job)

static bool paint(mg_scene *scene)
{
    const mg_survey *survey = &scene->survey;
    const int32_t *settings = survey->world->settings;
    mg_work work = survey->work;
    int32_t dry_threshold = mg_unshaped(settings[MG_SET_SWAMP_THRESHOLD], settings[MG_SET_SWAMP_POWER]);
    int32_t flooded_threshold = mg_unshaped(settings[MG_SET_FLOOD_THRESHOLD], settings[MG_SET_SWAMP_POWER]);
    int level = MG_MAX(scene->canvas.shift, MG_FLOOD_LEVEL);
    mg_rect rect = mg_noise_support(scene->view, level - scene->canvas.shift);

    /* All at half scale, which leaves room for the sum. */
    mg_noise noise = mg_set_field(survey->world, MG_STREAM_FLOOD, MG_SET_SWAMP_FREQUENCY);
    for (size_t i = 0; i < MG_COUNT(noise.amplitude); i++)
        noise.amplitude[i] /= 2;
    mg_arena_mark mark = mg_arena_here(work.arena);
    mg_plane floods = mg_plane_zeroed(work, rect, level);
    if (floods.values && level == MG_FLOOD_LEVEL)
        flood(work.simd,
              &(flood_job){scene, floods, (int16_t)(MG_MAX(dry_threshold - flooded_threshold, 0) / 2)});
    mg_plane wetness =
        mg_plane_add(work, mg_noise_plane(work, &noise, rect, level), floods, 256, MG_NOISE_ONE);
    wetness = mg_plane_add(work, wetness, mg_noise_refine(work, NULL, survey->swamp_bias, rect, level), 128,
                           MG_NOISE_ONE);
    mg_band band = {dry_threshold / 2, INT16_MAX, MG_SWAMP, MG_FOREST, MG_THICK_FOREST, false};
    bool painted = mg_paint_field(work, &scene->canvas, &noise, wetness, scene->view, &band, 1);
    mg_arena_rewind(work.arena, mark);
    return painted;
}

const mg_layer mg_swamp_layer = {paint, NULL};
