/* Finds the way for one road or trail over the survey. */
#pragma once

#include "world/features/curve.h"
#include "world/terrain/survey.h"

enum { MG_WAY_MAX_STEPS = 20 };

/* One end: a cell, and for a city how far its main street carries the way before it may bend. */
typedef struct {
    int64_t x, y;
    int32_t gate;
} mg_terminus;

typedef struct {
    mg_curve curves[MG_WAY_MAX_STEPS + 3];
    int32_t count;
    mg_terrain terrain;
} mg_way;

/* No cell of a way has distances to the two ends that add up to more than this. */
int32_t mg_way_slack(int32_t length, int32_t gates);

/* Whether a cell with that sum of distances can be on a way whose length is the root of `length2`. */
bool mg_way_may_touch(int32_t distances, int32_t length2, int32_t gates);

/* `terrain` is MG_ROAD or MG_TRAIL. False if the sea is in the way. */
bool mg_way_find(const mg_survey *survey, mg_terminus from, mg_terminus to, uint64_t random,
                 mg_terrain terrain, mg_way *way);
