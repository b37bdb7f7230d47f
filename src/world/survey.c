#include "world/survey.h"

#include "world/basins.h"
#include "world/memos.h"

#include <stdlib.h>

enum {
    NO_RIVERS = 64,
    LAKE_SWING = 10000,   /* The most that those octaves add up to. */
    BAREST_PLAIN = -4200, /* The forest bias that still leaves the odd copse. */
    RIVERSIDE_WOOD = 2000,

    OPEN_COUNTRY = -500, /* The forest bias of an average climate. */
    POLAR_CHILL = 30 * MG_DEGREE,
    DESERT_MOISTURE = -3600,
    LAKE_LIMIT = 13000, /* Leaves the lake plane room for its finer octaves. */

};

static int32_t warmth_by_latitude(const mg_survey *survey, int64_t y)
{
    int64_t pole = survey->world->settings[MG_SET_POLE_DISTANCE];
    int64_t from_equator = pole - llabs(llabs(y - survey->origin.y) % (2 * pole) - pole);
    int64_t latitude = from_equator * 4096 / pole;
    return survey->world->settings[MG_SET_WARMTH] * MG_DEGREE -
           (int32_t)(latitude * latitude * latitude * POLAR_CHILL >> 36);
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
    int32_t gentle = MG_MAX(256 - 5 * rugged, 170 - 4 * rugged / 3);
    int32_t steep = MG_MAX(70 - rugged / 5, 24 - rugged / 64);
    int32_t share = height * MG_MAX(gentle, steep) >> 8;
    return within(share, 800) + within(share >> 2, 5000);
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
            int64_t across = x + (llabs(y) * waver >> 15);
            int64_t down = y + (llabs(x) * waver >> 15);
            int64_t bias = MG_MAX(across * east, -across * west) + MG_MAX(down * south, -down * north);
            values[i] = (int16_t)(settings[MG_SET_CLIMATE] * values[i] +
                                  MG_MIN(bias, most) * MG_NOISE_ONE / (MG_DECIMAL_ONE * MG_CHUNK_SIZE));
        }
    }
}

/* The lake and warmth planes arrive holding their bare noise. */
MG_INLINE void compose_body(const mg_survey *survey)
{
    const mg_world *world = survey->world;
    mg_rect rect = survey->coast.rect;
    int level = survey->coast.level;
    int32_t climate = world->settings[MG_SET_CLIMATE];
    int32_t sea = world->settings[MG_SET_SEA];
    int32_t rain = mg_scaled(world, MG_NOISE_ONE, MG_SET_MOISTURE);

    int32_t river_rank = survey->river_rank;
    int32_t lake_level = survey->lake_level;
    /* The cells' coast is refined from the survey's own level, whatever the ground does below it. */
    int32_t unseen_rise = mg_unseen_rise(world, level) - mg_unseen_rise(world, MG_SURVEY_LEVEL);
    /* Lakes reach furthest up the greatest side valleys. An overview sees none, and takes the average. */
    int32_t least_shortfall = level == MG_SURVEY_LEVEL ? 0 : 6;

    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const mg_node *nodes = mg_drainage_at(&survey->ground.drainage, rect.x, y);
        const int16_t *rugged = mg_plane_at(&survey->ground.rugged, rect.x, y);
        const int16_t *moisture = mg_plane_at(&survey->ground.moisture, rect.x, y);
        int16_t *coast = mg_plane_at(&survey->coast, rect.x, y);
        int16_t *lake = mg_plane_at(&survey->lake, rect.x, y);
        int16_t *woodland = mg_plane_at(&survey->woodland, rect.x, y);
        int16_t *warmth = mg_plane_at(&survey->warmth, rect.x, y);
        int16_t *aridity = mg_plane_at(&survey->aridity, rect.x, y);
        int16_t *damp = mg_plane_at(&survey->damp, rect.x, y);
        int16_t *toil = mg_plane_at(&survey->toil, rect.x, y);

        int32_t latitude = warmth_by_latitude(survey, middle_of(y, level));
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < mg_whole_lanes(rect.width); x++) {
            int32_t height = mg_expected_height(nodes[x], rugged[x], unseen_rise);
            int32_t shore = coast_of(height, rugged[x]);
            int32_t warm = warmth[x] + latitude;
            int32_t warm_here = warm - (MG_MAX(height, 0) >> 5) * MG_LAPSE / 256;
            int32_t wet = climate * (moisture[x] + rain);
            int32_t parched = MG_MAX(-wet - 1200, 0);
            int32_t chill = climate * MG_MAX(MG_TUNDRA_WARMTH + 3 * MG_DEGREE - warm_here, 0);
            int32_t shortfall = MG_CLAMP(river_rank - mg_node_rank(nodes[x]), least_shortfall, 9);

            int32_t water = lake[x] + (6 - shortfall) * 480 - rugged[x] * 20 - 2 * parched;
            water += sea * -6 * MG_MAX(1800 - shore, 0) + (1 - sea) * 8 * MG_MAX(1000 - shore, 0);
            /* Shallow lakes have ragged shores. */
            water = within(water - 5 * MG_MAX(water - lake_level, 0) / 8, LAKE_LIMIT);
            int32_t on_river = MG_MAX(1 - shortfall, 0);
            int32_t wood = MG_MAX(woodland[x] + climate * OPEN_COUNTRY + (wet >> 1), BAREST_PLAIN) +
                           climate * on_river * RIVERSIDE_WOOD - 2 * parched - 5 * chill;
            wood = within(wood, MG_NOISE_ONE / 2);

            coast[x] = (int16_t)(sea * shore + (1 - sea) * MG_NOISE_ONE);
            lake[x] = (int16_t)water;
            woodland[x] = (int16_t)wood;
            warmth[x] = (int16_t)warm;
            aridity[x] = (int16_t)within(DESERT_MOISTURE - wet - 2 * chill, MG_NOISE_ONE);
            damp[x] = (int16_t)-MG_MIN(rugged[x] * 24 + parched, MG_NOISE_ONE / 2);

            toil[x] = (int16_t)(64 + (MG_MAX(wood, 0) >> 7) + (rugged[x] >> 4) + 100 * on_river);
        }
    }
}
MG_KERNEL(compose, mg_survey)

