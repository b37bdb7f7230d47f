/* The one way in which any window of the world is made: chunks, areas and tiles of every zoom. */
#pragma once

#include "world/raster/scene.h"

/* From a survey that has only been begun. False if memory runs out. */
bool mg_draw_window(const mg_survey *begun, mg_window window, unsigned wants, mg_map *map);

/* The same with only some layers, in a list that ends with NULL. Elevation needs the coast among them. */
bool mg_draw_layers(const mg_survey *begun, mg_window window, const mg_layer *const *list, unsigned wants,
                    mg_map *map);

/* Paints only the water and the ways, which are all that a city's plan rests on. False if memory runs out. */
bool mg_draw_buildings(const mg_survey *begun, mg_window window, mg_buildings *buildings);
