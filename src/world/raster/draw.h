/* The one way in which any window of the world is made: chunks, areas and tiles of every zoom. */
#pragma once

#include "world/raster/scene.h"

/* From a survey that has only been begun. False if memory runs out. */
bool mg_draw_window(const mg_survey *begun, mg_window window, unsigned wants, mg_map *map);

/* The same with only some layers, in a list that ends with NULL. Elevation needs the coast among them. */
bool mg_draw_layers(const mg_survey *begun, mg_window window, const mg_layer *const *list, unsigned wants,
                    mg_map *map);

/* Paints part of the world over a rectangle of samples in ground coordinates, and leaves it in the scene to
 * be looked at. What the survey already covers is used again. False if memory runs out. */
bool mg_draw_scene(const mg_survey *survey, mg_rect samples, int shift, mg_scene_extent extent,
                   mg_scene *scene);

typedef struct {
    mg_building *items;
    size_t count;
} mg_buildings;

/* Every building that touches a window of cells. It paints only the water and the ways, which are all that a
 * city's plan rests on. False if memory runs out. */
bool mg_draw_buildings(const mg_survey *begun, mg_window window, mg_buildings *buildings);

/* What is built in a window of cells is where `map` differs from `bare`. Elsewhere both may lack their land.
 */
typedef struct {
    mg_map map; /* With its tiles and buildings. */
    uint8_t *bare;
    mg_ways ways;
} mg_close_up;

/* The cells of the ways are true within `margin` of the window. False if memory runs out. */
bool mg_draw_close_up(const mg_survey *begun, mg_window window, int32_t margin, mg_close_up *made);
