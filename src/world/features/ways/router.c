/* A line leaves each city along a main street, as far as a gate. Between the gates a search picks stations,
 * and the line is the chain of parabolas that is drawn towards each in turn: a quadratic B-spline. */
#include "world/features/ways/router.h"

#include "world/features/ways/crossings.h"
#include "world/features/ways/frame.h"
#include "world/features/ways/main_street.h"
#include "world/features/ways/outskirts.h"
#include "world/features/ways/reach.h"
#include "world/features/ways/soundings.h"

/* In cells. The survey knows the shores only roughly, so a line that is long on doubtful ground is tried on
 * the cells. */
enum { LONGEST_BRIDGE = 40, MOST_DOUBTFUL = 32, MOST_AFLOAT = 20, MOST_AFLOAT_IF_REMOTE = 32 };

_Static_assert(MG_MAX_STATIONS + 2 <= MG_MAX_CURVES, "a curve for each station and each street");

typedef struct {
    mg_frame frame;
    mg_main_street first, last;
    mg_shores near; /* To the lanes. */
    bool failed;    /* Memory ran out. */
    mg_way way;
    mg_curve curves[MG_MAX_CURVES];
} draft;

mg_way_end mg_end_at(const mg_lattice *lattice, const mg_spot *spot)
{
    if (!mg_holds_cities(lattice))
        return (mg_way_end){spot->x, spot->y,      spot->size > 0 ? MG_END_SITE : MG_END_JUNCTION,
                            0,       spot->random, {0}};
    int32_t gate = mg_city_reach(mg_city_size(lattice, spot)) + MG_GATE_MARGIN;
    return (mg_way_end){spot->x, spot->y, MG_END_CITY, gate, spot->random, {0}};
}

static mg_position two_thirds(mg_position from, mg_position to)
{
    return (mg_position){from.x + (to.x - from.x) * 2 / 3, from.y + (to.y - from.y) * 2 / 3};
}

/* The parabola from `start` to `end` that is drawn towards `corner`. */
static mg_curve bend(mg_position start, mg_position corner, mg_position end)
{
    return (mg_curve){{start, two_thirds(start, corner), two_thirds(end, corner), end}};
}

/* False if there are no stations. */
static bool draw_line(draft *d, const mg_stations *stations)
{
    if (stations->count == 0)
        return false;
    mg_curve *curve = d->curves;
    *curve++ = bend(d->first.centre, d->first.bend, d->first.knot);
    mg_position at = d->first.knot;
    mg_position least = d->first.centre;
    mg_position most = least;
    for (int32_t i = 0; i < stations->count; i++) {
        mg_position corner = stations->items[i];
        mg_position knot = i + 1 < stations->count ? mg_midway(corner, stations->items[i + 1]) : d->last.knot;
        *curve++ = bend(at, corner, knot);
        at = knot;
        least = (mg_position){MG_MIN(least.x, corner.x), MG_MIN(least.y, corner.y)};
        most = (mg_position){MG_MAX(most.x, corner.x), MG_MAX(most.y, corner.y)};
    }
    *curve = bend(at, d->last.bend, d->last.centre);
    d->way.count = stations->count + 2;
    d->way.bounds = mg_rect_union(mg_line_bounds(least, most),
                                  mg_rect_union(mg_curve_bounds(d->curves), mg_curve_bounds(curve)));
    return true;
}

static bool has_short_bridges(draft *d, int32_t most_afloat)
{
    bool can = false;
    d->failed |= !mg_can_be_bridged(d->frame.survey, d->way, most_afloat, &can);
    return can;
}

/* Whether it keeps off the sea, and never has further to go over a lake than a bridge can span. */
static bool can_be_built(draft *d)
{
    const mg_survey *survey = d->frame.survey;
    mg_soundings found = mg_is_inland(d->near) ? (mg_soundings){0} : mg_sound_line(survey, &d->way);
    return !found.meets_sea && found.longest_on_lake <= LONGEST_BRIDGE * MG_FINE &&
           (found.doubtful <= MOST_DOUBTFUL * MG_FINE || !mg_ways_are_mended(survey->world) ||
            has_short_bridges(d, MOST_AFLOAT));
}

static bool follow_lanes(draft *d)
{
    mg_stations stations;
    mg_search_lanes(&d->frame, d->near, &stations);
    return draw_line(d, &stations) && can_be_built(d);
}

