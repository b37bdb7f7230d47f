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

/* Makes each lake a flooded valley: no sample is wetter than any between it and the river that it drains to,
 * and the way from deep water to that river is a river too. False if memory runs out. */
bool mg_confine_lakes(mg_survey *survey);
