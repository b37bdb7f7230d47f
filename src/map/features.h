/* Things on the world as geometry, for vector tiles and GeoJSON. */
#pragma once

#include "base/arena.h"

#include <mapgen/map.h>

typedef enum {
    MG_FEATURES_PLACES,
    MG_FEATURES_LABELS,
    MG_FEATURES_ROADS,
    MG_FEATURES_RIVERS,
    MG_FEATURES_BORDERS,
    MG_FEATURES_BUILDINGS,
    MG_FEATURE_LAYER_COUNT
} mg_feature_layer;

/* A layer's name and summary, and the properties that its features may have beside the usual four. */
typedef struct {
    const char *name, *summary;
    const char *texts[3], *numbers[3]; /* Each ends with NULL. */
} mg_feature_layer_info;

extern const mg_feature_layer_info mg_feature_layers[MG_FEATURE_LAYER_COUNT];

/* In sixteenths of a cell, from the north-west corner of cell 0, 0. */
enum { MG_VERTEX_BITS = 4, MG_VERTEX_CELL = 1 << MG_VERTEX_BITS };
typedef struct {
    int64_t x, y;
} mg_vertex;

static inline mg_vertex mg_cell_middle(int64_t x, int64_t y)
{
    return (mg_vertex){x * MG_VERTEX_CELL + MG_VERTEX_CELL / 2, y * MG_VERTEX_CELL + MG_VERTEX_CELL / 2};
}

/* A polygon is one ring, clockwise on the map, without its first vertex again at the end. */
typedef enum { MG_POINT, MG_LINE, MG_POLYGON } mg_geometry;

/* Its text if it has one, else its number. */
typedef struct {
    const char *key; /* NULL if it is not used. */
    const char *text;
    int64_t number;
} mg_feature_property;

enum { MG_FEATURE_EXTRAS = 3, MG_FEATURE_PROPERTIES = 4 + MG_FEATURE_EXTRAS };

typedef struct {
    mg_feature_layer layer;
    mg_geometry geometry;
    const char *id, *kind, *name; /* The name may be empty. */
    int32_t priority;             /* Where labels collide, the higher should win. */
    mg_feature_property extras[MG_FEATURE_EXTRAS];
    mg_vertex *vertices;
    size_t count;
} mg_feature;

/* A failed allocation sticks. */
typedef struct {
    mg_arena *arena;
    mg_feature *items;
    size_t count, capacity;
    bool failed;
} mg_features;

/* Copies the feature, with its id, its name and its vertices. */
void mg_features_add(mg_features *features, const mg_feature *feature);
/* The place must outlive the features. */
void mg_features_add_place(mg_features *features, mg_feature_layer layer, const mg_place *place,
                           int32_t priority);

/* All of a feature's properties. Returns their number. */
size_t mg_feature_properties(const mg_feature *feature,
                             mg_feature_property properties[MG_FEATURE_PROPERTIES]);
