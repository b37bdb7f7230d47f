/* The borders of provinces and realms on land, as lines. */
#pragma once

#include "map/features.h"
#include "world/terrain/survey.h"

/* Adds those that touch a rectangle of cells, in ground coordinates, traced on samples of a level. Without
 * `provinces` it adds only the borders of realms. The survey need only have begun. False if memory runs out.
 */
bool mg_trace_borders(const mg_survey *survey, mg_rect cells, int level, bool provinces,
                      mg_features *features);
