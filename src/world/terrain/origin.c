/* The search descends with the ground, and at each level moves to the nearby sample with the least fault. A
 * fault is a sum of penalties, in points: 256 of them are about as bad as having no sea in sight.
 *
 * Where climates are a walk apart, a home must also have enough biomes round it. That is known only at the
 * end of a descent, so the few searches that fall short start again on other continents. */
#include "world/terrain/origin.h"

#include "world/terrain/variety.h"
#include "world/terrain/waterside.h"

#include <stdlib.h>

enum {
    LAST_LEVEL = 5,
    COAST_LEVEL = 9,                /* Down to here the search follows the coast; below, it steps inland. */
    INLAND_HEIGHT = 150 * MG_METRE, /* Where there is no sea, how far above the flooded basins to start. */
    STRIDE = 2,                     /* Samples that it may move at each level. */
    SIGHT = 2 * STRIDE + 3,         /* The radius that it keeps at the last level. */
    RIVER_LEVELS = 2,               /* How many levels before the last it starts to step away from rivers. */
    ISLAND_LEVELS =
        3, /* On an island it starts this far below the first level, and so stays near the middle. */
    WALKING_CLIMATE_SCALE = 8,
    BEST_MOISTURE = MG_NOISE_ONE / 32,
};

/* Points for each plain's rise by which a height is wrong. */
enum { SEA_POINTS = 256, ISLAND_POINTS = 512, SLOPE_POINTS = 8 };

/* Points for each rank of a river, and for each sample squared from the middle of the ground. */
enum { RIVER_POINTS = 60, DISTANCE_POINTS = 40 };

/* How much of each thing costs a point. */
enum {
    CONTINENT_HEIGHT_A_POINT = 8,
    CONTINENT_NOISE_A_POINT = 2,
    MOISTURE_A_POINT = 10,
    REGION_RUGGEDNESS_A_POINT = 3,
    RUGGEDNESS_A_POINT = 4, /* Too much at the spot, or too little in sight. */
    METRES_A_POINT = 2,
};

static bool seeks_variety(const mg_world *world)
{
    return world->settings[MG_SET_CLIMATE_SCALE] <= WALKING_CLIMATE_SCALE;
}

/* A shoal has the height of a coast, but no continent behind it. */
static int32_t lack_of_hinterland(const mg_world *world, const mg_plane *heights, int64_t x, int64_t y)
{
    enum { HINTERLAND_HEIGHT = 60 * MG_METRE };
    int32_t highest = INT32_MIN;
    for (int i = 0; i < 9; i++)
        highest =
            MG_MAX(highest, mg_continent_height(world, *mg_plane_at(heights, x + i % 3 - 1, y + i / 3 - 1)));
    return MG_MAX(HINTERLAND_HEIGHT - highest, 0) / CONTINENT_HEIGHT_A_POINT;
}

/* Starts the search at a sample of the continents' level. Each attempt has a square of its own to look in. */
static bool find_continent(mg_work work, const mg_world *world, int attempt, mg_position *at)
{
    enum { LEVEL = MG_CONTINENT_LEVEL + 1, RADIUS = 11 };
    int32_t east = attempt * (2 * RADIUS + 1);
    mg_rect rect = mg_rect_around(east, 0, RADIUS);
    mg_noise continents = mg_field(world, MG_STREAM_CONTINENTS);
    /* It should be near zero: an average climate or, where all climates are near, a belt of mountains. */
    mg_noise second = mg_field(world, seeks_variety(world) ? MG_STREAM_BELTS : MG_STREAM_MOISTURE);
    mg_plane heights = mg_noise_plane(work, &continents, mg_rect_grow(rect, seeks_variety(world)), LEVEL);
    mg_plane misses = mg_noise_plane(work, &second, rect, LEVEL);
    if (!heights.values || !misses.values)
        return false;
    int32_t goal = world->settings[MG_SET_SEA] ? 0 : 3 * INLAND_HEIGHT;
    int32_t least = INT32_MAX;
    for (int32_t y = -RADIUS; y <= RADIUS; y++) {
        for (int32_t x = -RADIUS; x <= RADIUS; x++) {
            if (DISTANCE_POINTS * (x * x + y * y) >= least)
                continue;
            int32_t fault = abs(mg_continent_height(world, *mg_plane_at(&heights, east + x, y)) - goal) /
                                CONTINENT_HEIGHT_A_POINT +
                            abs(*mg_plane_at(&misses, east + x, y)) / CONTINENT_NOISE_A_POINT +
                            DISTANCE_POINTS * (x * x + y * y);
            if (fault < least && seeks_variety(world))
                fault += lack_of_hinterland(world, &heights, east + x, y);
            if (fault < least) {
                least = fault;
                *at = (mg_position){2 * (east + x), 2 * y};
            }
        }
    }
    return true;
}

