/* Finds the way for one road or trail over the survey. */
#pragma once

#include "world/features/ways/way.h"

/* No cell of a way has distances to the two ends that add up to more than this. */
int32_t mg_way_slack(int32_t length, int32_t gates);

/* Whether a cell with that sum of distances can be on a way whose length is the root of `length2`. */
bool mg_way_may_touch(int32_t distances, int32_t length2, int32_t gates);

/* `terrain` is MG_ROAD or MG_TRAIL. False if the sea is in the way. */
bool mg_way_find(const mg_survey *survey, mg_way_end from, mg_way_end to, uint64_t random, mg_terrain terrain,
                 mg_way *way);
