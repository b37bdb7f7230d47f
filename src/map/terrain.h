/* The world's legend. An id keeps its meaning across releases: add only at the end. */
#pragma once

#include <mapgen/map.h>

typedef enum {
    MG_FIELD,
    MG_SEA,
    MG_BEACH,
    MG_RIVER,
    MG_LAKE,
    MG_LAKE_SHORE,
    MG_FOREST,
    MG_THICK_FOREST,
    MG_SWAMP,
    MG_ROAD,
    MG_HOUSE,
    MG_SHOP,
    MG_PARK,
    MG_HILLS,
    MG_MOUNTAIN,
    MG_SNOW,
    MG_DESERT,
    MG_TUNDRA,
    MG_BRIDGE,
    MG_TRAIL,
    MG_SITE,
    MG_TERRAIN_COUNT
} mg_terrain;

/* What a site's cell holds in mg_map.detail. */
typedef enum {
    MG_SITE_CAVE,
    MG_SITE_MINE,
    MG_SITE_RUIN,
    MG_SITE_TOWER,
    MG_SITE_CASTLE,
    MG_SITE_CRYPT,
    MG_SITE_LABYRINTH,
    MG_SITE_GROVE,
    MG_SITE_FACTORY,
    MG_SITE_KIND_COUNT
} mg_site_kind;

extern const mg_legend mg_world_legend;
