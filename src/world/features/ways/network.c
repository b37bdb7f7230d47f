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

enum {
    FOREST_TRAIL_LENGTH = MG_WAYPOINT_SPACING * 3 / 2,
    MOST_NEAR =
        4 * 7, /* The squares after a spot's own that a link can reach, which is three in each direction. */
};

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

/* A spot that may count, in cells from the corner of the first square. */
typedef struct {
    int32_t x, y;
    int32_t distance; /* To the rectangle. */
    int32_t gate;     /* No less than the spot's, and cheaper to find. */
    mg_spot *spot;    /* NULL for an empty square. */
    mg_way_end end;   /* Without `random` until it is needed. */
} member;

/* The squares of the lattice that matter to the rectangle, row by row. */
typedef struct {
    const graph *graph;
    member *members;
    int32_t columns, rows;
    int32_t spacing;
    bool has_sea;
} roster;

typedef struct {
    const member *a, *b;
    int32_t length2;
} pair;

static int32_t apart2(const member *a, const member *b)
{
    return (a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y);
}

static bool is_overland(const roster *all, const member *a, const member *b)
{
    const mg_survey *survey = all->graph->lattice->survey;
    for (int64_t quarter = 1; all->has_sea && quarter < 4; quarter++) {
        int64_t x = (a->spot->x * quarter + b->spot->x * (4 - quarter)) >> 2;
        int64_t y = (a->spot->y * quarter + b->spot->y * (4 - quarter)) >> 2;
        if (mg_sample(&survey->coast, x, y) <= 0)
            return false;
    }
    return true;
}

/* The ways in which a third spot can stand between a pair.
 *
 * IN_CIRCLE: it lies in a circle a little wider than they span, with land to both. Alone, that test can cut
 * one off from two spots that are close together, since each stands between it and the other. So in a
 * connected graph, something must also be NEARER to both than they are to each other.
 *
 * Every pair that faces across a bay are neighbours, and all their detours would take the same way round. So
 * one is made only if nothing is NEARER_ASHORE: nearer to both, with land to either. */
enum { IN_CIRCLE = 1, NEARER = 2, NEARER_ASHORE = 4 };

/* Which of those that are `sought` hold for `c`. */
MG_INLINE int stands_between(const roster *all, pair p, const member *c, int sought)
{
    int32_t to_a = apart2(p.a, c);
    int32_t to_b = apart2(p.b, c);
    /* The second test keeps such a spot within graph_reach. */
    bool nearer = (MG_MAX(to_a, to_b) < p.length2) & (to_a + to_b < p.length2 * 5 / 3);
    bool in_circle = (to_a + to_b < p.length2 * 4 / 3) & (c != p.a) & (c != p.b);
    int found = sought & (in_circle * IN_CIRCLE | nearer * (NEARER | NEARER_ASHORE)) & -(c->spot != NULL);
    if (!found)
        return 0;
    int shores = is_overland(all, p.a, c) + is_overland(all, p.b, c);
    found &= shores == 2 ? found : shores * NEARER_ASHORE;
    return found && mg_lattice_uses(all->graph->lattice, c->spot) ? found : 0;
}

/* Those of the ways that are `sought` in which nothing stands between a pair. It stops as soon as it has
 * found all that are `enough`. */
static int find_clear(const roster *all, pair p, int sought, int enough)
{
    mg_point middle = {(p.a->x + p.b->x) / 2, (p.a->y + p.b->y) / 2};
    const member *likeliest = &all->members[middle.y / all->spacing * all->columns + middle.x / all->spacing];
    sought &= ~stands_between(all, p, likeliest, sought);
    if (!(sought & enough))
        return sought;
    int32_t dx = abs(p.a->x - p.b->x);
    int32_t dy = abs(p.a->y - p.b->y);
    int32_t radius =
        (2 * MG_MAX(dx, dy) + MG_MIN(dx, dy)) * 2 / 5 + 2; /* Over the root of 7/12 of length2. */
    int32_t left = MG_MAX(middle.x - radius, 0) / all->spacing;
    int32_t right = MG_MIN((middle.x + radius) / all->spacing, all->columns - 1);
    int32_t bottom = MG_MIN((middle.y + radius) / all->spacing, all->rows - 1);
    for (int32_t row = MG_MAX(middle.y - radius, 0) / all->spacing; row <= bottom && sought & enough; row++)
        for (int32_t column = left; column <= right; column++)
            sought &= ~stands_between(all, p, &all->members[row * all->columns + column], sought);
    return sought;
}

static const mg_way_end *end_of(const roster *all, member *m)
{
    if (!m->end.random)
        m->end = mg_end_at(all->graph->lattice, m->spot);
    return &m->end;
}

