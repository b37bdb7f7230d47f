#include "world/features/ways/network.h"

#include "world/features/cities.h"
#include "world/features/waypoints.h"

enum { FOREST_TRAIL_LENGTH = MG_WAYPOINT_SPACING * 3 / 2, GATE_MARGIN = 4 };

typedef struct {
    mg_lattice *lattice;
    bool (*may_count)(const mg_survey *survey, const mg_spot *spot); /* A test besides being used, or NULL. */
    int32_t longest;
    int32_t gates; /* The most that both ends' gates add up to. */
    mg_terrain terrain;
} graph;

static int32_t longest_road(const mg_world *world)
{
    enum { LEAST = 96 }; /* So that the most crowded cities can still be joined across a river or a wood. */
    return MG_MAX(world->settings[MG_SET_CITY_SPACING] * 9 / 4, LEAST);
}

static int32_t longest_site_trail(const mg_world *world)
{
    return longest_road(world) / 2;
}

static int32_t longest_gate(const mg_world *world)
{
    return mg_cities_reach(world) + GATE_MARGIN;
}

/* How far from a rectangle the end of a way that touches it can be. */
static int32_t end_reach(int32_t longest, int32_t gates)
{
    return (mg_way_slack(longest, gates) + longest) / 2 + 2;
}

/* The same for a third spot that stands between the ends. */
static int32_t graph_reach(int32_t longest, int32_t gates)
{
    return end_reach(longest, gates) + longest / 6 + 2;
}

int32_t mg_network_reach(const mg_world *world)
{
    int32_t roads = graph_reach(longest_road(world), 2 * longest_gate(world));
    int32_t to_sites = end_reach(longest_site_trail(world), longest_gate(world)) + longest_site_trail(world);
    return MG_MAX(MG_MAX(roads, to_sites), graph_reach(FOREST_TRAIL_LENGTH, 0));
}

static int32_t distance_to(mg_rect cells, const mg_spot *spot)
{
    int64_t dx = MG_MAX(MG_MAX(cells.x - spot->x, spot->x - mg_rect_right(cells)), 0);
    int64_t dy = MG_MAX(MG_MAX(cells.y - spot->y, spot->y - mg_rect_bottom(cells)), 0);
    return (int32_t)(dx && dy ? mg_isqrt((uint64_t)(dx * dx + dy * dy)) : dx + dy);
}

/* No less than the spot's gate, and cheaper to find. */
static int32_t gate_bound(const mg_lattice *lattice, const mg_spot *spot)
{
    return mg_holds_cities(lattice) ? mg_city_reach(spot->size) + GATE_MARGIN : 0;
}

static mg_way_end end_at(const mg_lattice *lattice, const mg_spot *spot)
{
    if (!mg_holds_cities(lattice))
        return (mg_way_end){spot->x, spot->y, spot->size > 0 ? MG_END_SITE : MG_END_JUNCTION, 0};
    return (mg_way_end){spot->x, spot->y, MG_END_CITY,
                        mg_city_reach(mg_city_size(lattice, spot)) + GATE_MARGIN};
}

static bool add_way(const mg_survey *survey, mg_way_end from, mg_way_end to, uint64_t random,
                    mg_terrain terrain, mg_ways *ways)
{
    ways->items =
        mg_arena_grow(survey->work.arena, ways->items, ways->count, &ways->capacity, sizeof(mg_way));
    if (!ways->items)
        return false;
    ways->count += mg_way_find(survey, from, to, random, terrain, &ways->items[ways->count]);
    return true;
}

/* The spots that matter to a rectangle, row by row, in cells from its corner. */
typedef struct {
    mg_spot *spot;
    int32_t x, y;
    int32_t distance; /* To the rectangle. */
    int32_t gate;
} member;

typedef struct {
    const member *first, *end;
} members;

static int32_t apart2(const member *a, const member *b)
{
    return (a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y);
}

static bool is_overland(const graph *g, const member *a, const member *b)
{
    const mg_plane *coast = &g->lattice->survey->coast;
    int32_t lowest = INT16_MAX;
    for (int64_t quarter = 1; quarter < 4; quarter++) {
        int32_t value = mg_sample(coast, (a->spot->x * quarter + b->spot->x * (4 - quarter)) >> 2,
                                  (a->spot->y * quarter + b->spot->y * (4 - quarter)) >> 2);
        lowest = MG_MIN(lowest, value);
    }
    return lowest > 0;
}

/* Two spots are neighbours unless a third, not across the sea, lies in a circle a little wider than they
 * span. */
static bool are_neighbours(const graph *g, const member *const *near, int32_t count, const member *a,
                           const member *b)
{
    int32_t limit = apart2(a, b) * 4 / 3;
    for (int32_t i = 0; i < count; i++)
        if ((near[i] != b) & (apart2(a, near[i]) + apart2(b, near[i]) < limit) &&
            is_overland(g, a, near[i]) && is_overland(g, b, near[i]) &&
            mg_lattice_uses(g->lattice, near[i]->spot))
            return false;
    return true;
}