/* The extremes of some samples, and their share of the means of nine. */
typedef struct {
    int32_t lowest, highest, mean, greatest_rank, ruggedest, mean_ruggedness, driest, wettest;
} extremes;

/* A sample, and the nine that it is the middle of. */
typedef struct {
    int32_t height, rugged, moisture;
    extremes round;
} surroundings;

MG_INLINE extremes extremes_at(const mg_ground *ground, int64_t x, int64_t y)
{
    mg_drain node = *mg_drainage_at(&ground->drainage, x, y);
    int32_t height = mg_drain_height(node);
    int32_t rugged = *mg_plane_at(&ground->rugged, x, y);
    int32_t moisture = *mg_plane_at(&ground->moisture, x, y);
    return (extremes){height, height,     height / 9, mg_drain_rank(node),
                      rugged, rugged / 9, moisture,   moisture};
}

MG_INLINE extremes merged(extremes a, extremes b)
{
    return (extremes){MG_MIN(a.lowest, b.lowest),
                      MG_MAX(a.highest, b.highest),
                      a.mean + b.mean,
                      MG_MAX(a.greatest_rank, b.greatest_rank),
                      MG_MAX(a.ruggedest, b.ruggedest),
                      a.mean_ruggedness + b.mean_ruggedness,
                      MG_MIN(a.driest, b.driest),
                      MG_MAX(a.wettest, b.wettest)};
}

MG_INLINE extremes column_at(const mg_ground *ground, int64_t x, int64_t y)
{
    return merged(merged(extremes_at(ground, x, y - 1), extremes_at(ground, x, y)),
                  extremes_at(ground, x, y + 1));
}

/* Where climates are small, home should have dry land, wet land, plains and mountains within a walk. */
MG_INLINE int32_t lack_of_variety(surroundings s, int level, int32_t rise)
{
    enum { DRY = -3000, WET = 2500, SPREAD_A_POINT = 16, MOISTURE_A_POINT_FROM_AFAR = 40, PLAINS_LEVEL = 11 };
    int32_t climate =
        level > COAST_LEVEL + 1
            ? abs(s.moisture - BEST_MOISTURE) / MOISTURE_A_POINT_FROM_AFAR
            : (MG_MAX(s.round.driest - DRY, 0) + MG_MAX(WET - s.round.wettest, 0)) / SPREAD_A_POINT;
    int32_t mostly_sea = MG_MAX(-s.round.mean, 0) * SEA_POINTS / rise;
    int32_t no_plains = level <= PLAINS_LEVEL ? MG_MAX(s.round.mean_ruggedness - MG_RUGGED_MAX / 4, 0) : 0;
    return climate + mostly_sea + no_plains + (MG_RUGGED_MAX - s.round.ruggedest) / RUGGEDNESS_A_POINT;
}

