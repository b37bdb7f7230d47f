#include "world/raster/measures.h"

#include "world/raster/elevation.h"

/* (value * gain >> 16) + offset, held within a range. */
typedef struct {
    int32_t gain;
    int16_t offset, least, most;
} scale;

enum { GAIN_BITS = 16, MOST_MOISTURE = 100, MOST_SLOPE = 1000, SLOPE_RUN = 10, SLOPE_BITS = 4 };

/* Moisture comes from aridity, so that the desert's edge is here and the average at 50. */
enum { DESERT_PERCENT = 25 };

/* From a plane to its measure. Elevation's is in metres already. */
static const scale scales[MG_MEASURE_COUNT] = {
    [MG_ELEVATION] = {1 << GAIN_BITS, 0, INT16_MIN, INT16_MAX},
    [MG_TEMPERATURE] = {(1 << GAIN_BITS) / MG_DEGREE, 0, INT16_MIN, INT16_MAX},
    [MG_MOISTURE] = {(1 << GAIN_BITS) * DESERT_PERCENT / MG_DESERT_MOISTURE - 1, DESERT_PERCENT, 0,
                     MOST_MOISTURE},
    [MG_SLOPE] = {1 << (GAIN_BITS - SLOPE_BITS), 0, 0, MOST_SLOPE},
};

MG_INLINE int16_t scaled(int16_t value, scale by)
{
    int16_t result = (int16_t)((value * by.gain >> GAIN_BITS) + by.offset);
    return MG_CLAMP(result, by.least, by.most);
}

static mg_range scaled_range(mg_range range, mg_measure measure)
{
    int16_t a = scaled((int16_t)MG_MAX(range.low, INT16_MIN), scales[measure]);
    int16_t b = scaled((int16_t)MG_MIN(range.high, INT16_MAX), scales[measure]);
    return (mg_range){MG_MIN(a, b), MG_MAX(a, b)};
}

/* The least sample that is worth `value` or more, if the gain is taken without its sign. */
static int64_t least_sample(scale by, int64_t value)
{
    return -mg_floor_div((by.offset - value) * (1 << GAIN_BITS), abs(by.gain));
}

mg_range mg_measure_samples(mg_measure measure, mg_range values)
{
    scale by = scales[measure];
    int64_t low = values.low <= by.least ? INT32_MIN : least_sample(by, values.low);
    int64_t high = values.high >= by.most ? INT32_MAX : least_sample(by, (int64_t)values.high + 1) - 1;
    return (mg_range){(int32_t)MG_CLAMP(by.gain > 0 ? low : -high, INT16_MIN, INT16_MAX),
                      (int32_t)MG_CLAMP(by.gain > 0 ? high : -low, INT16_MIN, INT16_MAX)};
}

/* Refines a measure to the view. Its bounds are taken a step before the last, from a quarter of the samples.
 */
static mg_plane finish(mg_scene *scene, mg_measure measure, const mg_noise *noise, mg_plane coarse)
{
    mg_work work = scene->survey.work;
    int shift = scene->canvas.shift;
    if (coarse.values && coarse.level > shift)
        coarse = mg_noise_refine(work, noise, coarse, mg_noise_support(scene->view, 1), shift + 1);
    if (coarse.values)
        scene->measure_bounds[measure] =
            scaled_range(mg_noise_bounds(work, noise, &coarse, scene->view, shift), measure);
    return mg_noise_refine(work, noise, coarse, scene->view, shift);
}

static mg_plane find_elevation(mg_scene *scene)
{
    return finish(scene, MG_ELEVATION, NULL, mg_find_elevation(scene));
}

static mg_plane find_temperature(mg_scene *scene)
{
    const mg_survey *survey = &scene->survey;
    if (!mg_scene_relief(scene))
        return (mg_plane){0};
    mg_noise borders = mg_field(survey->world, MG_STREAM_BORDERS);
    mg_plane warmth =
        mg_noise_refine(survey->work, &borders, survey->warmth, scene->height.rect, scene->height.level);
    mg_plane aloft = mg_plane_zeroed(survey->work, warmth.rect, warmth.level);
    if (!warmth.values || !aloft.values)
        return (mg_plane){0};
    for (int64_t y = aloft.rect.y; y <= mg_rect_bottom(aloft.rect); y++) {
        const int16_t *at_sea = mg_plane_at(&warmth, aloft.rect.x, y);
        const int16_t *height = mg_plane_at(&scene->height, aloft.rect.x, y);
        int16_t *values = mg_plane_at(&aloft, aloft.rect.x, y);
        for (int32_t x = 0; x < aloft.rect.width; x++)
            values[x] = (int16_t)(at_sea[x] + (MG_MAX(height[x], 0) * -MG_LAPSE >> 8));
    }
    return finish(scene, MG_TEMPERATURE, &borders, aloft);
}

