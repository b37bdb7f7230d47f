#include "world/raster/shade.h"

typedef struct {
    const mg_drainage *drainage;
    mg_plane light;
    int32_t gentle, steep; /* The slopes that look half lit on a plain, and fully lit in mountains. */
} light_job;

enum { LIGHT_BITS = 6 };

MG_INLINE int32_t response(int32_t slope, int32_t limit, int32_t gain)
{
    return MG_CLAMP(slope, -limit, limit) * gain >> 10;
}

/* Slopes are squeezed so that the swells of a plain show on the same picture as cliffs. */
MG_INLINE void find_light_body(const light_job *job)
{
    mg_rect rect = job->light.rect;
    ptrdiff_t stride = job->drainage->stride;
    int32_t gentle = job->gentle;
    int32_t steep = job->steep;
    int32_t middling = (int32_t)mg_isqrt((uint64_t)gentle * (uint64_t)steep) | 1;
    int32_t gentle_gain = (9 << (10 + LIGHT_BITS)) / gentle;
    int32_t middling_gain = (30 << (10 + LIGHT_BITS)) / middling;
    int32_t steep_gain = (87 << (10 + LIGHT_BITS)) / steep;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const mg_drain *nodes = mg_drainage_at(job->drainage, rect.x, y);
        int16_t *light = mg_plane_at(&job->light, rect.x, y);
        MG_VECTOR_LOOP
        for (ptrdiff_t x = 0; x < mg_whole_lanes(rect.width); x++) {
            const mg_drain *at = nodes + x;
            int32_t slope = mg_drain_height(at[1]) + mg_drain_height(at[stride]) +
                            mg_drain_height(at[stride + 1]) - mg_drain_height(at[-1]) -
                            mg_drain_height(at[-stride]) - mg_drain_height(at[-stride - 1]);
            light[x] =
                (int16_t)(response(slope, gentle, gentle_gain) + response(slope, middling, middling_gain) +
                          response(slope, steep, steep_gain));
        }
    }
}
MG_KERNEL(find_light, light_job)

/* Only heights cast shade, so the last step leaves out the ground's other planes. */
static mg_drainage heights_at(const mg_scene *scene, mg_rect rect, int level)
{
    const mg_survey *survey = &scene->survey;
    if (scene->relief.drainage.level == level)
        return scene->relief.drainage;
    mg_ground coarse =
        mg_ground_refine(survey->work, survey->world, &scene->relief, mg_drainage_support(rect), level + 1);
    return mg_ground_erode(survey->work, survey->world, &coarse, rect);
}

bool mg_add_shade(mg_scene *scene)
{
    enum { FINEST_LEVEL = 1 };
    /* Metres across two samples, by level. */
    static const int16_t gentle_slopes[] = {0, 2, 3, 5, 8, 13, 20, 30, 42, 58, 78, 105, 140, 190, 260};
    static const int16_t steep_slopes[] = {0,    130,  210,  330,  500,  720,  1050, 1500,
                                           2000, 2400, 2600, 2600, 2500, 2300, 2100};
    const mg_survey *survey = &scene->survey;
    mg_map *map = scene->map;
    map->shade = MG_TAKE(survey->work.arena, uint8_t, map->width * map->height);
    if (!map->shade || !mg_scene_relief(scene))
        return false;
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    int level = MG_MAX(map->shift, FINEST_LEVEL);
    mg_rect rect = mg_noise_support(scene->window, level - map->shift);
    mg_drainage drainage = heights_at(scene, mg_rect_grow(rect, 1), level);
    light_job job = {&drainage, mg_plane_new(survey->work, rect, level), MG_METRE * gentle_slopes[level],
                     MG_METRE * steep_slopes[level]};
    if (!drainage.nodes || !job.light.values)
        return false;
    find_light(survey->work.simd, &job);
    mg_plane light = mg_noise_refine(survey->work, NULL, job.light, scene->window, map->shift);
    if (!light.values)
        return false;
    for (int32_t y = 0; y < map->height; y++) {
        const int16_t *restrict values = light.values + y * light.stride;
        uint8_t *restrict shade = map->shade + y * map->width;
        for (int32_t x = 0, width = map->width; x < width; x++)
            shade[x] = (uint8_t)(128 + (values[x] >> LIGHT_BITS));
    }
    mg_arena_rewind(survey->work.arena, mark);
    return true;
}
