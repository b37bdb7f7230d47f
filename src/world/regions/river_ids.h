/* Which river a stream belongs to. A river is known by the point, in ground coordinates, where it ends. */
#pragma once

#include "world/regions/descent.h"

typedef struct {
    const mg_survey *survey;
    mg_descent descent;
    mg_position *known[MG_CONTINENT_LEVEL + 1]; /* Over the descent's levels; zero until it is asked. */
    bool failed;                                /* Memory ran out. */
} mg_river_ids;

/* For the samples in a rectangle. False if memory runs out. */
bool mg_river_ids_open(mg_river_ids *ids, const mg_survey *survey, mg_rect rect, int level);

mg_position mg_river_id(mg_river_ids *ids, int level, mg_position sample);
