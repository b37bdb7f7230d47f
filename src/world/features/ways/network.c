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
#include "world/features/ways/roster.h"
#include "world/features/ways/router.h"
#include "world/features/ways/soundings.h"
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
    mg_roster roster;
    mg_way_end *ends; /* For each member, without `random` until it is needed. */
} graph;

/* How far from a rectangle a spot can be that stands between the ends of a link that touches it. */
static int32_t graph_reach(int32_t longest, int32_t gates)
{
    return mg_end_reach(longest, gates) + longest / 6 + 2;
}

int32_t mg_waypoint_reach(const mg_world *world)
{
    return MG_MAX(mg_spur_start_reach(world), graph_reach(FOREST_TRAIL_LENGTH, 0));
}

int32_t mg_network_reach(const mg_world *world)
{
    int32_t roads = graph_reach(mg_longest_road(world), 2 * mg_longest_gate(world));
    int32_t in_woods =
        graph_reach(FOREST_TRAIL_LENGTH, 0) + mg_ways_are_mended(world) * mg_longest_gate(world);
    return MG_MAX(MG_MAX(roads, mg_spur_reach(world)), in_woods);
}

static bool is_overland(const graph *g, int32_t from, int32_t to)
{
    const mg_survey *survey = g->lattice->survey;
    const mg_spot *a = g->roster.spots[from];
    const mg_spot *b = g->roster.spots[to];
    mg_plane coast = survey->coast;
    coast.level = MG_SURVEY_LEVEL;
    int32_t least = INT16_MAX;
    for (int64_t quarter = 1; survey->world->settings[MG_SET_SEA] && quarter < 4; quarter++) {
        int32_t height = mg_sample(&coast, (a->x * quarter + b->x * (4 - quarter)) >> 2,
                                   (a->y * quarter + b->y * (4 - quarter)) >> 2);
        least = MG_MIN(least, height);
    }
    return least > 0;
}

/* The ways in which a third spot can stand between a pair.
 *
 * IN_CIRCLE: it lies in a circle a little wider than they span, with land to both. Alone, that test can cut
 * one off from two spots that are close together, since each stands between it and the other. So in a
 * connected graph, something must also be NEARER to both than they are to each other.
 *
 * Every pair that faces across a bay are neighbours, and all their detours would take the same way round. So
 * one is made only if nothing is NEARER_ASHORE: clearly nearer to both, with land to either. */
enum { IN_CIRCLE = 1, NEARER = 2, NEARER_ASHORE = 4 };

/* Which of those that are `sought` hold for `c`, which mg_pick_between has picked. */
static int stands_between(const graph *g, int32_t a, int32_t b, int32_t c, int sought)
{
    const mg_roster *all = &g->roster;
    int32_t length2 = mg_distance2(mg_member_point(all, a), mg_member_point(all, b));
    int32_t to_a = mg_distance2(mg_member_point(all, a), mg_member_point(all, c));
    int32_t to_b = mg_distance2(mg_member_point(all, b), mg_member_point(all, c));
    int found = sought & ((to_a + to_b < length2 * 4 / 3) * IN_CIRCLE |
                          (MG_MAX(to_a, to_b) < length2) * (NEARER | NEARER_ASHORE));
    if (!found || all->spots[c]->verdict == MG_SPOT_UNUSED)
        return 0;
    int shores = is_overland(g, a, c) + is_overland(g, b, c);
    bool much_nearer = MG_MAX(to_a, to_b) < length2 / 8 * 7;
    found &= shores == 2 ? found : (shores && much_nearer) * NEARER_ASHORE;
    return found && mg_lattice_uses(g->lattice, all->spots[c]) ? found : 0;
}

/* Those of the ways that are `sought` in which nothing stands between two. It stops as soon as none is left
 * of those that are `needed`. */
static int find_clear(const graph *g, int32_t a, int32_t b, int sought, int needed)
{
    for (mg_member_set others = mg_pick_between(&g->roster, a, b); others.bits && sought & needed;)
        sought &= ~stands_between(g, a, b, mg_pick_next(&g->roster, &others), sought);
    return sought;
}

static mg_way_end end_of(const graph *g, int32_t member)
{
    if (!g->ends[member].random)
        g->ends[member] = mg_end_at(g->lattice, g->roster.spots[member]);
    return g->ends[member];
}

/* Adds the way between two partners, if they are neighbours. */
static bool join_pair(const graph *g, int32_t a, int32_t b, mg_ways *ways)
{
    const mg_roster *all = &g->roster;
    mg_spot *from = all->spots[a];
    mg_spot *to = all->spots[b];
    if (from->verdict == MG_SPOT_UNUSED || to->verdict == MG_SPOT_UNUSED)
        return true;
    bool by_lanes = mg_lanes_may_touch(all->distances[a] + all->distances[b],
                                       (int32_t)mg_spot_distance2(from, to), all->gates[a] + all->gates[b]);
    if (!by_lanes &&
        mg_is_plain_between(all->survey, (mg_position){from->x, from->y}, (mg_position){to->x, to->y}))
        return true;
    int needed = !by_lanes ? NEARER_ASHORE : g->connected ? IN_CIRCLE | NEARER : IN_CIRCLE;
    int clear = find_clear(g, a, b, needed | g->connected * NEARER_ASHORE, needed);
    if (!(clear & needed) || !mg_lattice_uses(g->lattice, from) || !mg_lattice_uses(g->lattice, to))
        return true;
    mg_link_ends link = {end_of(g, a),          end_of(g, b), g->terrain, from->random ^ to->random,
                         clear & NEARER_ASHORE, &g->cells};
    return mg_add_way(g->cities, &link, ways);
}

static bool join_neighbours(graph g, mg_ways *ways)
{
    const mg_roster *all = &g.roster;
    if (!mg_roster_open(&g.roster, g.lattice, g.cells, graph_reach(g.longest, g.gates), g.may_count) ||
        !(g.ends = MG_ZEROED(all->survey->work.arena, mg_way_end, all->rows * all->stride)))
        return false;
    for (int32_t a = 0; a < all->rows * all->stride; a++) {
        if (!all->spots[a] || all->distances[a] > mg_end_reach(g.longest, all->gates[a] + g.gates / 2))
            continue;
        for (mg_member_set partners = mg_pick_partners(all, a, g.longest, g.connected); partners.bits;)
            if (!join_pair(&g, a, mg_pick_next(all, &partners), ways))
                return false;
    }
    return !g.lattice->failed;
}

bool mg_find_lines(mg_network network, mg_rect cells, mg_ways *ways)
{
    mg_lattice *cities = network.cities;
    const mg_world *world = cities->survey->world;
    graph woods = {.lattice = network.waypoints,
                   .cities = cities,
                   .may_count = mg_in_great_wood,
                   .longest = FOREST_TRAIL_LENGTH,
                   .terrain = MG_TRAIL,
                   .cells = cells};
    graph roads = {.lattice = cities,
                   .cities = cities,
                   .longest = mg_longest_road(world),
                   .gates = 2 * mg_longest_gate(world),
                   .terrain = MG_ROAD,
                   .connected = mg_ways_are_mended(world),
                   .cells = cells};
    *ways = (mg_ways){0};
    if (network.add_spurs && !network.add_spurs(cities, cells, ways))
        return false;
    if (world->settings[MG_SET_TRAILS] && network.waypoints &&
        !(mg_add_site_spurs(cities, network.waypoints, cells, ways) && join_neighbours(woods, ways)))
        return false;
    return (!world->settings[MG_SET_ROADS] || !network.roads || join_neighbours(roads, ways)) &&
           !cities->failed;
}