/* Adds the way between two, if they are neighbours and it may touch the rectangle. */
static bool join_pair(const roster *all, member *a, member *b, mg_ways *ways)
{
    const graph *g = all->graph;
    const mg_survey *survey = g->lattice->survey;
    pair p = {a, b, apart2(a, b)};
    int32_t distances = a->distance + b->distance;
    bool by_lanes = mg_lanes_may_touch(distances, p.length2, a->gate + b->gate);
    bool by_detour =
        g->connected && mg_detour_may_touch(survey->world, distances, p.length2, a->gate + b->gate);
    if (!(by_lanes || by_detour) || a->spot->verdict == MG_SPOT_UNUSED || b->spot->verdict == MG_SPOT_UNUSED)
        return true;
    if (!by_lanes && mg_is_plain_between(survey, (mg_position){a->spot->x, a->spot->y},
                                         (mg_position){b->spot->x, b->spot->y}))
        return true;
    int bars = g->connected ? IN_CIRCLE | NEARER : IN_CIRCLE;
    int clear = find_clear(all, p, bars | g->connected * NEARER_ASHORE, by_lanes ? bars : NEARER_ASHORE);
    if (!(clear & (by_lanes ? bars : NEARER_ASHORE)) || !mg_lattice_uses(g->lattice, a->spot) ||
        !mg_lattice_uses(g->lattice, b->spot))
        return true;
    mg_link_ends link = {
        *end_of(all, a),       *end_of(all, b), g->terrain, a->spot->random ^ b->spot->random,
        clear & NEARER_ASHORE, &g->cells};
    return mg_add_way(g->cities, &link, ways);
}

/* Joins the member of a square to those of its neighbours that come after it. */
static bool join_member(const roster *all, int32_t column, int32_t row, mg_ways *ways)
{
    int32_t longest = all->graph->longest;
    member *a = &all->members[row * all->columns + column];
    int32_t left = MG_MAX(a->x - longest, 0) / all->spacing;
    int32_t right = MG_MIN((a->x + longest) / all->spacing, all->columns - 1);
    int32_t bottom = MG_MIN((a->y + longest) / all->spacing, all->rows - 1);
    int32_t most_distance = mg_lane_slack(longest, all->graph->gates) + 1 - a->distance;
    member *near[MOST_NEAR];
    int32_t count = 0;
    for (int32_t y = row; y <= bottom; y++) {
        for (int32_t x = y == row ? column + 1 : left; x <= right; x++) {
            member *b = near[count] = &all->members[y * all->columns + x];
            count += (b->spot != NULL) & (apart2(a, b) <= longest * longest) & (b->distance <= most_distance);
        }
    }
    for (int32_t i = 0; i < count; i++)
        if (!join_pair(all, a, near[i], ways))
            return false;
    return true;
}

static bool list_members(const graph *g, roster *all)
{
    const mg_lattice *lattice = g->lattice;
    const mg_survey *survey = lattice->survey;
    int32_t reach = graph_reach(g->longest, g->gates);
    int32_t spacing = lattice->rules.spacing;
    mg_spot_walk walk = mg_spots_in(lattice, mg_rect_grow(g->cells, reach));
    mg_rect squares = mg_lattice_cells(lattice, walk.span);
    *all = (roster){g,
                    MG_ZEROED(survey->work.arena, member, walk.span.width * walk.span.height),
                    walk.span.width,
                    walk.span.height,
                    spacing,
                    survey->world->settings[MG_SET_SEA]};
    for (mg_spot *spot; all->members && (spot = mg_spots_next(&walk));) {
        if (g->may_count && !g->may_count(survey, spot))
            continue;
        member *m = &all->members[walk.row * all->columns + walk.column - 1];
        m->x = (int32_t)(spot->x - squares.x);
        m->y = (int32_t)(spot->y - squares.y);
        m->distance = mg_distance_to(g->cells, spot->x, spot->y);
        m->gate = mg_holds_cities(lattice) ? mg_city_reach(spot->size) + MG_GATE_MARGIN : 0;
        m->spot = m->distance <= reach ? spot : NULL;
    }
    return all->members;
}

static bool join_neighbours(const graph *g, mg_ways *ways)
{
    roster all;
    if (!list_members(g, &all))
        return false;
    for (int32_t row = 0; row < all.rows; row++) {
        for (int32_t column = 0; column < all.columns; column++) {
            const member *a = &all.members[row * all.columns + column];
            if (a->spot && a->distance <= mg_end_reach(g->longest, a->gate + g->gates / 2) &&
                !join_member(&all, column, row, ways))
                return false;
        }
    }
    return !g->lattice->failed;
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
