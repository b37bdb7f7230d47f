/* Ties lakes to rivers. */
#pragma once

#include "world/terrain/survey.h"

/* Samples that a lake can reach up the valleys beside its river. */
enum { MG_LAKE_STEPS = 4 };

/* Makes each lake a flooded valley: no sample is wetter than any between it and the river that it drains to,
 * and the way from deep water to that river is a river too. Samples within MG_LAKE_STEPS of the survey's edge
 * are left wrong. False if memory runs out. */
bool mg_confine_lakes(mg_survey *survey);
