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

/* A lake is level, so one that lay across a long slope would need a crater, and one without end could have no
 * level of its own. Dry land therefore follows the contours at every so many metres, and each lake lies
 * within one terrace. Only worlds that are too flat and dry for either fault do without. */
enum { MG_TERRACE_METRES = 64 };

/* The foot, in metres, of the terrace that holds a drain's height. Without terraces it is the sea's level. */
int32_t mg_terrace_foot(const mg_survey *survey, int32_t height);

/* Makes each lake a flooded valley: no sample is wetter than any between it and the river that it drains to,
 * and the way from deep water to that river is a river too. False if memory runs out. */
bool mg_confine_lakes(mg_survey *survey);
