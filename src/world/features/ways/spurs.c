/* A spur goes to the nearest city that it can reach, so the cities are tried in order of distance. A window
 * must not pay for that at every site within a road's reach of it. But a city with plain land between ends
 * the trying, and most sites have one close by, which shows at a glance that their spur cannot come near. */
#include "world/features/ways/spurs.h"

#include "world/features/waypoints.h"
#include "world/features/ways/outskirts.h"
#include "world/features/ways/reach.h"
#include "world/features/ways/router.h"
#include "world/features/ways/soundings.h"

/* Generation 1 tries only the nearest city. */
static int32_t longest_spur(const mg_world *world)
{
    return mg_longest_road(world) / (mg_ways_are_mended(world) ? 1 : 2);
}

int32_t mg_spur_start_reach(const mg_world *world)
{
    return mg_end_reach(longest_spur(world), mg_longest_gate(world));
}

int32_t mg_spur_reach(const mg_world *world)
{
    return mg_spur_start_reach(world) +
           (mg_ways_are_mended(world) ? mg_longest_gate(world) : longest_spur(world));
}

typedef struct {
    mg_lattice *cities;
    mg_rect known; /* Where its spots can be judged. */
    mg_way_end start;
    mg_terrain terrain;
    mg_rect cells;
} spur;

enum { PLACE_BITS = 24 };

/* Orders cities by distance, and then by row and column. It means nothing for an unused one. */
static uint64_t order_of(const spur *s, const mg_spot *city)
{
    uint64_t dx = (uint64_t)(city->x - s->start.x);
    uint64_t dy = (uint64_t)(city->y - s->start.y);
    return ((dx * dx + dy * dy) << PLACE_BITS) + (uint64_t)(city - s->cities->spots);
}

/* The least order from `least` to `limit` of a city that may be used, or `limit`. No branch, since which is
 * nearest is as good as random. */
static uint64_t least_order(const spur *s, const mg_spot_walk *walk, uint64_t least, uint64_t limit)
{
    for (int32_t row = 0; row < walk->span.height; row++) {
        const mg_spot *first = walk->first + row * walk->stride;
        for (const mg_spot *city = first; city < first + walk->span.width; city++) {
            uint64_t order = order_of(s, city);
            bool counts = (city->verdict != MG_SPOT_UNUSED) & (order >= least) &
                          mg_rect_holds(walk->cells, city->x, city->y);
            limit = MG_MIN(limit, order | ((uint64_t)counts - 1));
        }
    }
    return limit;
}

/* The used city that comes after `last`, which may be NULL, if it is known and nearer than `radius`. */
static mg_spot *next_city(const spur *s, const mg_spot *last, int32_t radius)
{
    mg_spot_walk walk =
        mg_spots_in(s->cities, mg_rect_overlap(mg_rect_around(s->start.x, s->start.y, radius), s->known));
    uint64_t limit = (uint64_t)(radius * radius) << PLACE_BITS;
    for (uint64_t order = last ? order_of(s, last) + 1 : 0;
         (order = least_order(s, &walk, order, limit)) < limit;) {
        mg_spot *city = &s->cities->spots[order & ((1 << PLACE_BITS) - 1)];
        if (mg_lattice_uses(s->cities, city))
            return city;
    }
    return NULL;
}

static int32_t length2_to(const spur *s, const mg_spot *city)
{
    return (int32_t)mg_spot_distance2(&(mg_spot){.x = s->start.x, .y = s->start.y}, city);
}

static bool is_plain_to(const spur *s, const mg_spot *city)
{
    return mg_is_plain_between(s->cities->survey, (mg_position){s->start.x, s->start.y},
                               (mg_position){city->x, city->y});
}

static bool may_touch(const spur *s, const mg_spot *city, bool by_detour)
{
    int32_t distances =
        mg_distance_to(s->cells, s->start.x, s->start.y) + mg_distance_to(s->cells, city->x, city->y);
    int32_t gate = mg_city_reach(city->size) + MG_GATE_MARGIN;
    return mg_lanes_may_touch(distances, length2_to(s, city), gate) ||
           (by_detour && mg_detour_may_touch(mg_longest_road(s->cities->survey->world), distances,
                                             length2_to(s, city), gate));
}

/* The distance within which the cities must be tried to know whether the spur touches the rectangle: 0 if it
 * cannot. The cities that are not known are too far off to be its end. */