/* How poor a region is to start in. Heights count against `rise`, the relief of a plain at this level. */
MG_INLINE int32_t fault_of_region(const mg_world *world, surroundings s, int level, int32_t rise, bool varied)
{
    int32_t climate =
        varied ? lack_of_variety(s, level, rise) : abs(s.moisture - BEST_MOISTURE) / MOISTURE_A_POINT;
    if (!world->settings[MG_SET_SEA])
        return MG_MAX(INLAND_HEIGHT - s.round.lowest, 0) / MG_METRE + s.rugged / REGION_RUGGEDNESS_A_POINT +
               climate;
    int32_t no_sea = MG_MAX(s.round.lowest + rise, 0) * SEA_POINTS / rise;
    int32_t sunken = MG_MAX(rise / 4 - s.height, 0) * SEA_POINTS / rise;
    int32_t no_island =
        mg_scaled(world, MG_MAX(s.round.mean + rise / 2, 0) * ISLAND_POINTS / rise, MG_SET_ISLANDS);
    int32_t no_mountains = (MG_RUGGED_MAX - s.round.ruggedest) / RUGGEDNESS_A_POINT;
    int32_t steep = level <= COAST_LEVEL + 1 ? s.rugged / REGION_RUGGEDNESS_A_POINT : 0;
    return no_sea + sunken + no_island + no_mountains + steep + climate;
}

/* How poor a spot is for a city. At the last level a river outweighs all else, since nothing can move it. */
MG_INLINE int32_t fault_of_spot(const mg_world *world, surroundings s, int level, int32_t rise)
{
    enum { WETTEST = 50000, MILD_MOISTURE = 1500 };
    int32_t river_weight = level == LAST_LEVEL                  ? 2 * WETTEST
                           : level <= LAST_LEVEL + RIVER_LEVELS ? RIVER_POINTS
                                                                : 0;
    int32_t river = MG_MAX(s.round.greatest_rank - MG_RANKS_PER_LEVEL * (level + 1), 0) * river_weight;
    int32_t wet = MG_MIN(MG_MAX(rise - s.round.lowest, 0) * SEA_POINTS / rise, WETTEST);
    int32_t steep = (s.round.highest - s.round.lowest) * SLOPE_POINTS / rise + s.rugged / RUGGEDNESS_A_POINT;
    int32_t lofty = world->settings[MG_SET_SEA] ? MG_MAX(s.height, 0) / MG_METRE / METRES_A_POINT : 0;
    int32_t harsh = seeks_variety(world) ? MG_MAX(abs(s.moisture) - MILD_MOISTURE, 0) / MOISTURE_A_POINT : 0;
    return river + wet + steep + lofty + harsh;
}

typedef enum { REGION, VARIED_REGION, SPOT } sought;

/* `what` is a constant, so that each use drops the extremes that it does not need. */
MG_INLINE mg_position best_of(sought what, const mg_world *world, mg_ground ground, mg_rect rect)
{
    int level = ground.drainage.level;
    int32_t rise = mg_plain_rise(world, MG_MIN(level, MG_CONTINENT_LEVEL - 1));
    mg_position best = {0};
    int32_t least = INT32_MAX;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        extremes here = column_at(&ground, rect.x, y);
        extremes so_far = merged(column_at(&ground, rect.x - 1, y), here);
        for (int64_t x = rect.x; x <= mg_rect_right(rect); x++) {
            extremes east = column_at(&ground, x + 1, y);
            surroundings s = {mg_drain_height(*mg_drainage_at(&ground.drainage, x, y)),
                              *mg_plane_at(&ground.rugged, x, y), *mg_plane_at(&ground.moisture, x, y),
                              merged(so_far, east)};
            int32_t fault = what == SPOT ? fault_of_spot(world, s, level, rise)
                                         : fault_of_region(world, s, level, rise, what == VARIED_REGION);
            best = fault < least ? (mg_position){x, y} : best;
            least = MG_MIN(fault, least);
            so_far = merged(here, east);
            here = east;
        }
    }
    return best;
}