static bool passes_through(const mg_way *way, mg_rect cells)
{
    for (const mg_curve *curve = way->curves; curve < way->curves + way->count; curve++) {
        if (!mg_rect_meets(mg_curve_bounds(curve), cells))
            continue;
        for (int step = 0; step < 1 << MG_WAY_BITS; step++) {
            mg_position at = mg_curve_at(curve, step, MG_WAY_BITS);
            if (mg_rect_holds(cells, at.x >> MG_FINE_BITS, at.y >> MG_FINE_BITS))
                return true;
        }
    }
    return false;
}

/* If the line passes through a city other than its own, makes that an obstacle and is true. */
static bool meets_city(draft *d, mg_lattice *cities)
{
    enum { CLEARANCE = 2, BEND_ROOM = 3 };
    int32_t reach = mg_cities_reach(d->frame.survey->world) + CLEARANCE;
    mg_spot_walk walk = mg_spots_in(cities, mg_rect_grow(d->way.bounds, reach));
    for (mg_spot *city; (city = mg_spots_next(&walk));) {
        mg_rect widest = mg_rect_around(city->x, city->y, mg_city_reach(city->size) + CLEARANCE);
        if ((city->x == d->way.to.x && city->y == d->way.to.y) || !mg_rect_meets(widest, d->way.bounds))
            continue;
        mg_rect square =
            mg_rect_around(city->x, city->y, mg_city_reach(mg_city_size(cities, city)) + CLEARANCE);
        if (passes_through(&d->way, square) && mg_lattice_uses(cities, city)) {
            d->frame.obstacles[d->frame.obstacle_count++] = mg_rect_grow(square, BEND_ROOM);
            return true;
        }
    }
    return false;
}

/* A road may run through a city on its way, as a street. A trail goes round. */
static bool follow_lanes_past_cities(draft *d, mg_lattice *cities)
{
    bool shy = d->way.terrain == MG_TRAIL && mg_ways_are_mended(d->frame.survey->world);
    while (d->frame.obstacle_count < MG_MAX_OBSTACLES && follow_lanes(d))
        if (!shy || !meets_city(d, cities))
            return true;
    return false;
}

static bool is_plain(const draft *d)
{
    const mg_way *way = &d->way;
    return mg_is_plain_between(d->frame.survey, (mg_position){way->from.x, way->from.y},
                               (mg_position){way->to.x, way->to.y});
}

static bool draw_straight(draft *d)
{
    enum { STEPS = 8 }; /* So that no curve is longer than mg_trace allows. */
    mg_stations stations;
    for (stations.count = 0; stations.count <= STEPS; stations.count++)
        stations.items[stations.count] = mg_frame_point(&d->frame, stations.count * MG_FRAME_SPAN / STEPS, 0);
    return draw_line(d, &stations);
}

static int32_t length_of(int64_t dx, int64_t dy)
{
    return (int32_t)mg_isqrt((uint64_t)(dx * dx + dy * dy));
}

static bool follow_detour(draft *d, mg_detour_kind kind)
{
    const mg_way *way = &d->way;
    int32_t length = length_of(way->to.x - way->from.x, way->to.y - way->from.y);
    int32_t slack = mg_detour_slack(d->frame.survey->world, length, way->from.gate + way->to.gate);
    mg_stations stations;
    d->failed |= !mg_search_detour(&d->frame, way, slack, kind, &stations);
    if (!draw_line(d, &stations))
        return false;
    if (kind == MG_DETOUR_HOPEFUL)
        return has_short_bridges(d, MOST_AFLOAT_IF_REMOTE);
    return mg_sound_line(d->frame.survey, way).doubtful <= MOST_DOUBTFUL * MG_FINE ||
           has_short_bridges(d, MOST_AFLOAT);
}

static bool is_remote(draft *d, mg_lattice *cities, const mg_way_end *end)
{
    bool remote = false;
    d->failed |= !mg_check_remote(cities, (mg_position){end->x, end->y}, &remote);
    return remote;
}

