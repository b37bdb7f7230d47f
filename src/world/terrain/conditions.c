/* Weighs height, ruggedness, moisture and latitude into the planes that the layers threshold. The numbers are
 * the look of the world, and all in the units of the planes that they are added to. */
#include "world/terrain/conditions.h"

#include "world/terrain/waterside.h"

#include <stdlib.h>

enum {
    POLAR_CHILL = 30 * MG_DEGREE,
    LATITUDE_BITS = 12,
    TREE_LINE = MG_TUNDRA_WARMTH + 3 * MG_DEGREE, /* Woods thin out from this warmth down. */
    PARCHED_MOISTURE = -1200,                     /* Below this, woods, lakes and swamps grow rare. */
    DESERT_BY_CHILL = -2,                         /* A name A_BY_B is what a unit of B adds to A. */

    SHORE_RANGE = 800,   /* The coast plane follows the height up to here, */
    INLAND_RANGE = 5000, /* and adds a quarter of it, up to this much. */

    OPEN_COUNTRY = -500,  /* The forest bias of an average climate. */
    BAREST_PLAIN = -4200, /* That which still leaves the odd copse. */
    RIVERSIDE_WOOD = 2000,
    WOOD_BY_DROUGHT = -2,
    WOOD_BY_CHILL = -5,
    WAVER_BITS = 15, /* The compass is off by up to noise / 2^15 of the distance. */

    LAKE_LIMIT = 13000,     /* Leaves the lake plane room for its finer octaves. */
    LAKE_FREE_COAST = 1800, /* Lakes keep inland of this coast value, */
    FLOODED_COAST = 1000,   /* but where there is no sea they fill all below this one. */
    USUAL_SHORTFALL = 6,
    GREATEST_SHORTFALL = 9,
    LAKE_BY_SHORTFALL = -480,
    LAKE_BY_RUGGEDNESS = -20,
    LAKE_BY_DROUGHT = -2,
    LAKE_BY_SEASIDE = -6,
    LAKE_BY_FLOODING = 8,
    LOST_DEPTH_EIGHTHS = 5, /* Kept shallow, lakes have ragged shores. */

    SWAMP_BY_RUGGEDNESS = -24,

    BRIDGE_COST = 100,
    WOOD_COST_SHIFT = 7,   /* A road costs one more for each 2^7 of forest bias, */
    RUGGED_COST_SHIFT = 4, /* and for each 2^4 of ruggedness. */
};

static int32_t warmth_by_latitude(const mg_survey *survey, int64_t y)
{
    int64_t pole = survey->world->settings[MG_SET_POLE_DISTANCE];
    int64_t from_equator = pole - llabs(llabs(y - survey->origin.y) % (2 * pole) - pole);
    int64_t latitude = (from_equator << LATITUDE_BITS) / pole;
    return survey->world->settings[MG_SET_WARMTH] * MG_DEGREE -
           (int32_t)(latitude * latitude * latitude * POLAR_CHILL >> (3 * LATITUDE_BITS));
}

static int64_t middle_of(int64_t sample, int level)
{
    return (2 * sample + 1) * (1 << (level - 1));
}

MG_INLINE int32_t within(int32_t value, int32_t limit)
{
    return MG_CLAMP(value, -limit, limit);
}

/* Height as a share of the relief round about, so that flat and steep coasts are ragged alike. */
MG_INLINE int32_t coast_of(int32_t height, int32_t rugged)
{
    /* Four tangents to 256 / (1 + rugged / 27). */
    int32_t gentle = MG_MAX(256 - 5 * rugged, 170 - (uint16_t)(4 * rugged) / 3);
    int32_t steep = MG_MAX(70 - (uint16_t)rugged / 5, 24 - (rugged >> 6));
    int32_t share = height * MG_MAX(gentle, steep) >> 8;
    return within(share, SHORE_RANGE) + within(share >> 2, INLAND_RANGE);
}

/* Turns the woodland plane's bare noise into the forest bias that climate and compass give. The compass
 * wavers by some degrees, so that from afar the woods do not end at a ruled line. */
