/* Forest where max(0, base - thinning / 2) + bias passes a threshold. */
#include "world/raster/layers/layers.h"

/* The sum is taken on samples two cells apart, and then frayed on the way down to cells. */
enum { SUM_LEVEL = 1, FRAY = 1100 };

typedef struct {
    mg_plane density, base, thinning, bias;
    int32_t base_power, thinning_power;
} density_job;

/* ((v + 1) / 2) ^ power in 65536ths, for a block of lanes. */
MG_INLINE void shape(const int16_t *values, int32_t power, uint16_t shaped[MG_LANES])
{
    uint16_t halves[MG_LANES];
    for (int i = 0; i < MG_LANES; i++) {
        int16_t value = (int16_t)MG_CLAMP(values[i], -MG_NOISE_ONE, MG_NOISE_ONE - 1);
        shaped[i] = halves[i] = (uint16_t)(2 * (value + MG_NOISE_ONE));
    }
    while (--power > 0)
        for (int i = 0; i < MG_LANES; i++)
            shaped[i] = (uint16_t)((uint32_t)shaped[i] * halves[i] >> 16);
}

MG_INLINE void find_density_body(const density_job *job)
{
    mg_rect rect = job->density.rect;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        for (int64_t x = rect.x; x <= mg_rect_right(rect); x += MG_LANES) {
            int16_t *density = mg_plane_at(&job->density, x, y);
            const int16_t *bias = mg_plane_at(&job->bias, x, y);
            uint16_t base[MG_LANES];
            uint16_t thinning[MG_LANES];
            shape(mg_plane_at(&job->base, x, y), job->base_power, base);
            shape(mg_plane_at(&job->thinning, x, y), job->thinning_power, thinning);
            MG_VECTOR_LOOP
            for (int i = 0; i < MG_LANES; i++) {
                int16_t cover = (int16_t)((base[i] >> 2) - (thinning[i] >> 3));
                density[i] = (int16_t)(MG_MAX(cover, 0) + bias[i]);
            }
        }
    }
}
MG_KERNEL(find_density, density_job)

static bool paint(mg_scene *scene)
{
    const mg_survey *survey = &scene->survey;
    const mg_world *world = survey->world;
    int level = MG_MAX(scene->canvas.shift, SUM_LEVEL);
    mg_rect rect = mg_noise_support(scene->view, level - scene->canvas.shift);
    mg_noise base = mg_set_field(world, MG_STREAM_FOREST, MG_SET_FOREST_FREQUENCY);
    mg_noise thinning = mg_set_field(world, MG_STREAM_THINNING, MG_SET_THINNING_FREQUENCY);
    if (scene->canvas.shift > 1) {
        base = mg_noise_calmed(base, level);
        thinning = mg_noise_calmed(thinning, level);
    }
    mg_noise fray = {base.seed, {[SUM_LEVEL] = FRAY}};
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    density_job job = {.base_power = world->settings[MG_SET_FOREST_POWER],
                       .thinning_power = world->settings[MG_SET_THINNING_POWER]};
    job.density = mg_plane_new(survey->work, rect, level);
    mg_arena_mark parts = mg_arena_here(survey->work.arena);
    job.base = mg_noise_plane(survey->work, &base, rect, level);
    job.thinning = mg_noise_plane(survey->work, &thinning, rect, level);
    job.bias = mg_noise_refine(survey->work, NULL, survey->woodland, rect, level);
    if (!job.density.values || !job.base.values || !job.thinning.values || !job.bias.values)
        return false;
    find_density(survey->work.simd, &job);
    mg_arena_rewind(survey->work.arena, parts);
    int32_t forest = mg_scaled(world, MG_NOISE_ONE, MG_SET_FOREST_THRESHOLD);
    int32_t thick = mg_scaled(world, MG_NOISE_ONE, MG_SET_THICK_FOREST_THRESHOLD);
    /* From afar a sample is the average of woods and clearings, and only unbroken wood should show as thick.
     */
    if (scene->canvas.shift > 2)
        thick = MG_MAX(thick, forest + MG_GREAT_WOOD);
    mg_band bands[] = {mg_band_above(forest, MG_FOREST),
                       mg_band_above(MG_MAX(thick, forest), MG_THICK_FOREST)};
    bool painted =
        mg_paint_field(survey->work, &scene->canvas, &fray, job.density, scene->view, bands, MG_COUNT(bands));
    mg_arena_rewind(survey->work.arena, mark);
    return painted;
}

const mg_layer mg_forest_layer = {paint, NULL};
