/* Each sample is given its biomes by warmth and moisture, as on a Whittaker diagram, and by its height. The
 * map itself has more kinds of land than these, since patches smaller than a sample are missed. */
#include "world/terrain/variety.h"

#include "world/terrain/survey.h"

enum {
    ICE = 1 << 0,
    TUNDRA = 1 << 1,
    DUNES = 1 << 2,
    DESERT = 1 << 3,
    STEPPE = 1 << 4,
    SAVANNA = 1 << 5,
    FIELD = 1 << 6,
    WOOD = 1 << 7,
    MEADOW = 1 << 8 | WOOD,
    TAIGA = 1 << 9 | MEADOW,
    BROADLEAF = 1 << 10 | MEADOW,
    JUNGLE = 1 << 11 | MEADOW,
    MARSH = 1 << 12,
    HILLS = 1 << 13,
    MOUNTAIN = 1 << 14,
    SHORE = 1 << 15,
};

static const int16_t moisture_steps[] = {-5400, MG_DESERT_MOISTURE, -1800, 900, 2400};
static const int16_t warmth_steps[] = {MG_SNOW_WARMTH, MG_TUNDRA_WARMTH, 12 * MG_DEGREE, 18 * MG_DEGREE,
                                       21 * MG_DEGREE};

/* From cold to hot, and in each row from dry to wet. */
static const uint16_t biomes[MG_COUNT(warmth_steps) + 1][MG_COUNT(moisture_steps) + 1] = {
    {ICE, ICE, ICE, ICE, ICE, ICE},
    {TUNDRA, TUNDRA, TUNDRA, TUNDRA, TUNDRA, TUNDRA},
    {DESERT, STEPPE, STEPPE, FIELD, TAIGA, TAIGA | MARSH},
    {DUNES, DESERT, STEPPE, FIELD, MEADOW, MEADOW | MARSH},
    {DUNES, DESERT, SAVANNA, FIELD, BROADLEAF, BROADLEAF | MARSH},
    {DUNES, DESERT, SAVANNA, FIELD, JUNGLE, JUNGLE | MARSH},
};

MG_INLINE int band_of(int32_t value, const int16_t *steps, size_t count)
{
    int band = 0;
    for (size_t i = 0; i < count; i++)
        band += value > steps[i];
    return band;
}

MG_INLINE uint32_t biomes_of(const mg_world *world, int32_t height, int32_t warmth, int32_t moisture)
{
    const int32_t *settings = world->settings;
    int32_t aloft = mg_warmth_aloft(warmth + settings[MG_SET_WARMTH] * MG_DEGREE, height);
    if (height > settings[MG_SET_ROCK_LINE] * MG_METRE && aloft > MG_SNOW_WARMTH)
        return MOUNTAIN;
    return biomes[band_of(aloft, warmth_steps, MG_COUNT(warmth_steps))]
                 [band_of(moisture + mg_rain(world), moisture_steps, MG_COUNT(moisture_steps))] |
           (height > settings[MG_SET_HILL_LINE] * MG_METRE && aloft > MG_TUNDRA_WARMTH ? HILLS : 0);
}

int mg_count_biomes(mg_work work, const mg_world *world, const mg_ground *ground, int64_t x, int64_t y)
{
    enum { SAMPLE = 1 << MG_VARIETY_LEVEL, REACH = MG_VARIETY_RADIUS - SAMPLE / 2, LAND_FOR_A_BIOME = 6 };
    mg_rect rect = ground->drainage.rect;
    mg_noise noise = mg_field(world, MG_STREAM_WARMTH);
    mg_plane warmth = mg_noise_plane(work, &noise, rect, MG_VARIETY_LEVEL);
    if (!warmth.values)
        return -1;
    uint32_t seen = 0;
    int land = 0;
    for (int64_t row = rect.y; row <= mg_rect_bottom(rect); row++) {
        int64_t south = row * SAMPLE + SAMPLE / 2 - y;
        for (int64_t column = rect.x; column <= mg_rect_right(rect); column++) {
            int64_t east = column * SAMPLE + SAMPLE / 2 - x;
            if (east * east + south * south > REACH * REACH)
                continue;
            int32_t height = mg_drain_height(*mg_drainage_at(&ground->drainage, column, row));
            land += height > 0;
            seen |= height > 0 ? biomes_of(world, height, *mg_plane_at(&warmth, column, row),
                                           *mg_plane_at(&ground->moisture, column, row))
                               : SHORE;
        }
    }
    return MG_MIN(mg_count_bits(seen), land / LAND_FOR_A_BIOME);
}
