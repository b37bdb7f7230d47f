#include "world/features/ways/soundings.h"

#include "world/features/ways/batch.h"

mg_shores mg_shores_near(const mg_survey *survey, mg_rect cells, int32_t least_coast, int32_t freeboard)
{
    enum { HALF_SAMPLE = 1 << MG_SURVEY_LEVEL >> 1 };
    mg_rect samples = mg_rect_overlap(mg_rect_coarser(mg_rect_grow(cells, HALF_SAMPLE), MG_SURVEY_LEVEL),
                                      survey->lake.rect);
    mg_plane lake = mg_plane_part(survey->lake, samples);
    mg_plane coast = mg_plane_part(survey->coast, samples);
    return (mg_shores){survey->world->settings[MG_SET_SEA] &&
                       mg_plane_range(survey->work, &coast)
                               .low<least_coast, mg_plane_range(survey->work, &lake).high>
                                   survey->lake_level -
                           freeboard};
}

typedef struct {
    const mg_survey *survey;
    mg_position from, to;
    bool *plain;
} sighting;

MG_INLINE void sight_body(const sighting *job)
{
    enum { PACE = 16, BITS = 12 };
    const mg_survey *survey = job->survey;
    mg_point span = {(int32_t)(job->to.x - job->from.x), (int32_t)(job->to.y - job->from.y)};
    int32_t pace = (1 << BITS) / (MG_MAX(abs(span.x), abs(span.y)) / PACE + 1);
    mg_batch batch;
    mg_batch_begin(&batch, mg_fine_position(job->from.x, job->from.y));
    mg_rect start = mg_batch_rect(&batch, mg_rect_around(job->from.x, job->from.y, 0));
    batch.count = ((1 << BITS) - pace / 2 + pace - 1) / pace;
    int32_t lanes = mg_batch_lanes(&batch);
    for (int32_t i = 0; i < lanes; i++) {
        batch.x[i] = (int32_t)start.x + (span.x * (pace / 2 + i * pace) >> BITS);
        batch.y[i] = (int32_t)start.y + (span.y * (pace / 2 + i * pace) >> BITS);
    }
    int32_t coasts[MG_BATCH_ROOM];
    int32_t lakes[MG_BATCH_ROOM];
    mg_batch_read(&batch, &survey->coast, coasts);
    mg_batch_read(&batch, &survey->lake, lakes);
    int32_t shore = survey->lake_level - MG_LAKE_FREEBOARD;
    int32_t wet = 0;
    for (int32_t i = 0; i < lanes; i++)
        wet |= (i < batch.count) & ((coasts[i] <= MG_FIRM_COAST) | (lakes[i] > shore));
    *job->plain = !wet;
}
MG_KERNEL(sight, sighting)

bool mg_is_plain_between(const mg_survey *survey, mg_position from, mg_position to)
{
    bool plain;
    sight(survey->work.simd, &(sighting){survey, from, to, &plain});
    return plain;
}

typedef struct {
    const mg_survey *survey;
    const mg_way *line;
    mg_shores near;
    mg_soundings *found;
} inspection;

MG_INLINE void inspect_body(const inspection *job)
{
    enum { PIECES = 1 << MG_WAY_BITS };
    _Static_assert(MG_MAX_CURVES * PIECES <= MG_BATCH_SIZE, "a line's points are one batch");
    const mg_survey *survey = job->survey;
    const mg_way *line = job->line;
    mg_batch batch;
    mg_position zero = mg_batch_begin(&batch, line->curves->points[0]);
    int32_t steps[MG_BATCH_SIZE]; /* To each point from the last. */
    mg_position last = line->curves->points[0];
    for (int32_t i = 0; i < line->count; i++) {
        for (int step = 1; step <= PIECES; step++) {
            mg_position at = mg_curve_at(&line->curves[i], step, MG_WAY_BITS);
            steps[batch.count] = (int32_t)mg_steps_apart(last, at);
            batch.x[batch.count] = (int32_t)((at.x - zero.x) >> MG_FINE_BITS);
            batch.y[batch.count++] = (int32_t)((at.y - zero.y) >> MG_FINE_BITS);
            last = at;
        }
    }
    mg_batch_end(&batch, batch.count);
    int32_t coasts[MG_BATCH_ROOM];
    int32_t lakes[MG_BATCH_ROOM];
    mg_batch_read_shores(&batch, survey, job->near, coasts, lakes);
    mg_soundings found = {0};
    for (int32_t i = 0, run = 0; i < batch.count; i++) {
        bool on_lake = lakes[i] > survey->lake_level - MG_LAKE_FREEBOARD;
        run = on_lake ? run + steps[i] : 0;
        found.meets_sea |= coasts[i] <= 0;
        found.longest_on_lake = MG_MAX(found.longest_on_lake, run);
        found.doubtful += (on_lake | (coasts[i] <= MG_FIRM_COAST)) * steps[i];
    }
    *job->found = found;
}
MG_KERNEL(inspect, inspection)

mg_soundings mg_sound_line(const mg_survey *survey, const mg_way *line)
{
    mg_soundings found = {0};
    mg_shores near = mg_shores_near(survey, line->bounds, MG_FIRM_COAST + 1, MG_LAKE_FREEBOARD);
    if (!mg_is_inland(near))
        inspect(survey->work.simd, &(inspection){survey, line, near, &found});
    return found;
}
