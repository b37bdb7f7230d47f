#include "world/settings.h"

#include "base/numbers.h"

#include <stdbool.h>

/* Forests are reckoned on samples two cells apart, from which finer noise would fade away. */
enum { FINEST_FOREST = 80 };

const mg_param mg_world_params[MG_SETTING_COUNT] = {
    [MG_SET_SEA] =
        MG_BOOLEAN("sea", true, "Whether there is a sea. Without one, the deepest basins hold lakes."),
    [MG_SET_SEA_LEVEL] = MG_INTEGER("sea_level", -400, 400, 0, "Metres by which the sea is raised."),
    [MG_SET_CONTINENT_HEIGHT] = MG_DECIMAL("continent_height", 100, 2000, 1000,
                                           "Scales the height of continents and the depth of oceans."),
    [MG_SET_ROUGHNESS] = MG_DECIMAL("roughness", 250, 4000, 1000,
                                    "Scales the relief of the lowlands, and so how ragged coasts are."),
    [MG_SET_ISLANDS] = MG_DECIMAL("islands", 0, 1000, 0,
                                  "How far the continents are sunk and broken into chains of islands."),
    [MG_SET_ISLAND_RADIUS] =
        MG_INTEGER("island_radius", 0, 100000, 0,
                   "If not 0, the world is one island of about this radius in cells, in an endless sea.",
                   .since = MG_GENERATION_2),
    [MG_SET_BEACH_WIDTH] = MG_DECIMAL("beach_width", 0, 4000, 1000, "Scales the width of beaches."),
    [MG_SET_MOUNTAINS] =
        MG_DECIMAL("mountains", 0, 1000, 500, "How much of the land is mountain ranges; 0 for none."),
    [MG_SET_MOUNTAIN_HEIGHT] =
        MG_DECIMAL("mountain_height", 100, 1500, 1000, "Scales the height of mountains."),
    [MG_SET_RANGE_SCALE] = MG_DECIMAL("range_scale", 30, 1000, 1000,
                                      "Scales the width of mountain chains and the distance between them.",
                                      .since = MG_GENERATION_2),

    [MG_SET_CLIMATE] =
        MG_BOOLEAN("climate", true,
                   "Whether there are hills, mountains, snow, deserts, tundra, great woods and plains."),
    [MG_SET_CLIMATE_SCALE] =
        MG_DECIMAL("climate_scale", 1, 1000, 1000,
                   "Scales the size of wet, dry, warm and cold regions. At 0.002 they are a walk apart.",
                   .since = MG_GENERATION_2),
    [MG_SET_WARMTH] =
        MG_INTEGER("warmth", -20, 40, 18, "Degrees Celsius at sea level on the equator, y = 0."),
    [MG_SET_MOISTURE] = MG_DECIMAL("moisture", -1000, 1000, 0,
                                   "Added to the moisture: -1 for desert everywhere, 1 for forest."),
    [MG_SET_POLE_DISTANCE] = MG_INTEGER("pole_distance", 4096, 1 << 30, 1 << 21,
                                        "Cells from the equator to a pole, past which it warms again."),
    [MG_SET_HILL_LINE] = MG_INTEGER("hill_line", 0, 4000, 350, "Metres above which rugged land is hills."),
    [MG_SET_ROCK_LINE] =
        MG_INTEGER("rock_line", 0, 4000, 1400, "Metres above which rugged land is mountain."),

    [MG_SET_RIVER_DENSITY] =
        MG_INTEGER("river_density", 0, 15, 13,
                   "How small a stream is shown. Three steps halve the distance between rivers."),
    [MG_SET_RIVER_SCALE] =
        MG_DECIMAL("river_scale", 0, 4000, 1000, "Scales the width of rivers; 0 for none."),
    [MG_SET_MEANDER] = MG_DECIMAL("meander", 0, 1000, 1000, "How much rivers wind within their valleys."),

    [MG_SET_LAKE_FREQUENCY] =
        MG_DECIMAL("lake_frequency", 1, 10, 2,
                   "Frequency of the lake noise, in cycles per cell. Lower gives larger lakes."),
    [MG_SET_LAKE_OCTAVES] =
        MG_INTEGER("lake_octaves", 1, 8, 8, "Octaves of the lake noise. More give more ragged shores."),
    [MG_SET_LAKE_POWER] = MG_INTEGER(
        "lake_power", 1, 6, 4, "The power to which the lake noise is raised. Higher gives fewer lakes."),
    [MG_SET_LAKE_THRESHOLD] =
        MG_DECIMAL("lake_threshold", 150, 1000, 320, "A cell is lake where the lake noise is above this."),
    [MG_SET_LAKE_MIN_SIZE] = MG_INTEGER("lake_min_size", 1, 60, 20, "Lakes of fewer cells are dropped."),
    [MG_SET_LAKE_RIVER_SIZE] =
        MG_INTEGER("lake_river_size", 1, 400, 65,
                   "Lakes of this many cells or more are dropped unless they lie on a river."),

    [MG_SET_FOREST_FREQUENCY] =
        MG_DECIMAL("forest_frequency", 1, FINEST_FOREST, 14,
                   "Frequency of the forest noise, in cycles per cell. Lower gives larger forests."),
    [MG_SET_FOREST_OCTAVES] =
        MG_INTEGER("forest_octaves", 1, 8, 4, "Octaves of the forest noise. More give more ragged edges."),
    [MG_SET_FOREST_POWER] = MG_INTEGER(
        "forest_power", 1, 6, 2, "The power to which the forest noise is raised. Higher gives less forest."),
    [MG_SET_THINNING_FREQUENCY] =
        MG_DECIMAL("thinning_frequency", 1, FINEST_FOREST, 70,
                   "Frequency of the noise that thins forests, in cycles per cell."),
    [MG_SET_THINNING_OCTAVES] = MG_INTEGER("thinning_octaves", 1, 8, 6,
                                           "Octaves of the thinning noise. From a frequency of 0.063 up, all "
                                           "but the first are too fine to show."),
    [MG_SET_THINNING_POWER] =
        MG_INTEGER("thinning_power", 1, 6, 3, "The power to which the thinning noise is raised."),
    [MG_SET_FOREST_THRESHOLD] = MG_DECIMAL("forest_threshold", 0, 2000, 250,
                                           "A cell is forest where its value is above this. The value is the "
                                           "forest noise, less half the thinning, plus a bias."),
    [MG_SET_THICK_FOREST_THRESHOLD] = MG_DECIMAL("thick_forest_threshold", 0, 2000, 400,
                                                 "A forest is thick where its value is above this."),
    [MG_SET_FOREST_NORTH] = MG_DECIMAL("forest_north", 0, 200, 0,
                                       "How much denser forests grow with each chunk north of the origin."),
    [MG_SET_FOREST_EAST] =
        MG_DECIMAL("forest_east", 0, 200, 0, "How much denser forests grow with each chunk to the east."),
    [MG_SET_FOREST_SOUTH] =
        MG_DECIMAL("forest_south", 0, 200, 0, "How much denser forests grow with each chunk to the south."),
    [MG_SET_FOREST_WEST] =
        MG_DECIMAL("forest_west", 0, 200, 0, "How much denser forests grow with each chunk to the west."),
    [MG_SET_FOREST_BIAS_MAX] = MG_DECIMAL("forest_bias_max", 0, 500, 145,
                                          "The most that those four directions can add to a forest's value."),

    [MG_SET_SWAMP_FREQUENCY] =
        MG_DECIMAL("swamp_frequency", 1, 125, 50,
                   "Frequency of the flood noise, in cycles per cell. Lower gives larger swamps."),
    [MG_SET_SWAMP_OCTAVES] = MG_INTEGER("swamp_octaves", 1, 8, 4, "Octaves of the flood noise."),
    [MG_SET_SWAMP_POWER] =
        MG_INTEGER("swamp_power", 1, 6, 2, "The power to which the flood noise is raised."),
    [MG_SET_SWAMP_THRESHOLD] =
        MG_DECIMAL("swamp_threshold", 0, 1000, 750, "A forest is swamp where the flood noise is above this."),
    [MG_SET_FLOOD_THRESHOLD] = MG_DECIMAL("flood_threshold", 0, 1000, 300,
                                          "Takes the place of swamp_threshold where rivers flood most."),
    [MG_SET_FLOOD_RADIUS_MIN] =
        MG_INTEGER("flood_radius_min", 0, 32, 3, "The least distance that a river floods, in cells."),
    [MG_SET_FLOOD_RADIUS_MAX] =
        MG_INTEGER("flood_radius_max", 0, 32, 15, "The greatest distance that a river floods, in cells."),

    [MG_SET_CITY_SPACING] =
        MG_INTEGER("city_spacing", 32, 400, 193, "Cells between the places where a city may stand."),
    [MG_SET_CITY_DENSITY] = MG_DECIMAL("city_density", 0, 1000, 700,
                                       "The share of those places that have one, where the land allows. 0 "
                                       "leaves only the city at the origin."),
    [MG_SET_CITY_SIZE_MIN] =
        MG_INTEGER("city_size_min", 3, 40, 3, "The size of the smallest cities, where they have the room."),
    [MG_SET_CITY_SIZE_MAX] =
        MG_INTEGER("city_size_max", 3, 40, 24,
                   "The size of the largest cities where urbanity is 0, if city_spacing leaves the room."),
    [MG_SET_CITY_NORTH] =
        MG_DECIMAL("city_north", 0, 500, 0,
                   "How much urbanity rises with each chunk north of the origin, and falls to the south. "
                   "Higher urbanity gives more and larger cities."),
    [MG_SET_CITY_EAST] =
        MG_DECIMAL("city_east", 0, 500, 0, "How much urbanity rises with each chunk to the east."),
    [MG_SET_CITY_SOUTH] =
        MG_DECIMAL("city_south", 0, 500, 0, "How much urbanity rises with each chunk to the south."),
    [MG_SET_CITY_WEST] =
        MG_DECIMAL("city_west", 0, 500, 0, "How much urbanity rises with each chunk to the west."),
    [MG_SET_URBANITY_MAX] =
        MG_DECIMAL("urbanity_max", 0, 1000, 500,
                   "The most that those four directions can add to urbanity, or take from it."),
    [MG_SET_BLOCK_SIZE] =
        MG_INTEGER("block_size", 3, 12, 4, "The least distance between forks in a street, in cells."),
    [MG_SET_BUILDING_SHARE] =
        MG_DECIMAL("building_share", 0, 1000, 750, "The share of lots beside a street that are built on."),
    [MG_SET_SHOP_RADIUS] = MG_INTEGER("shop_radius", 0, 100, 30,
                                      "Shops fill the centre out to this percentage of a city's size."),
    [MG_SET_SHOP_SPREAD] =
        MG_INTEGER("shop_spread", 0, 200, 50, "The standard deviation by which shops stray beyond it."),
    [MG_SET_PARK_RADIUS] =
        MG_INTEGER("park_radius", 0, 100, 20, "The same radius for parks, on lots that shops leave."),
    [MG_SET_PARK_SPREAD] =
        MG_INTEGER("park_spread", 0, 200, 80, "The standard deviation by which parks stray beyond it."),

    [MG_SET_ROADS] = MG_BOOLEAN("roads", true, "Whether roads join cities."),
    [MG_SET_TRAILS] = MG_BOOLEAN("trails", true, "Whether trails run through great woods and out to sites."),
    [MG_SET_SITE_DENSITY] = MG_DECIMAL("site_density", 0, 1000, 200,
                                       "The share of places, about 113 cells apart, that have a site."),
};

