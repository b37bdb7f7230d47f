/* Ties lakes to rivers. */
#pragma once

#include "world/terrain/survey.h"

/* Samples that a lake can reach up the valleys beside its river. */
enum { MG_LAKE_STEPS = 4 };

/* Samples at the survey's edge that mg_confine_lakes leaves out of the lake plane. */
static inline int32_t mg_lake_margin(const mg_world *world)
{
    return MG_LAKE_STEPS + (world->generation >= MG_GENERATION_2);
}

/* Where the settings are so wet that lakes would run together without end, dry land follows the contours at
 * every so many metres. Each lake then lies within one terrace, however wide it is. */
enum { MG_TERRACE_METRES = 64 };

static inline bool mg_has_terraces(const mg_survey *survey)
{
    return survey->world->generation >= MG_GENERATION_2 && survey->lake_level < -30000;
}

/* The foot, in metres, of the terrace that holds a drain's height. Without terraces it is the sea's level. */
static inline int32_t mg_terrace_foot(const mg_survey *survey, int32_t height)
{
    return mg_has_terraces(survey) * (MG_MAX(height, 0) / MG_METRE / MG_TERRACE_METRES) * MG_TERRACE_METRES;
}

/* Makes each lake a flooded valley: no sample is wetter than any between it and the river that it drains to,
 * and the way from deep water to that river is a river too. False if memory runs out. */
bool mg_confine_lakes(mg_survey *survey);
