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

/* Distances from a centre are stretched by chance, so that some regions are small and their borders curve. */
typedef struct mg_region_site {
    mg_position centre;
    int64_t stretch;
} site;

MG_INLINE site site_of(mg_region_lattice lattice, int64_t column, int64_t row)
{
    enum { LEAST_STRETCH = 200 };
    uint64_t random = mg_hash_at(lattice.seed, column, row);
    int64_t play = column || row ? (int64_t)lattice.spacing * JITTER_PERCENT / 100 : 0;
    return (site){{column * lattice.spacing + stagger(lattice, row) + ((int16_t)random * play >> 15),
                   row * lattice.spacing + ((int16_t)(random >> 16) * play >> 15)},
                  LEAST_STRETCH + (int64_t)(random >> 56)};
}

mg_position mg_region_centre(mg_region_lattice lattice, mg_position square)
{
    return site_of(lattice, square.x, square.y).centre;
}

bool mg_region_finder_open(mg_region_finder *finder, mg_arena *arena, mg_region_lattice lattice,
                           mg_rect cells, int64_t count)
{
    enum { SITES_FOR_A_CELL = 4 };
    mg_rect squares = mg_rect_between(mg_floor_div(cells.x, lattice.spacing) - 1,
                                      mg_floor_div(cells.y, lattice.spacing) - 1,
                                      mg_floor_div(mg_rect_right(cells), lattice.spacing) + 2,
                                      mg_floor_div(mg_rect_bottom(cells), lattice.spacing) + 2);
    *finder = (mg_region_finder){lattice, squares, NULL};
    if ((int64_t)squares.width * squares.height > SITES_FOR_A_CELL * count)
        return true;
    site *next = finder->sites = MG_TAKE(arena, site, squares.width * squares.height);
    for (int64_t y = squares.y; next && y <= mg_rect_bottom(squares); y++)
        for (int64_t x = squares.x; x <= mg_rect_right(squares); x++)
            *next++ = site_of(lattice, x, y);
    return finder->sites;
}

/* Of three squares in each of three rows. Each distance has its square's number in its low bits. */
MG_INLINE mg_position nearest(const mg_region_finder *finder, const site *sites, mg_position cell)
{
    enum { NUMBER_BITS = 4 };
    mg_region_lattice lattice = finder->lattice;
    int64_t top = mg_floor_div(cell.y + lattice.spacing / 2, lattice.spacing) - 1;
    int64_t halves = mg_floor_div(2 * cell.x, lattice.spacing);
    int64_t least = INT64_MAX;
    for (int64_t row = 0; row < 3; row++) {
        int64_t left = ((halves + 1 - ((top + row) & 1)) >> 1) - 1;
        int64_t first = (top + row - finder->squares.y) * finder->squares.width + left - finder->squares.x;
        for (int64_t i = 0; i < 3; i++) {
            site s = sites ? sites[first + i] : site_of(lattice, left + i, top + row);
            int64_t dx = s.centre.x - cell.x;
            int64_t dy = s.centre.y - cell.y;
            least = MG_MIN(least, (dx * dx + dy * dy) * s.stretch << NUMBER_BITS | row << 2 | i);
        }
    }
    int64_t y = top + (least >> 2 & 3);
    return (mg_position){((halves + 1 - (y & 1)) >> 1) - 1 + (least & 3), y};
}

mg_position mg_region_near(mg_region_lattice lattice, mg_position cell)
{
    return nearest(&(mg_region_finder){.lattice = lattice}, NULL, cell);
}

mg_position mg_region_find(const mg_region_finder *finder, mg_position cell)
{
    return finder->sites ? nearest(finder, finder->sites, cell) : mg_region_near(finder->lattice, cell);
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