typedef struct {
    mg_setting setting;
    int32_t value;
} change;

static const change overmap[] = {
    {MG_SET_SEA, false},           {MG_SET_CLIMATE, false},       {MG_SET_CONTINENT_HEIGHT, 300},
    {MG_SET_MOUNTAINS, 0},         {MG_SET_RIVER_DENSITY, 14},    {MG_SET_RIVER_SCALE, 2400},
    {MG_SET_LAKE_THRESHOLD, 190},  {MG_SET_FOREST_FREQUENCY, 30}, {MG_SET_THICK_FOREST_THRESHOLD, 300},
    {MG_SET_FOREST_NORTH, 40},     {MG_SET_FOREST_WEST, 20},      {MG_SET_SWAMP_THRESHOLD, 550},
    {MG_SET_FLOOD_THRESHOLD, 200}, {MG_SET_CITY_SPACING, 47},     {MG_SET_CITY_DENSITY, 910},
    {MG_SET_CITY_SIZE_MAX, 12},    {MG_SET_CITY_EAST, 60},        {MG_SET_CITY_SOUTH, 30},
    {MG_SET_SITE_DENSITY, 100},
};

static const change archipelago[] = {
    {MG_SET_CONTINENT_HEIGHT, 1800}, {MG_SET_SEA_LEVEL, -20},    {MG_SET_MOUNTAIN_HEIGHT, 500},
    {MG_SET_ISLANDS, 1000},          {MG_SET_MOUNTAINS, 400},    {MG_SET_WARMTH, 22},
    {MG_SET_MOISTURE, 100},          {MG_SET_CITY_SPACING, 151}, {MG_SET_CITY_SIZE_MAX, 16},
};