static int32_t trial_radius(const spur *s)
{
    const mg_world *world = s->cities->survey->world;
    int32_t longest = longest_spur(world);
    int32_t radius = 0;
    const mg_spot *city = next_city(s, NULL, longest / 2);
    for (city = city ? city : next_city(s, NULL, longest); city; city = next_city(s, city, longest)) {
        bool last = !mg_ways_are_mended(world) || is_plain_to(s, city);
        if (may_touch(s, city, !last))
            radius = (int32_t)mg_isqrt((uint64_t)length2_to(s, city)) + 1;
        if (last)
            break;
    }
    return radius;
}

static bool try_cities(const spur *s, int32_t radius, mg_ways *ways)
{
    bool mended = mg_ways_are_mended(s->cities->survey->world);
    size_t before = ways->count;
    const mg_spot *city = NULL;
    while (ways->count == before && (mended || !city) && (city = next_city(s, city, radius))) {
        mg_link_ends link = {s->start, mg_end_at(s->cities, city), s->terrain, s->start.random, mended, NULL};
        if (!mg_add_way(s->cities, &link, ways))
            return false;
    }
    return !s->cities->failed;
}

/* All that a line to a city can depend on, if it is `length` cells away and their midpoint is x, y. */
static mg_rect ground_round(const spur *s, int64_t x, int64_t y, int32_t length, bool plain)
{
    const mg_world *world = s->cities->survey->world;
    int32_t gate = mg_longest_gate(world);
    int32_t slack = plain ? mg_lane_slack(length, gate) : mg_detour_slack(world, length, gate);
    return mg_rect_around(x, y, slack / 2 + gate + 1);
}

static bool is_trial_known(const spur *s, int32_t radius)
{
    if (!mg_rect_covers(s->known, mg_rect_around(s->start.x, s->start.y, radius)))
        return false;
    for (const mg_spot *city = NULL; (city = next_city(s, city, radius));) {
        int32_t length = (int32_t)mg_isqrt((uint64_t)length2_to(s, city));
        if (!mg_rect_covers(s->known,
                            ground_round(s, (s->start.x + city->x) >> 1, (s->start.y + city->y) >> 1, length,
                                         is_plain_to(s, city))))
            return false;
    }
    return true;
}

static bool try_anywhere(spur s, int32_t radius, mg_ways *ways)
{
    if (!mg_ways_are_mended(s.cities->survey->world) || is_trial_known(&s, radius))
        return try_cities(&s, radius, ways);
    mg_outskirts wider;
    s.known = mg_rect_grow(ground_round(&s, s.start.x, s.start.y, radius, false), radius / 2 + 1);
    if (!mg_outskirts_open(&wider, s.cities->survey, s.known))
        return false;
    s.cities = &wider.cities;
    return try_cities(&s, radius, ways);
}

static spur spur_of(mg_lattice *cities, mg_way_end start, mg_terrain terrain, mg_rect cells)
{
    return (spur){cities, mg_known_cells(cities), start, terrain, cells};
}

bool mg_add_spur(mg_lattice *cities, mg_way_end start, mg_terrain terrain, mg_rect cells, mg_ways *ways)
{
    if (mg_distance_to(cells, start.x, start.y) > mg_spur_start_reach(cities->survey->world))
        return true;
    spur s = spur_of(cities, start, terrain, cells);
    int32_t radius = trial_radius(&s);
    return radius == 0 || try_anywhere(s, radius, ways);
}

bool mg_add_site_spurs(mg_lattice *cities, mg_lattice *waypoints, mg_rect cells, mg_ways *ways)
{
    const mg_survey *survey = cities->survey;
    int32_t reach = mg_spur_start_reach(survey->world);
    mg_spot_walk sites = mg_spots_in(waypoints, mg_rect_grow(cells, reach));
    for (mg_spot *site; (site = mg_spots_next(&sites));) {
        if (!mg_may_be_site(survey, site) ||
            mg_plane_between(&survey->coast, site->x, site->y) <= MG_FIRM_COAST ||
            mg_distance_to(cells, site->x, site->y) > reach)
            continue;
        spur s = spur_of(cities, (mg_way_end){site->x, site->y, MG_END_SITE, 0, site->random, {0}}, MG_TRAIL,
                         cells);
        int32_t radius = trial_radius(&s);
        if (radius > 0 && mg_is_site(waypoints, site) && !try_anywhere(s, radius, ways))
            return false;
    }
    return !waypoints->failed;
}
