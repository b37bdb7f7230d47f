/* Makes a survey: finds the origin, descends the ground, and weighs it into the planes. */
#pragma once

#include "world/terrain/survey.h"

/* Sets the world, the means of work and the origin, which is all that is needed to convert coordinates. */
MG_MUST_USE mg_status mg_survey_begin(mg_survey *survey, const mg_world *world, const mg_memo *memo,
                                      mg_arena *arena, mg_error *error);

/* A copy that covers nothing yet. */
static inline mg_survey mg_survey_anew(const mg_survey *survey)
{
    mg_survey copy = *survey;
    copy.lake = (mg_plane){0};
    copy.streams = (mg_drainage){0};
    return copy;
}

/* A copy that keeps what it covers only if that was surveyed for cells. */
static inline mg_survey mg_survey_for_cells(const mg_survey *survey)
{
    return survey->streams.level == MG_SURVEY_LEVEL ? *survey : mg_survey_anew(survey);
}

/* The level of the drainage from which the rivers of a picture at `shift` are drawn. */
static inline int mg_stream_level(int shift)
{
    return MG_CLAMP(shift + 2, MG_SURVEY_LEVEL, MG_CONTINENT_LEVEL);
}

/* The ground alone, of a rectangle of samples. Needs only a survey that has begun. */
mg_ground mg_survey_ground(const mg_survey *survey, mg_rect rect, int level);

/* The same, descended from `coarser` unless the survey knows finer ground than that. */
mg_ground mg_survey_refine(const mg_survey *survey, const mg_ground *coarser, mg_rect rect, int level);

/* Surveys a rectangle of samples, for a picture at `shift`. False if memory runs out. */
bool mg_survey_cover(mg_survey *survey, mg_rect rect, int shift);

/* The same at any levels, for the samples and for the streams. */
bool mg_survey_land(mg_survey *survey, mg_rect rect, int level, int stream_level);

/* Whether it has a rectangle of samples at MG_SURVEY_LEVEL. */
bool mg_survey_covers(const mg_survey *survey, mg_rect rect);

/* Surveys those, unless it has them already. */
bool mg_survey_widen(mg_survey *survey, mg_rect rect);
