/* Fills in a survey's planes from its ground. */
#pragma once

#include "world/terrain/survey.h"

/* The lake, woodland and warmth planes arrive holding their bare noise, and the others nothing. */
void mg_weigh_conditions(const mg_survey *survey);
