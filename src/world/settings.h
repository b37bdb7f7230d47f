/* The world's settings and the presets that fill them. Decimal settings are held in thousandths. */
#pragma once

#include "base/param.h"

typedef enum {
    MG_SET_SEA,
    MG_SET_SEA_LEVEL,
    MG_SET_CONTINENT_HEIGHT,
    MG_SET_ROUGHNESS,
    MG_SET_ISLANDS,
    MG_SET_ISLAND_RADIUS,
    MG_SET_BEACH_WIDTH,
    MG_SET_MOUNTAINS,
    MG_SET_MOUNTAIN_HEIGHT,
    MG_SET_RANGE_SCALE,

    MG_SET_CLIMATE,
    MG_SET_CLIMATE_SCALE,
    MG_SET_WARMTH,
    MG_SET_MOISTURE,
    MG_SET_POLE_DISTANCE,
    MG_SET_HILL_LINE,
    MG_SET_ROCK_LINE,

    MG_SET_RIVER_DENSITY,
    MG_SET_RIVER_SCALE,
    MG_SET_MEANDER,

    MG_SET_LAKE_FREQUENCY,
    MG_SET_LAKE_OCTAVES,
    MG_SET_LAKE_POWER,
    MG_SET_LAKE_THRESHOLD,
    MG_SET_LAKE_MIN_SIZE,
    MG_SET_LAKE_RIVER_SIZE,

    MG_SET_FOREST_FREQUENCY,
    MG_SET_FOREST_OCTAVES,
    MG_SET_FOREST_POWER,
    MG_SET_THINNING_FREQUENCY,
    MG_SET_THINNING_OCTAVES,
    MG_SET_THINNING_POWER,
    MG_SET_FOREST_THRESHOLD,
    MG_SET_THICK_FOREST_THRESHOLD,
    MG_SET_FOREST_NORTH,
    MG_SET_FOREST_EAST,
    MG_SET_FOREST_SOUTH,
    MG_SET_FOREST_WEST,
    MG_SET_FOREST_BIAS_MAX,

    MG_SET_SWAMP_FREQUENCY,
    MG_SET_SWAMP_OCTAVES,
    MG_SET_SWAMP_POWER,
    MG_SET_SWAMP_THRESHOLD,
    MG_SET_FLOOD_THRESHOLD,
    MG_SET_FLOOD_RADIUS_MIN,
    MG_SET_FLOOD_RADIUS_MAX,

    MG_SET_CITY_SPACING,
    MG_SET_CITY_DENSITY,
    MG_SET_CITY_SIZE_MIN,
    MG_SET_CITY_SIZE_MAX,
    MG_SET_CITY_NORTH,
    MG_SET_CITY_EAST,
    MG_SET_CITY_SOUTH,
    MG_SET_CITY_WEST,
    MG_SET_URBANITY_MAX,
    MG_SET_BLOCK_SIZE,
    MG_SET_BUILDING_SHARE,
    MG_SET_SHOP_RADIUS,
    MG_SET_SHOP_SPREAD,
    MG_SET_PARK_RADIUS,
    MG_SET_PARK_SPREAD,

    MG_SET_ROADS,
    MG_SET_TRAILS,
    MG_SET_SITE_DENSITY,

    MG_SETTING_COUNT
} mg_setting;

/* Their fallbacks are the first preset. */
extern const mg_param mg_world_params[MG_SETTING_COUNT];

enum { MG_PRESET_COUNT = 5 };

const char *mg_preset_name(int preset);
const char *mg_preset_summary(int preset);
/* The built-in pack that gives it its content. */
const char *mg_preset_pack(int preset);
mg_generation mg_preset_since(int preset); /* The first generation that has it. */
void mg_preset_fill(int preset, int32_t settings[MG_SETTING_COUNT]);
