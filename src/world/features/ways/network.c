/* Roads join cities, and forest trails join waypoints, to their neighbours. Two spots are neighbours unless a
 * third lies between them, as in a Gabriel graph. The test looks no further than the link is long, so every
 * window finds the same links, and it gives a net with few crossings and no long way round.
 *
 *        . ' ' .                . ' ' .
 *      A --------- B          A -. C .- B       C is in the circle, so the way from A to B
 *        ' . . '                ' . . '         goes through it.
 *           C
 */
#include "world/features/ways/network.h"

#include "world/features/waypoints.h"
#include "world/features/ways/reach.h"
#include "world/features/ways/router.h"
#include "world/features/ways/spurs.h"

enum { FOREST_TRAIL_LENGTH = MG_WAYPOINT_SPACING * 3 / 2 };

typedef struct {
    mg_lattice *lattice, *cities;
    bool (*may_count)(const mg_survey *survey, const mg_spot *spot); /* A test besides being used, or NULL. */
    int32_t longest;
    int32_t gates; /* The most that both ends' gates add up to. */
    mg_terrain terrain;
    bool connected; /* No spot that has a neighbour over land is left without a link. */
    mg_rect cells;
} graph;

/* How far from a rectangle a spot can be that stands between the ends of a link that touches it. */
static int32_t graph_reach(int32_t longest, int32_t gates)
{
    return mg_end_reach(longest, gates) + longest / 6 + 2;
}

int32_t mg_network_reach(const mg_world *world)
{
    int32_t roads = graph_reach(mg_longest_road(world), 2 * mg_longest_gate(world));
    int32_t in_woods =
        graph_reach(FOREST_TRAIL_LENGTH, 0) + mg_ways_are_mended(world) * mg_longest_gate(world);
    return MG_MAX(MG_MAX(roads, mg_spur_reach(world)), in_woods);
}

/* The spots that matter to a rectangle, row by row, in cells from its corner. */
typedef struct {
    mg_spot *spot;
    int32_t x, y;
    int32_t distance; /* To the rectangle. */
    int32_t gate;     /* No less than the spot's, and cheaper to find. */
} member;

/* Those near one member. */
typedef struct {
    const member **items;
    int32_t count;
} members;

static int32_t apart2(const member *a, const member *b)
{
    return (a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y);
}

static bool is_overland(const graph *g, const member *a, const member *b)
{
    const mg_survey *survey = g->lattice->survey;
    for (int64_t quarter = 1; quarter < 4; quarter++) {
        int64_t x = (a->spot->x * quarter + b->spot->x * (4 - quarter)) >> 2;
        int64_t y = (a->spot->y * quarter + b->spot->y * (4 - quarter)) >> 2;
        if (mg_sample(&survey->coast, x, y) <= 0)
            return false;
    }
    return true;
}

/* From squared distances. The second test keeps such a spot within graph_reach. */
static bool is_nearer(int32_t to_a, int32_t to_b, int32_t span2)
{
    return (MG_MAX(to_a, to_b) < span2) & (to_a + to_b < span2 * 5 / 3);
}

/* What stands between `a` and `b` lies in a circle a little wider than they span. Alone, that test can cut
 * `a` off from two spots that are close together, since each stands between it and the other. So in a
 * connected graph, something must also be nearer to both than they are to each other. */
static bool are_neighbours(const graph *g, members near, const member *a, const member *b)
{
    enum { IN_CIRCLE = 1, NEARER = 2 };
    int32_t span2 = apart2(a, b);
    int sought = IN_CIRCLE | g->connected * NEARER;
    for (int32_t i = 0; sought && i < near.count; i++) {
        const member *c = near.items[i];
        int32_t to_a = apart2(a, c);
        int32_t to_b = apart2(b, c);
        int found = (to_a + to_b < span2 * 4 / 3) * IN_CIRCLE | is_nearer(to_a, to_b, span2) * NEARER;
        if (found & sought && c != b && is_overland(g, a, c) && is_overland(g, b, c) &&
            mg_lattice_uses(g->lattice, c->spot))
            sought &= ~found;
    }
    return sought;
}

/* Every pair that faces across a bay are neighbours, and all their detours would take the same way round. So
 * one is made only if nothing on either shore is nearer to both. */
static bool is_worth_a_detour(const graph *g, members near, const member *a, const member *b)
{
    for (int32_t i = 0; i < near.count; i++) {
        const member *c = near.items[i];
        if (is_nearer(apart2(a, c), apart2(b, c), apart2(a, b)) &&
            (is_overland(g, a, c) || is_overland(g, b, c)) && mg_lattice_uses(g->lattice, c->spot))
            return false;
    }
    return true;
}

static bool is_link_near(const graph *g, members near, const member *a, const member *b)
{
    const mg_survey *survey = g->lattice->survey;
    int32_t distances = a->distance + b->distance;
    int32_t length2 = apart2(a, b);
    if (length2 > g->longest * g->longest || a->spot->verdict == MG_SPOT_UNUSED ||
        b->spot->verdict == MG_SPOT_UNUSED)
        return false;
    if (mg_lanes_may_touch(distances, length2, a->gate + b->gate))
        return are_neighbours(g, near, a, b);
    return g->connected && mg_detour_may_touch(survey->world, distances, length2, a->gate + b->gate) &&
           !mg_is_plain_between(survey, (mg_position){a->spot->x, a->spot->y},
                                (mg_position){b->spot->x, b->spot->y}) &&
           is_worth_a_detour(g, near, a, b) && are_neighbours(g, near, a, b);
}

