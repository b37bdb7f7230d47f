/* One window of the world while it is being made: what has been planned, and the canvas that the layers
 * paint. */
#pragma once

#include "world/features/course.h"
#include "world/features/ways/laying.h"
#include "world/raster/canvas.h"

/* What can be measured at a cell: metres; whole degrees; 0 to 100; and metres of rise in ten cells. */
typedef enum { MG_ELEVATION, MG_TEMPERATURE, MG_MOISTURE, MG_SLOPE, MG_MEASURE_COUNT } mg_measure;

typedef struct {
    mg_survey survey;
    unsigned wants;
    mg_map *map;

    mg_rect window; /* In ground coordinates, as are the others. */
    mg_rect view;   /* The window and the border that autotiles and sprites read. Every layer is true here. */
    mg_rect planned; /* The view and the cities that reach into it. Water and ways are true here. */
    mg_rect needed;  /* What the canvas will cover: `planned`, a margin, and what the layers ask for. */
    mg_canvas canvas;
    mg_canvas waters; /* The canvas as the coast left it, if elevation may be asked for later. */

    mg_lattice cities, waypoints; /* Without `spots` in overviews that are too far out for them. */
    mg_ways ways;
    mg_stretches rivers;    /* Those that touch or flood the canvas. */
    struct mg_lakes *lakes; /* NULL if none can show, or from too far out to tell them apart. */
    mg_ground relief;       /* Over the view; set by mg_scene_relief. */
    mg_plane height;
    mg_plane measures[MG_MEASURE_COUNT]; /* Set by mg_scene_measure. */
    int32_t height_bound;                /* In metres: nothing in view is higher. */
    size_t building_capacity;
} mg_scene;

/* The cells that a rectangle of the scene's samples covers. */
static inline mg_rect mg_scene_cells(const mg_scene *scene, mg_rect rect)
{
    return mg_rect_finer(rect, scene->canvas.shift);
}

enum {
    MG_LAYER_MAX_REACH = 64,
    MG_FULL_SHIFT =
        2, /* Up to here, whatever the settings, a picture has buildings, roads, trails and sites. */
};

/* Whether an overview of that shift is near enough. */
bool mg_shows_roads(const mg_world *world, int shift);

/* Surveys the land and plans the cities and ways that can reach the window. False if memory runs out. */
bool mg_scene_plan(mg_scene *scene, mg_window window);

/* Makes the canvas and finds its rivers. */
bool mg_scene_open_canvas(mg_scene *scene);

/* Descends the ground to the height plane, once. False if memory runs out. */
bool mg_scene_relief(mg_scene *scene);

/* A layer of the world. Each returns false if memory runs out. */
typedef struct {
    bool (*paint)(mg_scene *scene);
    /* Runs before there is a canvas, and may widen `needed`, up to MG_LAYER_MAX_REACH cells from `planned`.
     * May be NULL. */
    bool (*prepare)(mg_scene *scene);
} mg_layer;
