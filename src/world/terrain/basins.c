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
    int32_t dry;
} confine_job;

MG_INLINE void confine_row(const confine_job *job, int64_t y)
{
    mg_rect rect = job->confined.rect;
    const int16_t *values = mg_plane_at(&job->survey->lake, rect.x, y);
    const mg_drain *nodes = mg_drainage_at(&job->survey->ground.drainage, rect.x, y);
    int16_t *out = mg_plane_at(&job->confined, rect.x, y);
    int32_t dry = job->dry;
    for (int32_t left = 0; left < rect.width; left += MG_LANES) {
        uint32_t wet = 0;
        for (int i = 0; i < MG_LANES; i++) {
            out[left + i] = values[left + i];
            wet |= (uint32_t)((values[left + i] > dry) & (left + i < rect.width)) << i;
        }
        for (; wet; wet &= wet - 1) {
            int32_t x = left + mg_lowest_bit(wet);
            out[x] = (int16_t)lowest_sill(job->survey, values + x, nodes + x, dry);
        }
    }
}

MG_INLINE void confine_body(const confine_job *job)
{
    mg_rect rect = job->confined.rect;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++)
        confine_row(job, y);
    int32_t deep = job->survey->lake_level + OUTLET_DEPTH;
    int32_t river_rank = job->survey->river_rank;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const int16_t *values = mg_plane_at(&job->confined, rect.x, y);
        mg_drain *nodes = mg_drainage_at(&job->survey->ground.drainage, rect.x, y);
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < rect.width; x++)
            nodes[x] +=
                mg_drain_of(0, MG_MAX((values[x] > deep) * river_rank - mg_drain_rank(nodes[x]), 0), 0);
    }
}
MG_KERNEL(confine, confine_job)

/* The heights of a node's four neighbours. Nodes compare by height. */
MG_INLINE mg_range range_round(const mg_drain *at, ptrdiff_t stride)
{
    mg_drain low = MG_MIN(MG_MIN(at[-1], at[1]), MG_MIN(at[-stride], at[stride]));
    mg_drain high = MG_MAX(MG_MAX(at[-1], at[1]), MG_MAX(at[-stride], at[stride]));
    return (mg_range){mg_drain_height(low), mg_drain_height(high)};
}

/* A level lake on a steep slope would need a crater, so it keeps off them. Basins below the sea's level are
 * full whatever their shape. */
MG_INLINE void drain_slopes_body(const mg_survey *survey)
{
    enum { GENTLE_STEP = 24 * MG_METRE, HEIGHT_BITS_A_UNIT = 1, MOST_LOST = MG_NOISE_ONE };
    mg_rect rect = survey->lake.rect;
    ptrdiff_t stride = survey->ground.drainage.stride;
    int32_t floor = survey->lake_floor - (survey->lake_level - survey->lake_floor);
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const mg_drain *nodes = mg_drainage_at(&survey->ground.drainage, rect.x, y);
        int16_t *values = mg_plane_at(&survey->lake, rect.x, y);
        MG_VECTOR_LOOP
        for (ptrdiff_t x = 0; x < mg_whole_half_lanes(rect.width); x++) {
            int32_t height = mg_drain_height(nodes[x]);
            mg_range round = range_round(nodes + x, stride);
            int32_t step = MG_MIN(MG_MAX(round.high - height, height - round.low), height);
            int32_t lost = MG_CLAMP((step - GENTLE_STEP) >> HEIGHT_BITS_A_UNIT, 0, MOST_LOST);
            values[x] = (int16_t)MG_MAX(values[x] - lost, MG_MIN(values[x], floor));
        }
    }
}
MG_KERNEL(drain_slopes, mg_survey)

bool mg_confine_lakes(mg_survey *survey)
{
    if (mg_lake_margin(survey->world) > MG_LAKE_STEPS) {
        survey->lake = mg_plane_part(survey->lake, mg_rect_grow(survey->lake.rect, -1));
        drain_slopes(survey->work.simd, survey);
    }
    if (survey->world->settings[MG_SET_RIVER_SCALE] == 0)
        return true;
    mg_plane confined =
        mg_plane_new(survey->work, mg_rect_grow(survey->lake.rect, -MG_LAKE_STEPS), MG_SURVEY_LEVEL);
    if (confined.values)
        confine(survey->work.simd, &(confine_job){survey, confined, survey->lake_floor});
    survey->lake = confined;
    return confined.values;
}
