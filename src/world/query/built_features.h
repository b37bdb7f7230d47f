/* What people have made, as geometry. */
#pragma once

#include "map/features.h"
#include "world/terrain/survey.h"

/* Adds the ways that a picture of the window shows and, if it is close enough, the buildings and the ground
 * that is built over: streets, walls, fields and the tiles of landmarks. It may leave the window surveyed.
 * False if memory runs out. */
bool mg_add_built_features(mg_survey *survey, mg_window window, mg_features *features);