static mg_position best_near(const mg_world *world, const mg_ground *ground, int32_t stride, mg_position at)
{
    mg_rect rect = mg_rect_around(at.x, at.y, stride);
    if (ground->drainage.level < COAST_LEVEL || mg_is_island(world))
        return best_of(SPOT, world, *ground, rect);
    return seeks_variety(world) ? best_of(VARIED_REGION, world, *ground, rect)
                                : best_of(REGION, world, *ground, rect);
}

typedef struct {
    mg_position cell;
    int biomes; /* Round it, if it is checked. */
} home;

/* An island has nowhere else to go. */
static bool is_checked(const mg_world *world)
{
    return seeks_variety(world) && world->settings[MG_SET_CLIMATE] && !mg_is_island(world);
}

/* The samples that the search may move at a level. One whose result is checked can afford to look less. */
static int32_t stride_at(const mg_world *world, int level)
{
    if (level == LAST_LEVEL)
        return SIGHT - (mg_home_is_waterside(world) ? MG_WATERSIDE_SIGHT : 2);
    return is_checked(world) && level > MG_VARIETY_LEVEL ? 1 : STRIDE;
}

/* The samples that it must have in view there, so as to afford that move and all that follow. */
static int32_t sight_at(const mg_world *world, int level)
{
    return level == LAST_LEVEL ? SIGHT : stride_at(world, level) + sight_at(world, level - 1) / 2 + 2;
}

static bool find_home(mg_work work, const mg_world *world, int attempt, mg_ground *descent, home *found)
{
    mg_position at = {0};
    int first = MG_CONTINENT_LEVEL;
    if (mg_is_island(world)) {
        first = MG_MAX(mg_first_level(world) - ISLAND_LEVELS, LAST_LEVEL);
        at.x = at.y = 1 << (mg_first_level(world) - first - 1);
    } else if (!find_continent(work, world, attempt, &at)) {
        return false;
    }
    mg_ground_noises noises = mg_ground_noises_of(world);
    for (int level = first; level >= LAST_LEVEL; level--) {
        const mg_ground *ground = &descent[level];
        descent[level] = mg_ground_descend(work, world, &noises, level == first ? NULL : ground + 1,
                                           mg_rect_around(at.x, at.y, sight_at(world, level)), level);
        if (!mg_ground_ok(ground))
            return false;
        int32_t stride = stride_at(world, level);
        if (level > MG_WATERSIDE_LEVEL || !mg_home_is_waterside(world))
            at = best_near(world, ground, stride, at);
        else if (!mg_seek_waterside(work, world, ground, stride, &at))
            return false;
        at = (mg_position){2 * at.x + 1, 2 * at.y + 1};
    }
    /* `at` is now in half samples, at the middle of the last one. */
    *found = (home){{at.x * (1 << (LAST_LEVEL - 1)), at.y * (1 << (LAST_LEVEL - 1))}, 0};
    if (is_checked(world))
        found->biomes =
            mg_count_biomes(work, world, &descent[MG_VARIETY_LEVEL], found->cell.x, found->cell.y);
    return found->biomes >= 0;
}

bool mg_find_origin(mg_work work, const mg_world *world, mg_position *origin,
                    mg_ground descent[MG_CONTINENT_LEVEL + 1])
{
    /* With this many, the `fantasy` pack has 16 kinds of land on average, and none under 8 has been seen. */
    enum { ENOUGH_BIOMES = 9, MOST_ATTEMPTS = 8 };
    int attempts = is_checked(world) ? MOST_ATTEMPTS : 1;
    mg_arena_mark mark = mg_arena_here(work.arena);
    home best = {.biomes = -1};
    for (int attempt = 0; attempt < attempts && best.biomes < ENOUGH_BIOMES; attempt++) {
        home found;
        mg_arena_rewind(work.arena, mark);
        if (!find_home(work, world, attempt, descent, &found))
            return false;
        best = found.biomes > best.biomes ? found : best;
    }
    *origin = best.cell;
    return true;
}
