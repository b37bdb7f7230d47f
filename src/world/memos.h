/* What the world keeps in a memo, so that neighbouring requests share work. With no memo (NULL) nothing is
 * found and nothing is kept. Only what is small for the time that it saves is worth keeping. */
#pragma once

#include "world/terrain/survey.h"

bool mg_recall_origin(mg_survey *survey);
void mg_remember_origin(const mg_survey *survey);

/* Where a landmark or its door stands. The caller chooses a `name` for it. */
bool mg_recall_box(const mg_survey *survey, mg_rect name, mg_rect *box);
void mg_remember_box(const mg_survey *survey, mg_rect name, mg_rect box);

/* Ground of one agreed level. */
bool mg_recall_ground(const mg_survey *survey, mg_rect rect, mg_ground *ground);
void mg_remember_ground(const mg_survey *survey, const mg_ground *ground);

/* Cells and their lists, with the `bordered` and `detail` layers. */
bool mg_recall_cells(const mg_survey *survey, mg_window window, mg_map *map);
void mg_remember_cells(const mg_survey *survey, const mg_map *map);