/* Joins `a` to those of its neighbours that come after it. `near` has room for all of `band`. */
static bool join_member(const graph *g, const member *a, members band, const member **near, mg_ways *ways)
{
    int32_t count = 0;
    for (const member *other = band.first; other < band.end; other++) {
        near[count] = other;
        count += (other != a) & (apart2(a, other) < g->longest * g->longest * 4 / 3);
    }
    mg_lattice *lattice = g->lattice;
    for (int32_t i = count - 1; i >= 0 && near[i] > a; i--) {
        const member *b = near[i];
        if (apart2(a, b) > g->longest * g->longest ||
            !mg_way_may_touch(a->distance + b->distance, apart2(a, b), a->gate + b->gate) ||
            !are_neighbours(g, near, count, a, b) || !mg_lattice_uses(lattice, a->spot) ||
            !mg_lattice_uses(lattice, b->spot))
            continue;
        if (!add_way(lattice->survey, end_at(lattice, a->spot), end_at(lattice, b->spot),
                     a->spot->random ^ b->spot->random, g->terrain, ways))
            return false;
    }
    return true;
}

static bool join_neighbours(const graph *g, mg_rect cells, mg_ways *ways)
{
    mg_arena *arena = g->lattice->survey->work.arena;
    int32_t reach = graph_reach(g->longest, g->gates);
    mg_spot_walk walk = mg_spots_in(g->lattice, mg_rect_grow(cells, reach));
    int32_t most = walk.span.width * walk.span.height;
    member *all = MG_TAKE(arena, member, most);
    const member **near = MG_TAKE(arena, const member *, most);
    if (!all || !near)
        return false;
    member *end = all;
    for (mg_spot *spot; (spot = mg_spots_next(&walk));) {
        *end = (member){spot, (int32_t)(spot->x - cells.x), (int32_t)(spot->y - cells.y),
                        distance_to(cells, spot), gate_bound(g->lattice, spot)};
        end += end->distance <= reach && (!g->may_count || g->may_count(g->lattice->survey, spot));
    }
    /* Rows are in order, but within one a spot's y varies by up to the spacing. */
    int32_t depth = g->longest * 7 / 6 + g->lattice->rules.spacing;
    members band = {all, all};
    for (const member *a = all; a < end; a++) {
        while (band.first->y < a->y - depth - g->lattice->rules.spacing)
            band.first++;
        while (band.end < end && band.end->y <= a->y + depth)
            band.end++;
        if (a->distance <= end_reach(g->longest, a->gate + g->gates / 2) &&
            !join_member(g, a, band, near, ways))
            return false;
    }
    return !g->lattice->failed;
}

bool mg_find_roads(mg_lattice *cities, mg_rect cells, mg_ways *ways)
{
    const mg_world *world = cities->survey->world;
    return !world->settings[MG_SET_ROADS] ||
           join_neighbours(&(graph){cities, NULL, longest_road(world), 2 * longest_gate(world), MG_ROAD},
                           cells, ways);
}

static mg_spot *nearest_city(mg_lattice *cities, const mg_spot *site, int32_t radius)
{
    mg_spot *nearest = NULL;
    int64_t least = (int64_t)radius * radius;
    mg_spot_walk walk = mg_spots_in(cities, mg_rect_around(site->x, site->y, radius));
    for (mg_spot *city; (city = mg_spots_next(&walk));) {
        if (mg_spot_distance2(site, city) < least && mg_lattice_uses(cities, city)) {
            least = mg_spot_distance2(site, city);
            nearest = city;
        }
    }
    return nearest;
}

bool mg_find_trails(mg_lattice *cities, mg_lattice *waypoints, mg_rect cells, mg_ways *ways)
{
    const mg_survey *survey = cities->survey;
    if (!survey->world->settings[MG_SET_TRAILS])
        return true;
    int32_t longest = longest_site_trail(survey->world);
    int32_t gate = longest_gate(survey->world);
    mg_spot_walk sites = mg_spots_in(waypoints, mg_rect_grow(cells, end_reach(longest, gate)));
    for (mg_spot *site; (site = mg_spots_next(&sites));) {
        mg_spot *city = mg_is_site(waypoints, site) ? nearest_city(cities, site, longest) : NULL;
        if (city &&
            mg_way_may_touch(distance_to(cells, site) + distance_to(cells, city),
                             (int32_t)mg_spot_distance2(site, city), gate_bound(cities, city)) &&
            !add_way(survey, end_at(waypoints, site), end_at(cities, city), site->random, MG_TRAIL, ways))
            return false;
    }
    return !cities->failed &&
           join_neighbours(&(graph){waypoints, mg_in_great_wood, FOREST_TRAIL_LENGTH, 0, MG_TRAIL}, cells,
                           ways);
}