/* Joins `a` to those of its neighbours that come after it. */
static bool join_member(const graph *g, const member *a, members near, mg_ways *ways)
{
    mg_lattice *lattice = g->lattice;
    for (int32_t i = near.count - 1; i >= 0 && near.items[i] > a; i--) {
        const member *b = near.items[i];
        if (!is_link_near(g, near, a, b) || !mg_lattice_uses(lattice, a->spot) ||
            !mg_lattice_uses(lattice, b->spot))
            continue;
        mg_link_ends link = {mg_end_at(lattice, a->spot),
                             mg_end_at(lattice, b->spot),
                             g->terrain,
                             a->spot->random ^ b->spot->random,
                             g->connected && is_worth_a_detour(g, near, a, b),
                             &g->cells};
        if (!mg_add_way(g->cities, &link, ways))
            return false;
    }
    return true;
}

/* The members, and for each square of the lattice, how many come before it. */
typedef struct {
    member *items;
    int32_t *before;
    mg_rect span;
} roster;

static bool list_members(const graph *g, roster *all)
{
    const mg_lattice *lattice = g->lattice;
    mg_rect cells = g->cells;
    int32_t reach = graph_reach(g->longest, g->gates);
    mg_spot_walk walk = mg_spots_in(lattice, mg_rect_grow(cells, reach));
    int32_t squares = walk.span.width * walk.span.height;
    *all = (roster){MG_TAKE(lattice->survey->work.arena, member, squares),
                    MG_TAKE(lattice->survey->work.arena, int32_t, squares + 1), walk.span};
    if (!all->items || !all->before)
        return false;
    int32_t count = 0;
    int32_t square = 0;
    for (mg_spot *spot; (spot = mg_spots_next(&walk));) {
        while (square < walk.row * walk.span.width + walk.column)
            all->before[square++] = count;
        if (g->may_count && !g->may_count(lattice->survey, spot))
            continue;
        int32_t gate = mg_holds_cities(lattice) ? mg_city_reach(spot->size) + MG_GATE_MARGIN : 0;
        all->items[count] = (member){spot, (int32_t)(spot->x - cells.x), (int32_t)(spot->y - cells.y),
                                     mg_distance_to(cells, spot->x, spot->y), gate};
        count += all->items[count].distance <= reach;
    }
    while (square <= squares)
        all->before[square++] = count;
    return true;
}

/* Those that can be linked to `a`, or stand between it and another. */
static members members_near(const graph *g, const roster *all, const member *a, const member **room)
{
    mg_rect around = mg_rect_around(a->spot->x, a->spot->y, g->longest * 7 / 6 + 1);
    mg_rect span =
        mg_rect_overlap(mg_lattice_span(g->lattice->survey, g->lattice->rules.spacing, around), all->span);
    members near = {room, 0};
    for (int64_t row = span.y; row <= mg_rect_bottom(span); row++) {
        const int32_t *before = all->before + (row - all->span.y) * all->span.width + (span.x - all->span.x);
        for (const member *other = all->items + before[0]; other < all->items + before[span.width]; other++) {
            room[near.count] = other;
            near.count += (other != a) & (apart2(a, other) < g->longest * g->longest * 4 / 3);
        }
    }
    return near;
}

static bool join_neighbours(const graph *g, mg_ways *ways)
{
    roster all;
    if (!list_members(g, &all))
        return false;
    int32_t count = all.before[all.span.width * all.span.height];
    const member **room = MG_TAKE(g->lattice->survey->work.arena, const member *, count);
    for (const member *a = all.items; room && a < all.items + count; a++)
        if (a->distance <= mg_end_reach(g->longest, a->gate + g->gates / 2) &&
            !join_member(g, a, members_near(g, &all, a, room), ways))
            return false;
    return room && !g->lattice->failed;
}

bool mg_find_lines(mg_network network, mg_rect cells, mg_ways *ways)
{
    mg_lattice *cities = network.cities;
    const mg_world *world = cities->survey->world;
    graph woods = {
        network.waypoints, cities, mg_in_great_wood, FOREST_TRAIL_LENGTH, 0, MG_TRAIL, false, cells};
    graph roads = {cities,
                   cities,
                   NULL,
                   mg_longest_road(world),
                   2 * mg_longest_gate(world),
                   MG_ROAD,
                   mg_ways_are_mended(world),
                   cells};
    *ways = (mg_ways){0};
    if (network.add_spurs && !network.add_spurs(cities, cells, ways))
        return false;
    if (world->settings[MG_SET_TRAILS] && network.waypoints &&
        !(mg_add_site_spurs(cities, network.waypoints, cells, ways) && join_neighbours(&woods, ways)))
        return false;
    return (!world->settings[MG_SET_ROADS] || !network.roads || join_neighbours(&roads, ways)) &&
           !cities->failed;
}
