#include "world/network.h"

#include "world/towns.h"
#include "world/waypoints.h"

enum { FOREST_TRAIL_LENGTH = MG_WAYPOINT_SPACING * 3 / 2, GATE_MARGIN = 4 };

typedef struct {
    mg_lattice *lattice;
    bool (*counts)(mg_lattice *lattice, mg_spot *spot);
    int32_t longest;
    int32_t gates; /* The most that both ends' gates add up to. */
    mg_terrain terrain;
} web;

static int32_t longest_road(const mg_world *world)
{
    return MG_MAX(world->settings[MG_SET_CITY_SPACING] * 17 / 8, 128);
}

static int32_t longest_site_trail(const mg_world *world)
{
    return longest_road(world) / 2;
}

static int32_t longest_gate(const mg_world *world)
{
    return mg_towns_reach(world) + GATE_MARGIN;
}

/* How far from a rectangle the end of a route that touches it can be. */
static int32_t end_reach(int32_t longest, int32_t gates)
{
    return (mg_route_slack(longest, gates) + longest) / 2 + 2;
}

/* The same for a third spot that stands between the ends. */
static int32_t web_reach(int32_t longest, int32_t gates)
{
    return end_reach(longest, gates) + longest / 6 + 2;
}

int32_t mg_network_reach(const mg_world *world)
{
    int32_t roads = web_reach(longest_road(world), 2 * longest_gate(world));
    int32_t to_sites = end_reach(longest_site_trail(world), longest_gate(world)) + longest_site_trail(world);
    return MG_MAX(MG_MAX(roads, to_sites), web_reach(FOREST_TRAIL_LENGTH, 0));
}

static int32_t distance_to(mg_rect cells, const mg_spot *spot)
{
    int64_t dx = MG_MAX(MG_MAX(cells.x - spot->x, spot->x - mg_rect_right(cells)), 0);
    int64_t dy = MG_MAX(MG_MAX(cells.y - spot->y, spot->y - mg_rect_bottom(cells)), 0);
    return (int32_t)mg_isqrt((uint64_t)(dx * dx + dy * dy));
}

static bool may_touch(mg_rect cells, const mg_spot *a, const mg_spot *b, int32_t gates)
{
    return distance_to(cells, a) + distance_to(cells, b) <=
           mg_route_slack((int32_t)mg_isqrt((uint64_t)mg_spot_distance2(a, b)), gates);
}

/* The part of `near` that lies within `radius` of a cell. */
static mg_spot_walk spots_near(const mg_lattice *lattice, mg_rect near, int64_t x, int64_t y, int32_t radius)
{
    return mg_spots_in(lattice, mg_rect_overlap(near, mg_rect_around(x, y, radius)));
}

/* Two spots are neighbours unless a third lies in a circle a little wider than the one that they span. */
static bool are_neighbours(const web *w, mg_rect near, const mg_spot *a, const mg_spot *b)
{
    int64_t limit = mg_spot_distance2(a, b) * 4 / 3;
    int32_t radius = (int32_t)mg_isqrt((uint64_t)limit) * 9 / 16 + 2;
    mg_spot_walk walk = spots_near(w->lattice, near, (a->x + b->x) >> 1, (a->y + b->y) >> 1, radius);
    for (mg_spot *third; (third = mg_spots_next(&walk));)
        if (third != a && third != b && mg_spot_distance2(a, third) + mg_spot_distance2(b, third) < limit &&
            w->counts(w->lattice, third))
            return false;
    return true;
}

static mg_terminus terminus_of(const mg_lattice *lattice, const mg_spot *spot)
{
    bool town = lattice->rules.stream == MG_STREAM_TOWNS;
    return (mg_terminus){spot->x, spot->y,
                         town ? mg_town_reach(mg_town_size(lattice, spot)) + GATE_MARGIN : 0};
}

static bool add_route(const mg_survey *survey, mg_terminus from, mg_terminus to, uint64_t random,
                      mg_terrain terrain, mg_routes *routes)
{
    routes->items =
        mg_arena_grow(survey->work.arena, routes->items, routes->count, &routes->capacity, sizeof(mg_route));
    if (!routes->items)
        return false;
    routes->count += mg_route_find(survey, from, to, random, terrain, &routes->items[routes->count]);
    return true;
}

static bool join_neighbours(const web *w, mg_rect cells, mg_routes *routes)
{
    mg_lattice *lattice = w->lattice;
    mg_rect ends = mg_rect_grow(cells, end_reach(w->longest, w->gates));
    mg_rect near = mg_rect_grow(cells, web_reach(w->longest, w->gates));
    mg_spot_walk firsts = mg_spots_in(lattice, ends);
    for (mg_spot *a; (a = mg_spots_next(&firsts));) {
        mg_spot_walk seconds = spots_near(lattice, ends, a->x, a->y, w->longest);
        for (mg_spot *b; (b = mg_spots_next(&seconds));) {
            if (b <= a || mg_spot_distance2(a, b) > (int64_t)w->longest * w->longest ||
                !may_touch(cells, a, b, w->gates))
                continue;
            if (!w->counts(lattice, a))
                break;
            if (w->counts(lattice, b) && are_neighbours(w, near, a, b) &&
                !add_route(lattice->survey, terminus_of(lattice, a), terminus_of(lattice, b),
                           a->random ^ b->random, w->terrain, routes))
                return false;
        }
    }
    return !lattice->failed;
}

bool mg_find_roads(mg_lattice *towns, mg_rect cells, mg_routes *routes)
{
    const mg_world *world = towns->survey->world;
    return join_neighbours(
        &(web){towns, mg_lattice_uses, longest_road(world), 2 * longest_gate(world), MG_ROAD}, cells, routes);
}

static bool is_in_wood(mg_lattice *waypoints, mg_spot *spot)
{
    return mg_in_great_wood(waypoints->survey, spot) && mg_lattice_uses(waypoints, spot);
}

static mg_spot *nearest_town(mg_lattice *towns, const mg_spot *site, int32_t radius)
{
    mg_spot *nearest = NULL;
    int64_t least = (int64_t)radius * radius;
    mg_spot_walk walk = mg_spots_in(towns, mg_rect_around(site->x, site->y, radius));
    for (mg_spot *town; (town = mg_spots_next(&walk));) {
        if (mg_spot_distance2(site, town) < least && mg_lattice_uses(towns, town)) {
            least = mg_spot_distance2(site, town);
            nearest = town;
        }
    }
    return nearest;
}

bool mg_find_trails(mg_lattice *towns, mg_lattice *waypoints, mg_rect cells, mg_routes *routes)
{
    const mg_survey *survey = towns->survey;
    int32_t longest = longest_site_trail(survey->world);
    int32_t gate = longest_gate(survey->world);
    mg_spot_walk sites = mg_spots_in(waypoints, mg_rect_grow(cells, end_reach(longest, gate)));
    for (mg_spot *site; (site = mg_spots_next(&sites));) {
        mg_spot *town = mg_is_site(waypoints, site) ? nearest_town(towns, site, longest) : NULL;
        if (town && may_touch(cells, site, town, gate) &&
            !add_route(survey, terminus_of(waypoints, site), terminus_of(towns, town), site->random, MG_TRAIL,
                       routes))
            return false;
    }
    return !towns->failed &&
           join_neighbours(&(web){waypoints, is_in_wood, FOREST_TRAIL_LENGTH, 0, MG_TRAIL}, cells, routes);
}
