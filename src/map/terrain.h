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

/* For mg_legend_entry.groups and .joins. A pack may add more. */
enum {
    MG_GROUP_WATER = 1,
    MG_GROUP_PAVED = 2,
    MG_GROUP_WOOD = 4,
    MG_GROUP_PATH = 8,
    MG_GROUP_HIGH = 16,
    MG_GROUP_LAND = 32, /* Open land: natural ground that can be walked on. */
};

/* What a pack's own legend starts from. */
extern const mg_legend mg_world_legend;
