/* How common a pack's content comes out, found by sampling the land of a few worlds. */
#pragma once

#include "map/tile.h"
#include "world/world.h"

enum { MG_CENSUS_HOME_RADIUS = 2000 };

/* Where the cells were counted: within that radius of the origin, or anywhere on land. */
typedef enum { MG_NEAR_HOME, MG_ANYWHERE, MG_CENSUS_ZONES } mg_census_zone;

typedef struct {
    int32_t tried, found;      /* Squares or, if it is unique, worlds. */
    int32_t nearest, farthest; /* From the origin, if it is unique. */
} mg_landmark_count;

typedef struct {
    int64_t cells[MG_CENSUS_ZONES];
    int64_t terrains[MG_CENSUS_ZONES][MG_MAX_TILES];
    bool seen[MG_MAX_TILES]; /* In those, or in wide overviews, which catch the rarest. */
    int64_t scatter[MG_MAX_SCATTER_KINDS];
    int64_t scatter_ground[MG_MAX_SCATTER_KINDS]; /* Cells of the terrains that it is `on`. */
    int64_t sites[MG_MAX_SITE_KINDS], site_total;
    mg_landmark_count landmarks[MG_MAX_LANDMARK_KINDS];
} mg_census;

/* The world's seed is not used. It takes about a second. */
MG_MUST_USE mg_status mg_take_census(const mg_world *world, mg_census *census, mg_error *error);
