/* Where landmarks stand. Whether one fits depends on every cell under it, and cells are dear, so the search
 * narrows in steps that each cost a little more and are each a pure function of position:
 *
 *     square (spacing)                     plot                      box
 *     +----------------------+
 *     |     +-----------+    |        +-----------+             +-----------+
 *     |     | region  . |    |   ->   |           |       ->    |    +--+   |
 *     |     |  .   []   |    |        |           |             |    +--+   |
 *     |     +-----------+    |        +-----------+             +-----------+
 *     +----------------------+
 *       a hash picks a region       a picture from afar picks     the cells pick the first
 *       of each square              a plot with likely ground     place in it that fits
 *
 * plots.c does the first two steps and fit.c the last. A plot lies inside its square, so landmarks of one
 * kind never meet, and a box keeps out of the plots of kinds before its own. unique.c searches for those that
 * a world has once. All rectangles are in ground coordinates. */
#pragma once

#include "content/prefab/prefab.h"
#include "world/raster/habitats.h"

typedef struct mg_landmark {
    const mg_landmark_kind *kind;
    uint64_t random;
    mg_view view;
    mg_rect plot;
    const mg_rect *rivals; /* What its box must keep out of. */
    size_t rival_count;
    bool settled; /* The box is known. */
    mg_rect box;  /* Without width if it fits nowhere. */
} mg_landmark;

typedef struct mg_landmarks {
    mg_landmark *items;
    size_t count, capacity;
} mg_landmarks;

/* Picks its drawing. The plot is not yet placed, and is at 0, 0. */
mg_landmark mg_landmark_new(const mg_landmark_kind *kind, uint64_t random);
bool mg_landmarks_add(mg_arena *arena, mg_landmarks *landmarks, const mg_landmark *landmark);
mg_place mg_landmark_place(const mg_survey *survey, const mg_landmark *landmark);

static inline const mg_landmark_symbol *mg_landmark_symbol_at(const mg_landmark *landmark, int32_t x,
                                                              int32_t y)
{
    return &landmark->kind->symbols[mg_view_at(&landmark->view, x, y)];
}

/* Within its box; MG_NO_TERRAIN for a blank. An entity stands on the ground that is drawn beside it. */
int32_t mg_landmark_terrain_at(const mg_legend *legend, const mg_landmark *landmark, int32_t x, int32_t y);

/* The part of a square in which its landmark stands, if it has one. Square 0, 0 begins at the origin. */
mg_rect mg_landmark_region(const mg_survey *survey, const mg_landmark_kind *kind, mg_position square);

/* Which kinds are wanted. All zeros means every one. */
typedef struct {
    const mg_landmark_kind *only;
    int32_t least_side; /* Unique ones are wanted however small. */
    bool with_road;
    uint8_t with_tile; /* A terrain that it is drawn with, unless 0. */
} mg_landmark_filter;

bool mg_landmark_is_wanted(const mg_landmark_kind *kind, mg_landmark_filter filter);

/* The longest side that the plot of a wanted kind can have. */
int32_t mg_widest_plot(const mg_content *content, mg_landmark_filter filter);

/* The most landmarks that a window of cells can have, and roughly what it costs to list them, in
 * microseconds. */
int64_t mg_most_landmarks(const mg_content *content, mg_landmark_filter filter, int32_t width,
                          int32_t height);
uint64_t mg_landmarks_cost(const mg_content *content, mg_landmark_filter filter, int32_t width,
                           int32_t height);

/* Each of the calls below returns false if memory runs out. */

/* Adds the landmarks whose plots touch a rectangle of cells. It may replace the survey with one that is wide
 * enough for a scene of their plots. */
bool mg_plan_landmarks(mg_survey *survey, mg_rect cells, mg_landmark_filter filter, mg_landmarks *landmarks);

/* Settles the boxes of those that are wanted, in scenes of their own. */
bool mg_settle_landmarks(const mg_survey *survey, mg_landmark_filter filter, const mg_landmarks *landmarks);

/* Settles the box, from a scene of cells whose view holds the plot. `ring` may be NULL; else the corner is at
 * that distance from the origin. */
bool mg_fit_landmark(mg_scene *scene, const mg_habitat *habitat, const mg_interval *ring,
                     mg_landmark *landmark);

/* Those that stand and touch a rectangle of cells, by kind and then row by row. */
bool mg_find_landmarks(const mg_survey *survey, mg_rect cells, mg_landmark_filter filter,
                       mg_landmarks *landmarks);

/* The box of each unique landmark, in the order of their kinds, at least for those among the first
 * `kind_count` kinds that touch `cells`, which is NULL for anywhere. The survey keeps them. */
bool mg_find_uniques(const mg_survey *survey, size_t kind_count, const mg_rect *cells, const mg_rect **boxes);
/* The random bits of a unique landmark. */
uint64_t mg_unique_random(const mg_world *world, const mg_landmark_kind *kind);

/* For mg_network.add_spurs. From afar, only unique landmarks and their roads show. */
bool mg_add_landmark_roads(mg_lattice *cities, mg_rect cells, mg_ways *ways);
bool mg_add_unique_roads(mg_lattice *cities, mg_rect cells, mg_ways *ways);
/* The cell where a road may start: beside the middle of a side, counted clockwise from the top. */
mg_position mg_landmark_door(mg_rect box, int side);

/* How likely the ground of one sample of a picture from afar looks: 0 for not at all, up to MG_MOST_LIKELY.
 */
enum { MG_MOST_LIKELY = 2 };
int mg_ground_likelihood(const mg_scene *picture, const mg_landmark_kind *kind, const mg_habitat_test *test,
                         int64_t x, int64_t y);

/* False if it cannot fit in its plot whatever the land, which is known without drawing it. */
bool mg_cities_leave_room(const mg_survey *survey, const mg_landmark *landmark);
