#include "world/terrain/island.h"

#include <stdlib.h>

enum {
    LEAST_LEVEL = 6,
    RADIUS = 1024,          /* Distances here are in 1024ths of the island's radius. */
    SHELF = RADIUS * 5 / 4, /* From here out the sea bed falls three times as fast, */
    FARTHEST = 4 * RADIUS,  /* and from here it is level. */
    SUMMIT = 1300,          /* The cone's height, in units of the continents' noise. */
    BAYS = 800,             /* The noise that makes bays and capes of its outline. */
    MASSIF_OFFSET = 420,    /* It stands to one side, which leaves the middle for home. */
    MASSIF_FALL = 12,       /* How fast it gives way to lowland across its length; */
    MASSIF_LENGTH = 2,      /* along it, this many times slower. */
    MASSIF_END = 750,       /* From here out it fades, or it would raise land far out at sea. */
};

int mg_island_level(const mg_world *world)
{
    return MG_MAX(mg_highest_bit((unsigned)world->settings[MG_SET_ISLAND_RADIUS]) - 1, LEAST_LEVEL);
}

/* From the island's middle, which is that of sample 0 at its own level, to the middle of a sample. */
static int32_t offset_of(const mg_world *world, int64_t sample, int level)
{
    int64_t cells = sample * (1 << level) + (1 << (level - 1)) - (1 << (mg_island_level(world) - 1));
    return (int32_t)MG_CLAMP(cells * RADIUS / world->settings[MG_SET_ISLAND_RADIUS], -FARTHEST, FARTHEST);
}

static int32_t length_of(int64_t x, int64_t y)
{
    return (int32_t)mg_isqrt((uint64_t)(x * x + y * y));
}

mg_plane mg_island_land(mg_work work, const mg_world *world, mg_rect rect, int level)
{
    mg_noise bays = {.seed = mg_stream_seed(world, MG_STREAM_CONTINENTS)};
    bays.amplitude[mg_island_level(world) + 1] = BAYS;
    mg_plane land = mg_noise_plane(work, &bays, rect, level);
    for (int64_t y = rect.y; land.values && y <= mg_rect_bottom(rect); y++) {
        for (int64_t x = rect.x; x <= mg_rect_right(rect); x++) {
            int32_t out = MG_MIN(length_of(offset_of(world, x, level), offset_of(world, y, level)), FARTHEST);
            int16_t *value = mg_plane_at(&land, x, y);
            /* The bays leave the middle alone, so that it is always dry. */
            *value = (int16_t)((*value * MG_MIN(out, RADIUS) +
                                SUMMIT * (RADIUS - out - 2 * MG_MAX(out - SHELF, 0))) /
                               RADIUS);
        }
    }
    return land;
}

mg_plane mg_island_belts(mg_work work, const mg_world *world, mg_rect rect, int level)
{
    mg_rng rng = {mg_stream_seed(world, MG_STREAM_BELTS)};
    int32_t east = mg_rng_between(&rng, -RADIUS, RADIUS);
    int32_t south = mg_rng_between(&rng, -RADIUS, RADIUS) | 1;
    int32_t length = length_of(east, south);
    length = MG_MAX(length, 1);
    mg_plane belts = mg_plane_zeroed(work, rect, level);
    for (int64_t y = rect.y; belts.values && y <= mg_rect_bottom(rect); y++) {
        for (int64_t x = rect.x; x <= mg_rect_right(rect); x++) {
            int32_t dx = offset_of(world, x, level);
            int32_t dy = offset_of(world, y, level);
            int32_t across = (dx * east + dy * south) / length - MASSIF_OFFSET;
            int32_t along = (dy * east - dx * south) / length;
            int32_t off =
                length_of(across, along / MASSIF_LENGTH) + 2 * MG_MAX(length_of(dx, dy) - MASSIF_END, 0);
            *mg_plane_at(&belts, x, y) = (int16_t)MG_MIN(off * MASSIF_FALL, MG_NOISE_ONE * 3 / 2);
        }
    }
    return belts;
}
