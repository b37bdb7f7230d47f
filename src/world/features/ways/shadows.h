/* Finds where each way comes near to others of higher rank. */
#pragma once

#include "world/features/ways/way.h"

enum { MG_SHADOW_RADIUS = 6, MG_NOT_NEAR = MG_SHADOW_RADIUS * MG_SHADOW_RADIUS + 1 };

/* For a cell of one way, the nearest cell of another. */
typedef struct {
    int16_t index;
    int16_t distance2; /* MG_NOT_NEAR if there is none within MG_SHADOW_RADIUS. */
} mg_nearness;

typedef struct mg_neighbour {
    struct mg_neighbour *next;
    const mg_way *way;
    int32_t first, last;   /* The lower way's cells outside these are not near. */
    mg_nearness *nearness; /* For each of its cells. */
} mg_neighbour;

/* Roads, then sites' trails, forest trails and landmarks' spurs. No two ways tie. */
uint64_t mg_way_rank(const mg_way *way);

/* For each way, a list of the higher ones that come near it, which is true in a rectangle of cells. NULL if
 * memory runs out. */
mg_neighbour **mg_find_neighbours(mg_work work, const mg_ways *ways, mg_rect cells);