static mg_range temperature_bounds(const mg_scene *scene)
{
    const mg_survey *survey = &scene->survey;
    mg_noise borders = mg_field(survey->world, MG_STREAM_BORDERS);
    mg_range at_sea =
        mg_noise_bounds(survey->work, &borders, &survey->warmth, scene->view, scene->canvas.shift);
    int32_t chill =
        MG_CLAMP(scene->height_bound, 0, MG_HIGHEST_METRES) * MG_HEIGHT_METRE * MG_LAPSE / 256 + 1;
    return scaled_range((mg_range){at_sea.low - chill, at_sea.high}, MG_TEMPERATURE);
}

/* The survey's aridity, but for the cold, which keeps deserts away and makes nothing wetter. */
static int16_t aridity_of(const mg_world *world, int32_t moisture)
{
    int32_t aridity = MG_DESERT_MOISTURE - world->settings[MG_SET_CLIMATE] * (moisture + mg_rain(world));
    return (int16_t)MG_CLAMP(aridity, -MG_NOISE_ONE, MG_NOISE_ONE);
}

static mg_noise moisture_borders(const mg_world *world)
{
    return world->settings[MG_SET_CLIMATE] ? mg_moisture_borders(world) : (mg_noise){0};
}

static mg_plane find_moisture(mg_scene *scene)
{
    const mg_survey *survey = &scene->survey;
    const mg_plane *moisture = &survey->ground.moisture;
    mg_rect rect = mg_noise_support(scene->view, moisture->level - scene->canvas.shift);
    mg_plane aridity = mg_plane_zeroed(survey->work, rect, moisture->level);
    for (int64_t y = rect.y; aridity.values && y <= mg_rect_bottom(rect); y++)
        for (int64_t x = rect.x; x <= mg_rect_right(rect); x++)
            *mg_plane_at(&aridity, x, y) = aridity_of(survey->world, *mg_plane_at(moisture, x, y));
    mg_noise borders = moisture_borders(survey->world);
    return finish(scene, MG_MOISTURE, &borders, aridity);
}

static mg_range moisture_bounds(const mg_scene *scene)
{
    const mg_survey *survey = &scene->survey;
    const mg_plane *moisture = &survey->ground.moisture;
    int shift = scene->canvas.shift;
    mg_noise borders = moisture_borders(survey->world);
    int32_t swing = mg_noise_swing(&borders, moisture->level, shift);
    mg_range range = mg_noise_bounds(survey->work, NULL, moisture, scene->view, shift);
    return scaled_range((mg_range){aridity_of(survey->world, range.high) - swing,
                                   aridity_of(survey->world, range.low) + swing},
                        MG_MOISTURE);
}

enum { SLOPE_GAIN_BITS = 20 };

typedef struct {
    const mg_drainage *drainage;
    mg_plane slope;
    uint32_t gain;
} slope_job;

MG_INLINE void take_slopes_body(const slope_job *job)
{
    mg_rect rect = job->slope.rect;
    ptrdiff_t stride = job->drainage->stride;
    uint32_t gain = job->gain;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const mg_drain *at = mg_drainage_at(job->drainage, rect.x, y);
        int16_t *values = mg_plane_at(&job->slope, rect.x, y);
        MG_VECTOR_LOOP
        for (ptrdiff_t x = 0; x < mg_whole_lanes(rect.width); x++) {
            int32_t across = abs(mg_drain_height(at[x + 1]) - mg_drain_height(at[x - 1]));
            int32_t down = abs(mg_drain_height(at[x + stride]) - mg_drain_height(at[x - stride]));
            int32_t rise =
                MG_MAX(across, down) + (MG_MIN(across, down) * 3 >> 3); /* Near their hypotenuse. */
            int32_t slope = (int32_t)((uint64_t)(uint32_t)rise * gain >> SLOPE_GAIN_BITS);
            values[x] = (int16_t)MG_MIN(slope, MOST_SLOPE << SLOPE_BITS);
        }
    }
}
MG_KERNEL(take_slopes, slope_job)

/* Samples far apart miss the small ridges. So the rise across two of them is scaled to what it would be at
 * the relief's own level, by the ratio of the ridges that the two levels add. */
static mg_plane find_slope(mg_scene *scene)
{
    const mg_survey *survey = &scene->survey;
    if (!mg_scene_relief(scene))
        return (mg_plane){0};
    const mg_drainage *drainage = &scene->relief.drainage;
    int64_t ratio = (int64_t)mg_mountain_rise(survey->world, MG_RELIEF_LEVEL) *
                    ((1 << SLOPE_GAIN_BITS) / MG_METRE) / mg_mountain_rise(survey->world, drainage->level);
    slope_job job = {drainage, mg_plane_new(survey->work, scene->height.rect, drainage->level),
                     (uint32_t)((ratio * SLOPE_RUN << SLOPE_BITS) / (2 << MG_RELIEF_LEVEL))};
    if (job.slope.values)
        take_slopes(survey->work.simd, &job);
    return finish(scene, MG_SLOPE, NULL, job.slope);
}

