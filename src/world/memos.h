/* What the world keeps in a memo, so that neighbouring requests share work. With no memo (NULL) nothing is
 * found and nothing is kept. */
#pragma once

#include "world/survey.h"

bool mg_recall_origin(mg_survey *survey);
void mg_remember_origin(const mg_survey *survey);

/* The wider rectangle of the survey's level that this one shares with its neighbours. */
mg_rect mg_shared_survey_rect(mg_rect rect);

/* Whether that rectangle has been asked about before. Surveying it whole pays only if more requests follow.
 */
bool mg_is_popular(const mg_survey *survey, mg_rect shared);

bool mg_recall_survey(mg_survey *survey, mg_rect shared);
void mg_remember_survey(const mg_survey *survey, mg_rect shared);

/* A chunk's tiles and lists, which serve every format. */
bool mg_recall_chunk(const mg_survey *survey, mg_window window, mg_map *map);
void mg_remember_chunk(const mg_survey *survey, const mg_map *map);
