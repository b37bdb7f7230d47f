/* One window of the world while it is being made: what has been planned, and the canvas that the layers
 * paint. */
#pragma once

#include "world/features/course.h"
#include "world/features/ways/laying.h"
#include "world/raster/canvas.h"

/* What can be measured at a cell: metres; whole degrees; 0 to 100; and metres of rise in ten cells. */
typedef enum { MG_ELEVATION, MG_TEMPERATURE, MG_MOISTURE, MG_SLOPE, MG_MEASURE_COUNT } mg_measure;

/* How much of the world a scene holds. Each has all that those below it have. */
typedef enum {
    MG_ROUGH_LAND = -4,     /* Land, lakes, the sea and a pack's terrains. */
    MG_BARE_LAND = -3,      /* Rivers. */
    MG_SETTLED_LAND = -2,   /* Cities, sites and their ways. */
    MG_LANDMARK_ROADS = -1, /* The ways to landmarks. */
    MG_WHOLE_WORLD = 0,     /* Landmarks and scatter. */
} mg_scene_extent;

typedef struct {
    mg_survey survey;
    mg_scene_extent extent;
    bool keeps_survey; /* It is for cells, and is used again if it is wide enough. */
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
    mg_stretches rivers;       /* At least those that touch or flood the canvas. */
    struct mg_lake_map *lakes; /* Set by the lake layer, unless it is too far out to tell lakes apart. */
    mg_ground relief;          /* Over the view; set by mg_scene_relief. */
    mg_plane height;
    mg_plane cut_height;                 /* The same with its valleys, once elevation has been measured. */
    mg_plane measures[MG_MEASURE_COUNT]; /* Set by mg_scene_measure, */
    mg_range measure_bounds[MG_MEASURE_COUNT]; /* as are these. */
    int32_t height_bound;                      /* In metres: nothing in view is higher, */
    int32_t rugged_bound;                      /* nor more rugged than this. */
    size_t building_capacity, entity_capacity;
    struct mg_habitats *habitats;   /* What habitats.c keeps. */
    struct mg_landmarks *landmarks; /* Those whose plots the view must hold, or NULL. */
    mg_rect plots;                  /* All of those; without width if there are none. */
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

/* The cells that a scene at `shift` surveys for its land alone, and how far beyond its view one of cells
 * surveys. */
mg_rect mg_scene_survey_rect(mg_rect cells, int shift);
int32_t mg_scene_reach(const mg_world *world);

/* Sets the rectangles, and surveys the land with `spare` cells more than they need. Here and below, false
 * means that memory ran out. */
bool mg_scene_frame(mg_scene *scene, mg_window window, int32_t spare);

/* Then plans the ways that can reach the window. */
bool mg_scene_plan(mg_scene *scene);

/* Makes the canvas and finds its rivers. */
bool mg_scene_open_canvas(mg_scene *scene);

/* The samples that `relief` covers once it is made. */
mg_rect mg_scene_relief_rect(const mg_scene *scene);

/* Descends the ground to the height plane, once. */
bool mg_scene_relief(mg_scene *scene);

/* A layer of the world. Each returns false if memory runs out. */
typedef struct {
    bool (*paint)(mg_scene *scene);
    /* Runs before there is a canvas, and may widen `needed`, up to MG_LAYER_MAX_REACH cells from `planned`.
     * May be NULL. */
    bool (*prepare)(mg_scene *scene);
} mg_layer;