/* Whatever the settings, cell (0,0) is dry land. */
static void secure_origin(mg_survey *survey)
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
            *coast = (int16_t)MG_MAX(*coast, firm - slack);
            *lake = (int16_t)MG_MIN(*lake, dry + slack);
        }
    }
}

/* The octaves that come after mg_confine_lakes would, at full strength, make lakes of their own. */
static mg_noise lake_noise_of(const mg_world *world)
{
    mg_noise noise = mg_set_field(world, MG_STREAM_LAKES, MG_SET_LAKE_FREQUENCY);
    noise.amplitude[MG_SURVEY_LEVEL] /= 2;
    int32_t swing = mg_noise_swing(&noise, MG_SURVEY_LEVEL, 0);
    for (int level = 1; swing > LAKE_SWING && level <= MG_SURVEY_LEVEL; level++)
        noise.amplitude[level] = (int16_t)(noise.amplitude[level] * LAKE_SWING / swing);
    return noise;
}

mg_status mg_survey_begin(mg_survey *survey, const mg_world *world, const mg_memo *memo, mg_arena *arena,
                          mg_error *error)
{

    const int32_t *settings = world->settings;
    *survey = (mg_survey){
        .world = world,
        .work.arena = arena,
        .memo = memo,
        .river_rank = settings[MG_SET_RIVER_SCALE] ? 35 - settings[MG_SET_RIVER_DENSITY] : NO_RIVERS,
        .lake_level = mg_unshaped(settings[MG_SET_LAKE_THRESHOLD], settings[MG_SET_LAKE_POWER]),
        .coast_noise = mg_field(world, MG_STREAM_COAST),
        .lake_noise = lake_noise_of(world),
    };

    MG_TRY(mg_simd_choose(&survey->work.simd, error));
    if (mg_recall_origin(survey))
        return MG_OK;
    if (!mg_find_origin(survey->work, world, &survey->origin))
        return mg_no_memory(error);
    mg_remember_origin(survey);
    return MG_OK;
}

static bool cover(mg_survey *survey, mg_rect rect, int level, int stream_level)
{
    enum { STREAM_MARGIN = 5 };
    mg_work work = survey->work;
    const mg_world *world = survey->world;

    rect = mg_rect_grow(rect, MG_LAKE_STEPS);

    mg_rect streams = mg_ground_support(rect, stream_level - level);
    mg_ground coarse =
        mg_ground_refine(work, world, NULL,
                         stream_level > level ? mg_rect_grow(streams, STREAM_MARGIN) : streams, stream_level);
    survey->streams = coarse.drainage;
    survey->ground = mg_ground_refine(work, world, &coarse, rect, level);

    mg_noise woodland = mg_field(world, MG_STREAM_WOODLAND);
    mg_noise warmth = mg_field(world, MG_STREAM_WARMTH);
    if (level > MG_SURVEY_LEVEL)
        woodland = mg_noise_calmed(woodland, level);
    survey->lake = mg_noise_plane(work, &survey->lake_noise, rect, level);
    survey->woodland = mg_noise_plane(work, &woodland, rect, level);
    survey->warmth = mg_noise_plane(work, &warmth, rect, level);
    survey->coast = mg_plane_new(work, rect, level);
    survey->aridity = mg_plane_new(work, rect, level);
    survey->damp = mg_plane_new(work, rect, level);
    survey->toil = mg_plane_new(work, rect, level);

    if (!mg_ground_ok(&survey->ground) || !survey->lake.values || !survey->woodland.values ||
        !survey->warmth.values || !survey->coast.values || !survey->aridity.values || !survey->damp.values ||
        !survey->toil.values)
        return false;
    bias_woodland(survey);
    compose(work.simd, survey);
    if (level > MG_SURVEY_LEVEL)
        return true;
    secure_origin(survey);
    return mg_confine_lakes(survey);
}

bool mg_survey_cover(mg_survey *survey, mg_rect rect, int shift)
{
    enum { LARGEST_SHARED = 96 };
    int level = MG_MAX(shift, MG_SURVEY_LEVEL);
    int stream_level = MG_CLAMP(shift + 2, MG_SURVEY_LEVEL, MG_CONTINENT_LEVEL);
    if (!survey->memo || stream_level > MG_SURVEY_LEVEL || MG_MAX(rect.width, rect.height) > LARGEST_SHARED)
        return cover(survey, rect, level, stream_level);
    mg_rect shared = mg_shared_survey_rect(rect);
    if (mg_recall_survey(survey, shared))
        return true;
    if (!mg_is_popular(survey, shared))
        return cover(survey, rect, level, stream_level);
    if (!cover(survey, shared, level, stream_level))
        return false;
    mg_remember_survey(survey, shared);
    return true;
}