mg_plane mg_scene_measure(mg_scene *scene, mg_measure measure)
{
    static mg_plane (*const finders[MG_MEASURE_COUNT])(mg_scene *) = {
        [MG_ELEVATION] = find_elevation,
        [MG_TEMPERATURE] = find_temperature,
        [MG_MOISTURE] = find_moisture,
        [MG_SLOPE] = find_slope,
    };
    if (!scene->measures[measure].values)
        scene->measures[measure] = finders[measure](scene);
    return scene->measures[measure];
}

mg_range mg_measure_bounds(const mg_scene *scene, mg_measure measure)
{
    if (scene->measures[measure].values)
        return scene->measure_bounds[measure];
    switch (measure) {
    case MG_ELEVATION:
        return (mg_range){-MG_HIGHEST_METRES, MG_CLAMP(scene->height_bound, 0, MG_HIGHEST_METRES)};
    case MG_TEMPERATURE:
        return temperature_bounds(scene);
    case MG_MOISTURE:
        return moisture_bounds(scene);
    default:
        return (mg_range){0, MOST_SLOPE};
    }
}

/* The window's part of a measure's plane, as numbers of `size` bytes. NULL if memory runs out. */
MG_INLINE void *crop(const mg_scene *scene, mg_measure measure, mg_plane plane, size_t size)
{
    mg_rect window = scene->window;
    void *layer = plane.values
                      ? mg_arena_take(scene->survey.work.arena, (size_t)window.width * window.height, size)
                      : NULL;
    for (int32_t y = 0; layer && y < window.height; y++) {
        const int16_t *samples = mg_plane_at(&plane, window.x, window.y + y);
        ptrdiff_t first = (ptrdiff_t)y * window.width;
        MG_VECTOR_LOOP
        for (ptrdiff_t x = 0; x < window.width; x++) {
            if (size == sizeof(int16_t))
                ((int16_t *)layer)[first + x] = scaled(samples[x], scales[measure]);
            else
                ((uint8_t *)layer)[first + x] = (uint8_t)scaled(samples[x], scales[measure]);
        }
    }
    return layer;
}

/* What is built over the sea, such as a bridge or a pier, stands at its surface. */
static void raise_decks(const mg_scene *scene)
{
    const mg_content *content = scene->survey.world->content;
    const mg_map *map = scene->map;
    mg_terrain_set natural = {0};
    for (size_t i = 0; i < content->terrain_rule_count; i++)
        mg_terrain_set_add(&natural, content->terrain_rules[i].terrain);
    for (int32_t y = 0; y < map->height; y++) {
        const uint8_t *restrict tiles = map->tiles + y * map->width;
        int16_t *restrict metres = map->elevation + y * map->width;
        int16_t lowest = 0;
        for (int32_t x = 0, width = map->width; x < width; x++) {
            int16_t depth = (int16_t)(metres[x] & -(tiles[x] != MG_SEA));
            lowest = MG_MIN(lowest, depth);
        }
        for (int32_t x = 0; lowest < 0 && x < map->width; x++)
            if (metres[x] < 0 && tiles[x] != MG_SEA && !mg_terrain_set_has(&natural, tiles[x]))
                metres[x] = 0;
    }
}

static bool add_elevation(mg_scene *scene)
{
    bool exact = scene->wants & MG_WANT_ELEVATION;
    mg_map *map = scene->map;
    map->elevation = crop(scene, MG_ELEVATION,
                          exact ? mg_scene_measure(scene, MG_ELEVATION) : mg_find_rough_elevation(scene),
                          sizeof *map->elevation);
    if (map->elevation && exact)
        raise_decks(scene);
    return map->elevation;
}

bool mg_add_measures(mg_scene *scene)
{
    mg_map *map = scene->map;
    return (!(scene->wants & (MG_WANT_ELEVATION | MG_WANT_ROUGH_ELEVATION)) || add_elevation(scene)) &&
           (!(scene->wants & MG_WANT_TEMPERATURE) ||
            (map->temperature = crop(scene, MG_TEMPERATURE, mg_scene_measure(scene, MG_TEMPERATURE),
                                     sizeof *map->temperature))) &&
           (!(scene->wants & MG_WANT_MOISTURE) ||
            (map->moisture =
                 crop(scene, MG_MOISTURE, mg_scene_measure(scene, MG_MOISTURE), sizeof *map->moisture)));
}
