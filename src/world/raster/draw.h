/* The one way in which any window of the world is made: chunks, areas and tiles of every zoom. */
#pragma once

#include "world/terrain/survey.h"

/* From a survey that has only been begun. False if memory runs out. */
bool mg_draw_window(const mg_survey *begun, mg_window window, unsigned wants, mg_map *map);

/* Paints only the water and the ways, which are all that a city's plan rests on. False if memory runs out. */
bool mg_draw_buildings(const mg_survey *begun, mg_window window, mg_buildings *buildings);
