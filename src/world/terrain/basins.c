#include "world/terrain/basins.h"

/* Deep enough that a stream from there starts under water. */
enum { OUTLET_DEPTH = 50 };

/* The least lake value on the way to a river, or `dry` if that is less or no river is near. */
MG_INLINE int32_t lowest_sill(const mg_survey *survey, const int16_t *value, const mg_drain *node,
                              int32_t dry)
{
    int32_t least = *value;
    for (int step = 0; step < MG_LAKE_STEPS; step++) {
        int32_t going = mg_drain_rank(*node) < survey->river_rank;
        value += going * (mg_drain_dy(*node) * survey->lake.stride + mg_drain_dx(*node));
        node += going * (mg_drain_dy(*node) * survey->ground.drainage.stride + mg_drain_dx(*node));
        least = MG_MIN(least, *value);
    }
    return mg_drain_rank(*node) < survey->river_rank ? dry : MG_MAX(least, dry);
}

typedef struct {
    const mg_survey *survey;
    mg_plane confined;
    bool *deep_rows;
} confine_job;

/* Returns whether deep water lies off the rivers in the row. */
MG_INLINE bool confine_row(const confine_job *job, int64_t y)
{
    const mg_survey *survey = job->survey;
    mg_rect rect = job->confined.rect;
    const int16_t *values = mg_plane_at(&survey->lake, rect.x, y);
    const mg_drain *nodes = mg_drainage_at(&survey->ground.drainage, rect.x, y);
    int16_t *out = mg_plane_at(&job->confined, rect.x, y);
    int32_t dry = survey->lake_floor;
    int32_t river_rank = survey->river_rank;
    int32_t deepest = INT16_MIN;
    memcpy(out, values, rect.width * sizeof *out);
    for (int32_t left = 0; left < rect.width; left += MG_LANES) {
        uint32_t wet = 0;
        for (int i = 0; i < MG_LANES; i++)
            wet |= (uint32_t)((values[left + i] > dry) & (mg_drain_rank(nodes[left + i]) < river_rank) &
                              (left + i < rect.width))
                   << i;
        for (; wet; wet &= wet - 1) {
            int32_t x = left + mg_lowest_bit(wet);
            out[x] = (int16_t)lowest_sill(survey, values + x, nodes + x, dry);
            deepest = MG_MAX(deepest, out[x]);
        }
    }
    return deepest > survey->lake_level + OUTLET_DEPTH;
}

MG_INLINE void confine_body(const confine_job *job)
{
    mg_rect rect = job->confined.rect;
    for (int32_t y = 0; y < rect.height; y++)
        job->deep_rows[y] = confine_row(job, rect.y + y);
    int32_t deep = job->survey->lake_level + OUTLET_DEPTH;
    int32_t river_rank = job->survey->river_rank;
    for (int32_t y = 0; y < rect.height; y++) {
        if (!job->deep_rows[y])
            continue;
        const int16_t *values = mg_plane_at(&job->confined, rect.x, rect.y + y);
        mg_drain *nodes = mg_drainage_at(&job->survey->ground.drainage, rect.x, rect.y + y);
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < rect.width; x++)
            nodes[x] +=
                mg_drain_of(0, MG_MAX((values[x] > deep) * river_rank - mg_drain_rank(nodes[x]), 0), 0);
    }
}
MG_KERNEL(confine, confine_job)

static bool has_terraces(const mg_survey *survey)
{
    /* Lake levels below which lakes begin to run together, the sooner where their noise is broadest. */
    enum { WET_LEVEL = 4800, BROAD_WET_LEVEL = 7400, BROAD_FREQUENCY = 1 };
    const int32_t *settings = survey->world->settings;
    bool wet = survey->lake_level <
               (settings[MG_SET_LAKE_FREQUENCY] <= BROAD_FREQUENCY ? BROAD_WET_LEVEL : WET_LEVEL);
    bool steep =
        settings[MG_SET_MOUNTAINS] || settings[MG_SET_ISLANDS] || settings[MG_SET_ROUGHNESS] > MG_DECIMAL_ONE;
    return survey->world->generation >= MG_GENERATION_2 && (wet || steep);
}