static void bias_woodland(const mg_survey *survey)
{
    const int32_t *settings = survey->world->settings;
    const mg_plane *woodland = &survey->woodland;
    int64_t north = settings[MG_SET_FOREST_NORTH];
    int64_t east = settings[MG_SET_FOREST_EAST];
    int64_t south = settings[MG_SET_FOREST_SOUTH];
    int64_t west = settings[MG_SET_FOREST_WEST];
    if (north + east + south + west == 0 && settings[MG_SET_CLIMATE])
        return;
    int64_t most = settings[MG_SET_FOREST_BIAS_MAX] * MG_CHUNK_SIZE;
    for (int64_t row = woodland->rect.y; row <= mg_rect_bottom(woodland->rect); row++) {
        int16_t *values = mg_plane_at(woodland, woodland->rect.x, row);
        const int16_t *moisture = mg_plane_at(&survey->ground.moisture, woodland->rect.x, row);
        int64_t y = middle_of(row, woodland->level) - survey->origin.y;
        for (int32_t i = 0; i < woodland->rect.width; i++) {
            int64_t x = middle_of(woodland->rect.x + i, woodland->level) - survey->origin.x;
            int64_t waver = 2 * values[i] + moisture[i];
            int64_t across = x + (llabs(y) * waver >> WAVER_BITS);
            int64_t down = y + (llabs(x) * waver >> WAVER_BITS);
            int64_t bias = MG_MAX(across * east, -across * west) + MG_MAX(down * south, -down * north);
            values[i] = (int16_t)(settings[MG_SET_CLIMATE] * values[i] +
                                  MG_MIN(bias, most) * MG_NOISE_ONE / (MG_DECIMAL_ONE * MG_CHUNK_SIZE));
        }
    }
}

/* What is known of one sample. A mask has all its bits set or none, and `climate` and `sea` are masks. */
typedef struct {
    int32_t rugged, coast;
    int32_t wet, parched, chill; /* All 0 in a world with no climate. */
    int32_t shortfall;           /* The ranks by which its stream falls short of being a river. */
    int32_t on_river;            /* A mask. */
} place;

/* Lakes reach furthest up the greatest side valleys, and shun slopes and drought. */
MG_INLINE int32_t lake_of(place at, int32_t noise, int32_t sea, int32_t lake_level)
{
    int32_t water = noise + LAKE_BY_SHORTFALL * (at.shortfall - USUAL_SHORTFALL) +
                    LAKE_BY_RUGGEDNESS * at.rugged + LAKE_BY_DROUGHT * at.parched;
    water += (sea ? LAKE_BY_SEASIDE : LAKE_BY_FLOODING) *
             MG_MAX((sea ? LAKE_FREE_COAST : FLOODED_COAST) - at.coast, 0);
    return within(water - (LOST_DEPTH_EIGHTHS * MG_MAX(water - lake_level, 0) >> 3), LAKE_LIMIT);
}

MG_INLINE int32_t woodland_of(place at, int32_t bias, int32_t climate)
{
    int32_t wood = MG_MAX(bias + (climate & OPEN_COUNTRY) + (at.wet >> 1), BAREST_PLAIN);
    return within(wood + (climate & at.on_river & RIVERSIDE_WOOD) + WOOD_BY_DROUGHT * at.parched +
                      WOOD_BY_CHILL * at.chill,
                  MG_NOISE_ONE / 2);
}