static const change realms[] = {
    {MG_SET_CITY_SPACING, 181}, {MG_SET_CITY_SIZE_MIN, 8},    {MG_SET_CITY_SIZE_MAX, 40},
    {MG_SET_CLIMATE_SCALE, 3},  {MG_SET_RANGE_SCALE, 300},    {MG_SET_WARMTH, 17},
    {MG_SET_MOISTURE, 30},      {MG_SET_LAKE_THRESHOLD, 280}, {MG_SET_MOUNTAINS, 460},
};

static const change island[] = {
    {MG_SET_CITY_SPACING, 181},     {MG_SET_CITY_SIZE_MIN, 8}, {MG_SET_CITY_SIZE_MAX, 40},
    {MG_SET_ISLAND_RADIUS, 1500},   {MG_SET_CLIMATE_SCALE, 2}, {MG_SET_RANGE_SCALE, 30},
    {MG_SET_ROUGHNESS, 2000},       {MG_SET_WARMTH, 14},       {MG_SET_MOISTURE, 100},
    {MG_SET_MOUNTAIN_HEIGHT, 1500}, {MG_SET_HILL_LINE, 200},   {MG_SET_ROCK_LINE, 800},
};

static const struct {
    const char *name, *pack, *summary;
    const change *changes;
    size_t count;
    mg_generation since;
} presets[MG_PRESET_COUNT] = {
    {"continents", "modern",
     "Continents and oceans, with mountain ranges, climates, and towns joined by roads.", NULL, 0,
     MG_GENERATION_1},
    {"overmap", "modern",
     "Endless crowded lowland: woods thicken to the north-west, towns to the south-east.", overmap,
     MG_COUNT(overmap), MG_GENERATION_1},
    {"archipelago", "modern", "Warm seas scattered with islands.", archipelago, MG_COUNT(archipelago),
     MG_GENERATION_1},
    {"realms", "fantasy", "A fantasy world, with woods, steppes, marshes and mountains a walk apart.", realms,
     MG_COUNT(realms), MG_GENERATION_2},
    {"island", "fantasy", "One fantasy island, about 3,000 cells across, in an endless sea.", island,
     MG_COUNT(island), MG_GENERATION_2},
};

const char *mg_preset_name(int preset)
{
    return presets[preset].name;
}

const char *mg_preset_summary(int preset)
{
    return presets[preset].summary;
}

const char *mg_preset_pack(int preset)
{
    return presets[preset].pack;
}

mg_generation mg_preset_since(int preset)
{
    return presets[preset].since;
}

void mg_preset_fill(int preset, int32_t settings[MG_SETTING_COUNT])
{
    for (int i = 0; i < MG_SETTING_COUNT; i++)
        settings[i] = (int32_t)mg_world_params[i].fallback;
    for (size_t i = 0; i < presets[preset].count; i++)
        settings[presets[preset].changes[i].setting] = presets[preset].changes[i].value;
}