MG_INLINE int32_t terrace_of(int32_t height)
{
    return (int32_t)((uint32_t)MG_MAX(height, 0) / (MG_TERRACE_METRES * MG_METRE));
}

int32_t mg_terrace_foot(const mg_survey *survey, int32_t height)
{
    return has_terraces(survey) ? terrace_of(height) * MG_TERRACE_METRES : 0;
}

typedef struct {
    const mg_survey *survey;
    int32_t wall, deepest; /* The most that the lake plane can be on the edge of a terrace, and elsewhere. */
} slope_job;

/* Keeps lakes off steep slopes, and off every sample with a lower terrace among its eight neighbours. Basins
 * below the sea's level are full whatever their shape. */
MG_INLINE void drain_slopes_body(const slope_job *job)
{
    enum { GENTLE_STEP = 24 * MG_METRE, HEIGHT_BITS_A_UNIT = 1, MOST_LOST = MG_NOISE_ONE };
    const mg_survey *survey = job->survey;
    mg_rect rect = survey->lake.rect;
    ptrdiff_t stride = survey->ground.drainage.stride;
    int32_t floor = survey->lake_floor - (survey->lake_level - survey->lake_floor);
    int32_t wall = job->wall;
    int32_t deepest = job->deepest;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const mg_drain *nodes = mg_drainage_at(&survey->ground.drainage, rect.x, y);
        int16_t *values = mg_plane_at(&survey->lake, rect.x, y);
        MG_VECTOR_LOOP
        for (ptrdiff_t x = 0; x < mg_whole_half_lanes(rect.width); x++) {
            const mg_drain *at = nodes + x;
            mg_drain high = MG_MAX(MG_MAX(at[-1], at[1]), MG_MAX(at[-stride], at[stride]));
            mg_drain low = MG_MIN(MG_MIN(at[-1], at[1]), MG_MIN(at[-stride], at[stride]));
            mg_drain corner =
                MG_MIN(MG_MIN(at[-stride - 1], at[-stride + 1]), MG_MIN(at[stride - 1], at[stride + 1]));
            int32_t height = mg_drain_height(*at);
            int32_t step = MG_MAX(mg_drain_height(high) - height, height - mg_drain_height(low));
            int32_t lost = MG_CLAMP((MG_MIN(step, height) - GENTLE_STEP) >> HEIGHT_BITS_A_UNIT, 0, MOST_LOST);
            int32_t value = MG_MAX(values[x] - lost, MG_MIN(values[x], floor));
            int32_t most =
                terrace_of(mg_drain_height(MG_MIN(low, corner))) < terrace_of(height) ? wall : deepest;
            values[x] = (int16_t)MG_MIN(value, most);
        }
    }
}
MG_KERNEL(drain_slopes, slope_job)

/* Along the middle of a wall of samples, they have three quarters of the spline's weight. With water no
 * deeper than this on both sides, the finer noise cannot breach it. */
static slope_job plan_slopes(const mg_survey *survey)
{
    int32_t swing = mg_noise_swing(&survey->lake_noise, MG_SURVEY_LEVEL, 0);
    if (!has_terraces(survey))
        return (slope_job){survey, INT16_MAX, INT16_MAX};
    return (slope_job){survey, MG_MAX(survey->lake_level - swing * 3 / 2, INT16_MIN + swing),
                       survey->lake_level + swing / 2};
}

bool mg_confine_lakes(mg_survey *survey)
{
    if (survey->world->generation >= MG_GENERATION_2) {
        survey->lake = mg_plane_part(survey->lake, mg_rect_grow(survey->lake.rect, -1));
        slope_job job = plan_slopes(survey);
        drain_slopes(survey->work.simd, &job);
    }
    if (survey->world->settings[MG_SET_RIVER_SCALE] == 0)
        return true;
    mg_plane confined =
        mg_plane_new(survey->work, mg_rect_grow(survey->lake.rect, -MG_LAKE_STEPS), MG_SURVEY_LEVEL);
    bool *deep_rows = MG_TAKE(survey->work.arena, bool, confined.rect.height);
    if (!confined.values || !deep_rows)
        return false;
    confine(survey->work.simd, &(confine_job){survey, confined, deep_rows});
    survey->lake = confined;
    return true;
}
