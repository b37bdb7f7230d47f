/* What a map's lists become in Tiled. Objects are made one at a time, as they are written. */
#pragma once

#include "render/atlas.h"
#include "render/scene.h"

typedef enum { MG_TILED_STRING, MG_TILED_INT, MG_TILED_BOOL, MG_TILED_FLOAT } mg_tiled_type;

/* By mg_tiled_type. */
extern const char *const mg_tiled_type_names[];

typedef struct {
    const char *name;
    mg_tiled_type type;
    const char *text; /* The string; or a bool or float as JSON spells it. */
    int32_t number;
} mg_tiled_property;

static inline mg_tiled_property mg_text_property(const char *name, const char *text)
{
    return (mg_tiled_property){name, MG_TILED_STRING, text, 0};
}

/* In pixels. With no width it is a point; with a gid, y is its foot. */
typedef struct {
    const char *name, *type;
    int32_t x, y, width, height;
    uint32_t gid;
    mg_tiled_property *properties;
    size_t property_count;
} mg_tiled_object;

typedef struct {
    const mg_map *map;
    const mg_sprite_scene *scene;
    const mg_atlas *atlas;
    void (*take)(void *context, const mg_tiled_object *object);
    void *context;
    bool *failed; /* Is set when memory runs out. */
} mg_object_listing;

typedef struct {
    const char *name;
    int32_t opacity; /* In percent. */
    const mg_tiled_property *properties;
    size_t property_count;
} mg_layer_heading;

typedef struct {
    mg_layer_heading heading;
    void (*list)(const mg_object_listing *listing);
} mg_object_layer;

/* The gid of a sprite after a transform, in the bits of mg_map.rule_transform. */
uint32_t mg_turned_gid(const mg_atlas *atlas, mg_sprite sprite, unsigned transform);

enum { MG_OBJECT_LAYERS = 2 };

extern const mg_object_layer mg_object_layers[MG_OBJECT_LAYERS];
