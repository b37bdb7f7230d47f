#include "world/regions/realms.h"

enum {
    /* A dozen cities, and the spots that the land turns down. */
    SPOTS_IN_A_PROVINCE = 14,
    LEAST_DENSITY = 100,
    LEAST_SPACING = 192,
    PROVINCES_ACROSS_A_REALM = 4,
    JITTER_PERCENT = 42,
};

mg_region_lattice mg_province_lattice(const mg_world *world)
{
    uint64_t apart = (uint64_t)world->settings[MG_SET_CITY_SPACING];
    uint64_t density = (uint64_t)MG_MAX(world->settings[MG_SET_CITY_DENSITY], LEAST_DENSITY);
    int32_t spacing = (int32_t)mg_isqrt(apart * apart * SPOTS_IN_A_PROVINCE * MG_DECIMAL_ONE / density);
    return (mg_region_lattice){mg_stream_seed(world, MG_STREAM_PROVINCES), MG_MAX(spacing, LEAST_SPACING)};
}

static mg_region_lattice realms_of(const mg_world *world, mg_region_lattice provinces)
{
    return (mg_region_lattice){mg_stream_seed(world, MG_STREAM_REALMS),
                               provinces.spacing * PROVINCES_ACROSS_A_REALM};
}

mg_region_lattice mg_realm_lattice(const mg_world *world)
{
    return realms_of(world, mg_province_lattice(world));
}

/* Every other row is moved by half a square, so that borders favour no axis. */
static int64_t stagger(mg_region_lattice lattice, int64_t row)
{
    return (row & 1) * lattice.spacing / 2;
}

static mg_position jittered(mg_region_lattice lattice, mg_position square, uint64_t random)
{
    int64_t play = square.x || square.y ? (int64_t)lattice.spacing * JITTER_PERCENT / 100 : 0;
    return (mg_position){square.x * lattice.spacing + stagger(lattice, square.y) +
                             ((int16_t)random * play >> 15),
                         square.y * lattice.spacing + ((int16_t)(random >> 16) * play >> 15)};
}

mg_position mg_region_centre(mg_region_lattice lattice, mg_position square)
{
    return jittered(lattice, square, mg_hash_at(lattice.seed, square.x, square.y));
}

/* Distances are stretched by chance, so that some regions are small and their borders curve. */
mg_position mg_region_near(mg_region_lattice lattice, mg_position cell)
{
    enum { LEAST_STRETCH = 200 };
    int64_t row = mg_floor_div(cell.y + lattice.spacing / 2, lattice.spacing);
    int64_t halves = mg_floor_div(2 * cell.x, lattice.spacing);
    mg_position nearest = {0};
    int64_t least = INT64_MAX;
    for (int64_t y = row - 1; y <= row + 1; y++) {
        int64_t column = (halves + 1 - (y & 1)) >> 1;
        for (int64_t x = column - 1; x <= column + 1; x++) {
            uint64_t random = mg_hash_at(lattice.seed, x, y);
            mg_position centre = jittered(lattice, (mg_position){x, y}, random);
            int64_t distance =
                ((centre.x - cell.x) * (centre.x - cell.x) + (centre.y - cell.y) * (centre.y - cell.y)) *
                (LEAST_STRETCH + (int64_t)(random >> 56));
            if (distance < least) {
                least = distance;
                nearest = (mg_position){x, y};
            }
        }
    }
    return nearest;
}

mg_position mg_realm_of(const mg_world *world, mg_position province)
{
    mg_region_lattice provinces = mg_province_lattice(world);
    return mg_region_near(realms_of(world, provinces), mg_region_centre(provinces, province));
}

uint64_t mg_realm_culture(const mg_world *world, mg_position realm)
{
    return mg_hash_at(mg_stream_seed(world, MG_STREAM_CULTURES), realm.x, realm.y);
}

uint64_t mg_culture_near(const mg_world *world, mg_position cell)
{
    return mg_realm_culture(world, mg_realm_of(world, mg_region_near(mg_province_lattice(world), cell)));
}
