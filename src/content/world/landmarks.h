/* The "landmarks" of a pack's world: prefabs that are stamped on the land. */
#pragma once

#include "content/world/entries.h"
#include "content/world/habitat.h"

enum {
    MG_MAX_LANDMARK_KINDS = 256,
    MG_MAX_UNIQUE_LANDMARKS = 16,
    MG_LANDMARK_MAX_SIDE = 64,
    MG_LANDMARK_MIN_SPACING = 16, /* Also of all kinds together. */
    MG_LANDMARK_MAX_SPACING = 1000000,
    MG_LANDMARK_MAX_DISTANCE = 1000000,
};

/* What one character of a landmark's drawing means in the world. */
typedef struct {
    int32_t terrain;    /* MG_NO_TERRAIN for a blank, and under an entity. */
    int32_t chance;     /* Of the entity, in percent. */
    const char *entity; /* Its type, or NULL. */
    const char *properties;
} mg_landmark_symbol;

typedef struct {
    const char *kind;
    const char *name; /* That of every one of them; or NULL, and they are named as sites are. */
    mg_words nouns;
    uint64_t stream;
    mg_habitat habitat;
    mg_terrain_set hints; /* What its ground may look like from afar. */

    const mg_prefab *prefabs; /* Equally likely. Their cells are indices into `symbols`. */
    int32_t prefab_count;
    const mg_landmark_symbol *symbols;
    mg_terrain_set tiles; /* Those that it is drawn with. */
    uint8_t transforms;
    int32_t side; /* The longest of any prefab. */

    int32_t spacing;      /* 0 if it is unique. */
    mg_interval distance; /* Of a unique one from the origin. */
    bool quick;           /* A glance settles roughly where a unique one stands. */
    size_t unique_index;  /* Its place among the unique kinds. */
    bool road;
} mg_landmark_kind;

void mg_landmarks_read(const mg_section *section);
