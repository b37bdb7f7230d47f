/* The "scatter" of a pack's world: single things, such as ore or herbs, that become a map's entities. */
#pragma once

#include "content/world/habitat.h"

enum {
    MG_MAX_SCATTER_KINDS = 250,
    MG_DENSITY_CELLS = 10000, /* A density is a count on so many cells. */
    MG_MAX_DENSITY = 1000,    /* Of all kinds together. */
    MG_MAX_CLUSTER_RADIUS = 32,
    MG_MAX_CLUSTER_COUNT = 100,
};

typedef struct {
    const char *type;
    const char *properties; /* The text of a JSON object. */
    char id_class[4];       /* Different for each kind, since two may stand on one cell. */
    uint64_t stream;
    mg_habitat habitat;
    int32_t density;   /* In thousandths. */
    mg_interval count; /* Of a cluster. */
    int32_t radius;    /* Of a cluster; 0 if they stand alone. */
    int32_t terrain;   /* What the cell under each becomes, or MG_NO_TERRAIN. */
} mg_scatter_kind;

void mg_scatter_read(const mg_section *section);