MG_INLINE void compose_body(const mg_survey *survey)
{
    const mg_world *world = survey->world;
    mg_rect rect = survey->coast.rect;
    int level = survey->coast.level;
    int32_t climate = -world->settings[MG_SET_CLIMATE];
    int32_t sea = -world->settings[MG_SET_SEA];
    int32_t rain = mg_rain(world);
    int32_t river_rank = survey->river_rank;
    int32_t lake_level = survey->lake_level;
    /* The cells' coast is refined from the survey's own level, whatever the ground does below it. */
    int32_t unseen_rise = mg_unseen_rise(world, level) - mg_unseen_rise(world, MG_SURVEY_LEVEL);
    /* In an overview every sample is on some river. */
    int32_t least_shortfall = level == MG_SURVEY_LEVEL ? 0 : USUAL_SHORTFALL;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const mg_drain *nodes = mg_drainage_at(&survey->ground.drainage, rect.x, y);
        const int16_t *rugged = mg_plane_at(&survey->ground.rugged, rect.x, y);
        const int16_t *moisture = mg_plane_at(&survey->ground.moisture, rect.x, y);
        int16_t *coast = mg_plane_at(&survey->coast, rect.x, y);
        int16_t *lake = mg_plane_at(&survey->lake, rect.x, y);
        int16_t *woodland = mg_plane_at(&survey->woodland, rect.x, y);
        int16_t *warmth = mg_plane_at(&survey->warmth, rect.x, y);
        int16_t *aridity = mg_plane_at(&survey->aridity, rect.x, y);
        int16_t *swamp_bias = mg_plane_at(&survey->swamp_bias, rect.x, y);
        int16_t *road_cost = mg_plane_at(&survey->road_cost, rect.x, y);
        int32_t latitude = warmth_by_latitude(survey, middle_of(y, level));
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < mg_whole_half_lanes(rect.width); x++) {
            int32_t height = mg_expected_height(nodes[x], rugged[x], unseen_rise);
            int32_t warm = warmth[x] + latitude;
            place at = {.rugged = rugged[x],
                        .coast = coast_of(height, rugged[x]),
                        .wet = climate & (moisture[x] + rain)};
            at.parched = MG_MAX(PARCHED_MOISTURE - at.wet, 0);
            at.chill = climate & MG_MAX(TREE_LINE - mg_warmth_aloft(warm, height), 0);
            at.shortfall =
                MG_CLAMP(river_rank - mg_drain_rank(nodes[x]), least_shortfall, GREATEST_SHORTFALL);
            at.on_river = -(at.shortfall == 0);
            int32_t wood = woodland_of(at, woodland[x], climate);

            coast[x] = (int16_t)((sea & at.coast) | (~sea & MG_NOISE_ONE));
            lake[x] = (int16_t)lake_of(at, lake[x], sea, lake_level);
            woodland[x] = (int16_t)wood;
            warmth[x] = (int16_t)warm;
            aridity[x] =
                (int16_t)within(MG_DESERT_MOISTURE - at.wet + DESERT_BY_CHILL * at.chill, MG_NOISE_ONE);
            swamp_bias[x] = (int16_t)MG_MAX(SWAMP_BY_RUGGEDNESS * at.rugged - at.parched, -MG_NOISE_ONE / 2);
            road_cost[x] = (int16_t)(MG_LEAST_ROAD_COST + (MG_MAX(wood, 0) >> WOOD_COST_SHIFT) +
                                     (at.rugged >> RUGGED_COST_SHIFT) + (at.on_river & BRIDGE_COST));
        }
    }
}
MG_KERNEL(compose, mg_survey)

/* The least coast value of a sample that is the root of `distance2` from the origin's. A waterside home
 * stands on that one sample, which is raised enough to outweigh shallow sea in the eight round it. */
static int32_t least_coast(const mg_world *world, int32_t firm, int32_t distance2)
{
    enum { SHALLOWS = -800, OWN_WEIGHT = 34, ALL_WEIGHT = 64 }; /* A little under the B-spline's. */
    if (!mg_home_is_waterside(world))
        return firm;
    return distance2 ? SHALLOWS : SHALLOWS + (firm - SHALLOWS) * ALL_WEIGHT / OWN_WEIGHT;
}

/* Whatever the settings, cell (0,0) is dry land. */
static void secure_origin(const mg_survey *survey)
{
    enum { RADIUS = 4, SLOPE = 2200 };

    int32_t firm = mg_noise_swing(&survey->coast_noise, MG_SURVEY_LEVEL, 0);
    int32_t dry = survey->lake_level - mg_noise_swing(&survey->lake_noise, MG_SURVEY_LEVEL, 0);
    for (int32_t dy = -RADIUS; dy <= RADIUS; dy++) {
        for (int32_t dx = -RADIUS; dx <= RADIUS; dx++) {
            int64_t x = (survey->origin.x >> MG_SURVEY_LEVEL) + dx;
            int64_t y = (survey->origin.y >> MG_SURVEY_LEVEL) + dy;
            if (!mg_rect_holds(survey->coast.rect, x, y))
                continue;
            int32_t slack = MG_MAX(dx * dx + dy * dy - 2, 0) * SLOPE;
            int16_t *coast = mg_plane_at(&survey->coast, x, y);
            int16_t *lake = mg_plane_at(&survey->lake, x, y);
            *coast = (int16_t)MG_MAX(*coast, least_coast(survey->world, firm, dx * dx + dy * dy) - slack);
            *lake = (int16_t)MG_MIN(*lake, dry + slack);
        }
    }
}

void mg_weigh_conditions(const mg_survey *survey)
{
    bias_woodland(survey);
    compose(survey->work.simd, survey);
    if (survey->coast.level == MG_SURVEY_LEVEL)
        secure_origin(survey);
}