/* For a link that is needed, where the lanes have failed. */
static bool find_other_line(draft *d, mg_lattice *cities)
{
    const mg_way *way = &d->way;
    if (is_plain(d))
        return draw_straight(d);
    return follow_detour(d, MG_DETOUR_ROUGH) || follow_detour(d, MG_DETOUR_FINE) ||
           (way->from.kind == MG_END_CITY &&
            (is_remote(d, cities, &way->from) || is_remote(d, cities, &way->to)) &&
            follow_detour(d, MG_DETOUR_HOPEFUL));
}

static void begin_draft(draft *d, const mg_survey *survey, const mg_link_ends *link)
{
    const mg_way_end *from = &link->from;
    const mg_way_end *to = &link->to;
    d->way = (mg_way){*from, *to, link->terrain, .curves = d->curves};
    d->failed = false;
    d->frame.survey = survey;
    d->frame.random = link->random;
    d->frame.terrain = link->terrain;
    d->frame.obstacle_count = 0;
    d->first = mg_main_street_of(survey, link->terrain, from, to);
    d->last = mg_main_street_of(survey, link->terrain, to, from);
    d->frame.start = d->first.gate;
    d->frame.span = (mg_position){d->last.gate.x - d->first.gate.x, d->last.gate.y - d->first.gate.y};
    d->frame.length = length_of(d->frame.span.x, d->frame.span.y) / MG_FINE;
}

/* The lanes lie within a hexagon, and the rest of the line on the two streets. */
static mg_rect lane_bounds(const draft *d)
{
    enum { ALONG = MG_FRAME_SPAN / 4, ASIDE = MG_FRAME_SPAN / 5 };
    const mg_frame *frame = &d->frame;
    mg_rect bounds = mg_rect_union(mg_main_street_bounds(&d->first), mg_main_street_bounds(&d->last));
    for (int32_t aside = -ASIDE; aside <= ASIDE; aside += 2 * ASIDE)
        bounds = mg_rect_union(bounds, mg_line_bounds(mg_frame_point(frame, ALONG, aside),
                                                      mg_frame_point(frame, MG_FRAME_SPAN - ALONG, aside)));
    return mg_rect_grow(bounds, 1);
}

/* Whether a rectangle lies wholly to one side of the lanes, and clear of the streets. */
static bool is_beside_lanes(const draft *d, mg_rect cells)
{
    const mg_frame *frame = &d->frame;
    mg_position span = frame->span;
    mg_position middle = {(2 * cells.x + cells.width) * MG_FINE / 2,
                          (2 * cells.y + cells.height) * MG_FINE / 2};
    /* Each is a distance across the lanes, times the length of the span. */
    int64_t off = llabs((middle.y - frame->start.y) * span.x - (middle.x - frame->start.x) * span.y);
    int64_t extent = ((cells.height + 4) * llabs(span.x) + (cells.width + 4) * llabs(span.y)) * MG_FINE / 2;
    return off - extent > (span.x * span.x + span.y * span.y) / 5 &&
           !mg_rect_meets(mg_rect_grow(mg_main_street_bounds(&d->first), 1), cells) &&
           !mg_rect_meets(mg_rect_grow(mg_main_street_bounds(&d->last), 1), cells);
}

static bool keep(const draft *d, mg_ways *ways)
{
    mg_arena *arena = d->frame.survey->work.arena;
    mg_curve *curves = MG_TAKE(arena, mg_curve, d->way.count);
    if (!curves ||
        !(ways->items = mg_arena_grow(arena, ways->items, ways->count, &ways->capacity, sizeof(mg_way))))
        return false;
    ways->items[ways->count] = d->way;
    ways->items[ways->count++].curves = memcpy(curves, d->curves, (size_t)d->way.count * sizeof *curves);
    return true;
}

bool mg_add_way(mg_lattice *cities, const mg_link_ends *link, mg_ways *ways)
{
    draft d;
    begin_draft(&d, cities->survey, link);
    mg_rect bounds = lane_bounds(&d);
    if (link->wanted && (!mg_rect_meets(bounds, *link->wanted) || is_beside_lanes(&d, *link->wanted)) &&
        (!link->needed || is_plain(&d)))
        return true;
    d.near = mg_shores_near(cities->survey, bounds, MG_SHY_COAST, MG_SHY_LAKE);
    bool found = follow_lanes_past_cities(&d, cities) || (link->needed && find_other_line(&d, cities));
    return !d.failed && (!found || keep(&d, ways));
}
