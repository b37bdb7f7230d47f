/* A line leaves each city along a main street, as far as a gate. Between the gates a search picks stations,
 * and the line is the chain of parabolas that is drawn towards each in turn: a quadratic B-spline. */
#include "world/features/ways/router.h"

#include "world/features/city_exit.h"
#include "world/features/ways/frame.h"
#include "world/features/ways/reach.h"

enum {
    LONGEST_BRIDGE = 40,
    HALF_SAMPLE = 1 << MG_SURVEY_LEVEL >> 1,
    STREET_COAST = MG_SHY_COAST / 2,
    MAX_CURVES = MG_MAX_STATIONS + 2
};

/* How a line leaves an end: it is drawn towards `bend` as far as `knot`, and then towards `gate`. */
typedef struct {
    mg_position centre, bend, knot, gate;
} street;

typedef struct {
    mg_frame frame;
    street first, last;
    bool inland;
    mg_way way;
    mg_curve curves[MAX_CURVES];
} draft;

mg_way_end mg_end_at(const mg_lattice *lattice, const mg_spot *spot)
{
    if (!mg_holds_cities(lattice))
        return (mg_way_end){spot->x, spot->y,      spot->size > 0 ? MG_END_SITE : MG_END_JUNCTION,
                            0,       spot->random, {0}};
    int32_t gate = mg_city_reach(mg_city_size(lattice, spot)) + MG_GATE_MARGIN;
    return (mg_way_end){spot->x, spot->y, MG_END_CITY, gate, spot->random, {0}};
}

typedef struct {
    const mg_survey *survey;
    mg_position from, to;
    bool *plain;
} sighting;

MG_INLINE void sight_body(const sighting *job)
{
    enum { PACE = 16, BITS = 12 };
    const mg_survey *survey = job->survey;
    mg_point span = {(int32_t)(job->to.x - job->from.x), (int32_t)(job->to.y - job->from.y)};
    int32_t pace = (1 << BITS) / (MG_MAX(abs(span.x), abs(span.y)) / PACE + 1);
    mg_batch batch;
    mg_batch_begin(&batch, mg_fine_position(job->from.x, job->from.y));
    mg_rect start = mg_batch_rect(&batch, mg_rect_around(job->from.x, job->from.y, 0));
    batch.count = ((1 << BITS) - pace / 2 + pace - 1) / pace;
    int32_t lanes = mg_batch_lanes(&batch);
    for (int32_t i = 0; i < lanes; i++) {
        batch.x[i] = (int32_t)start.x + (span.x * (pace / 2 + i * pace) >> BITS);
        batch.y[i] = (int32_t)start.y + (span.y * (pace / 2 + i * pace) >> BITS);
    }
    int32_t coasts[MG_BATCH_ROOM];
    int32_t lakes[MG_BATCH_ROOM];
    mg_batch_read(&batch, &survey->coast, coasts);
    mg_batch_read(&batch, &survey->lake, lakes);
    int32_t shore = survey->lake_level - MG_LAKE_FREEBOARD;
    int32_t wet = 0;
    for (int32_t i = 0; i < lanes; i++)
        wet |= (i < batch.count) & ((coasts[i] <= MG_FIRM_COAST) | (lakes[i] > shore));
    *job->plain = !wet;
}
MG_KERNEL(sight, sighting)

bool mg_is_plain_between(const mg_survey *survey, mg_position from, mg_position to)
{
    bool plain;
    sight(survey->work.simd, &(sighting){survey, from, to, &plain});
    return plain;
}

/* Whether, all over a rectangle of cells, the coast plane is at least so high and the lake plane so far below
 * its level. */
static bool is_inland(const mg_survey *survey, mg_rect cells, int32_t least_coast, int32_t freeboard)
{
    mg_rect samples = mg_rect_overlap(mg_rect_coarser(mg_rect_grow(cells, HALF_SAMPLE), MG_SURVEY_LEVEL),
                                      survey->lake.rect);
    mg_plane lake = mg_plane_part(survey->lake, samples);
    mg_plane coast = mg_plane_part(survey->coast, samples);
    return mg_plane_range(survey->work, &lake).high <= survey->lake_level - freeboard &&
           (!survey->world->settings[MG_SET_SEA] || mg_plane_range(survey->work, &coast).low >= least_coast);
}

static bool can_carry_street(const draft *d, int64_t x, int64_t y)
{
    const mg_survey *survey = d->frame.survey;
    return mg_plane_between(&survey->coast, x, y) > STREET_COAST &&
           mg_plane_between(&survey->lake, x, y) <= survey->lake_level;
}

/* The arm of a cross of main streets that points most nearly at the other end. The line leaves it early for
 * water, or if the other end is close. */
static street straight_street(const draft *d, const mg_way_end *end, const mg_way_end *other)
{
    enum { PACE = 3 };
    int64_t dx = other->x - end->x;
    int64_t dy = other->y - end->y;
    bool across = llabs(dx) >= llabs(dy);
    mg_position step = {across ? (dx > 0) - (dx < 0) : 0, across ? 0 : (dy > 0) - (dy < 0)};
    /* A trail that turned inside the city would cut through its blocks. */
    bool whole = d->way.terrain == MG_TRAIL && mg_ways_are_mended(d->frame.survey->world);
    int64_t apart = MG_MAX(llabs(dx), llabs(dy));
    int64_t limit = MG_MIN(end->gate, whole ? apart - PACE : apart * 2 / 5);
    /* A look at the samples round the whole street is nearly always enough. */
    int64_t length = MG_MAX(limit, 0) / PACE * PACE;
    mg_rect street_cells =
        mg_rect_union(mg_rect_around(end->x, end->y, 0),
                      mg_rect_around(end->x + step.x * length, end->y + step.y * length, 0));
    if (!is_inland(d->frame.survey, street_cells, STREET_COAST + 1, 0))
        length = 0;
    while (length + PACE <= limit &&
           can_carry_street(d, end->x + step.x * (length + PACE), end->y + step.y * (length + PACE)))
        length += PACE;
    int64_t turn = whole ? MG_MIN(length, PACE) * MG_FINE : length * MG_FINE / 4;
    street s = {.centre = mg_fine_position(end->x, end->y),
                .gate = mg_fine_position(end->x + step.x * length, end->y + step.y * length)};
    s.knot = (mg_position){s.gate.x - step.x * turn, s.gate.y - step.y * turn};
    s.bend = mg_midway(s.centre, s.knot);
    return s;
}

static street crooked_street(const draft *d, const mg_way_end *end, const mg_way_end *other)
{
    enum { SHORTEST = 4 };
    mg_point toward = {(int32_t)(other->x - end->x), (int32_t)(other->y - end->y)};
    mg_position centre = mg_fine_position(end->x, end->y);
    for (int32_t length = end->gate * 2 / 3; length >= SHORTEST; length /= 2) {
        mg_exit exit = mg_city_exit(end->random, length, toward);
        if (length > MG_MAX(abs(toward.x), abs(toward.y)) * 2 / 5 ||
            !can_carry_street(d, end->x + exit.gate.x, end->y + exit.gate.y))
            continue;
        mg_position bend = mg_fine_position(end->x + exit.bend.x, end->y + exit.bend.y);
        mg_position gate = mg_fine_position(end->x + exit.gate.x, end->y + exit.gate.y);
        return (street){centre, bend, mg_midway(bend, gate), gate};
    }
    return (street){centre, centre, centre, centre};
}

static street street_of(const draft *d, const mg_way_end *end, const mg_way_end *other)
{
    bool crooked = mg_city_style_of(d->frame.survey->world)->plan == MG_PLAN_ORGANIC;
    return crooked ? crooked_street(d, end, other) : straight_street(d, end, other);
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

typedef struct {
    const draft *draft;
    bool *can;
} inspection;

MG_INLINE void inspect_body(const inspection *job)
{
    enum { PIECES = 1 << MG_WAY_BITS };
    _Static_assert(MAX_CURVES * PIECES <= MG_BATCH_SIZE, "a line's points are one batch");
    const draft *d = job->draft;
    const mg_survey *survey = d->frame.survey;
    mg_batch batch;
    mg_position zero = mg_batch_begin(&batch, d->first.centre);
    int32_t steps[MG_BATCH_SIZE]; /* To each point from the last. */
    mg_position last = d->first.centre;
    for (int32_t i = 0; i < d->way.count; i++) {
        for (int step = 1; step <= PIECES; step++) {
            mg_position at = mg_curve_at(&d->curves[i], step, MG_WAY_BITS);
            steps[batch.count] = (int32_t)mg_steps_between(last, at);
            batch.x[batch.count] = (int32_t)((at.x - zero.x) >> MG_FINE_BITS);
            batch.y[batch.count++] = (int32_t)((at.y - zero.y) >> MG_FINE_BITS);
            last = at;
        }
    }
    mg_batch_end(&batch, batch.count);
    int32_t coasts[MG_BATCH_ROOM];
    int32_t lakes[MG_BATCH_ROOM];
    mg_batch_read(&batch, &survey->coast, coasts);
    mg_batch_read(&batch, &survey->lake, lakes);
    bool can = true;
    for (int32_t i = 0, afloat = 0; i < batch.count; i++) {
        afloat = lakes[i] <= survey->lake_level - MG_LAKE_FREEBOARD ? 0 : afloat + steps[i];
        can &= (afloat <= LONGEST_BRIDGE * MG_FINE) & (coasts[i] > 0);
    }
    *job->can = can;
}
MG_KERNEL(inspect, inspection)

/* Whether it keeps off the sea, and never has further to go over a lake than a bridge can span. */
static bool can_be_built(const draft *d)
{
    bool can = d->inland || is_inland(d->frame.survey, d->way.bounds, 1, MG_LAKE_FREEBOARD);
    if (!can)
        inspect(d->frame.survey->work.simd, &(inspection){d, &can});
    return can;
}

static bool follow_lanes(draft *d)
{
    mg_stations stations;
    mg_search_lanes(&d->frame, d->inland, &stations);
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

/* For a link that is needed, where the lanes have failed. */
static bool find_other_stations(draft *d, int32_t length, mg_stations *stations)
{
    const mg_way *way = &d->way;
    const mg_survey *survey = d->frame.survey;
    if (is_plain(d)) {
        enum { STEPS = 8 }; /* So that no curve is longer than mg_trace allows. */
        for (stations->count = 0; stations->count <= STEPS; stations->count++)
            stations->items[stations->count] =
                mg_frame_point(&d->frame, stations->count * MG_FRAME_SPAN / STEPS, 0);
        return true;
    }
    int32_t slack = mg_detour_slack(survey->world, length, way->from.gate + way->to.gate);
    return mg_search_detour(&d->frame, way, slack, stations);
}

static int32_t length_of(int64_t dx, int64_t dy)
{
    return (int32_t)mg_isqrt((uint64_t)(dx * dx + dy * dy));
}

static void begin_draft(draft *d, const mg_survey *survey, const mg_link_ends *link)
{
    const mg_way_end *from = &link->from;
    const mg_way_end *to = &link->to;
    d->way = (mg_way){*from, *to, link->terrain, .curves = d->curves};
    d->frame.survey = survey;
    d->frame.random = link->random;
    d->frame.terrain = link->terrain;
    d->frame.obstacle_count = 0;
    d->first = street_of(d, from, to);
    d->last = street_of(d, to, from);
    d->frame.start = d->first.gate;
    d->frame.span = (mg_position){d->last.gate.x - d->first.gate.x, d->last.gate.y - d->first.gate.y};
    d->frame.length = length_of(d->frame.span.x, d->frame.span.y) / MG_FINE;
}

static mg_rect street_bounds(const street *s)
{
    return mg_rect_union(mg_line_bounds(s->centre, s->bend), mg_line_bounds(s->bend, s->gate));
}

/* The lanes lie within a hexagon, and the rest of the line on the two streets. */
static mg_rect lane_bounds(const draft *d)
{
    enum { ALONG = MG_FRAME_SPAN / 4, ASIDE = MG_FRAME_SPAN / 5 };
    const mg_frame *frame = &d->frame;
    mg_rect bounds = mg_rect_union(street_bounds(&d->first), street_bounds(&d->last));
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
           !mg_rect_meets(mg_rect_grow(street_bounds(&d->first), 1), cells) &&
           !mg_rect_meets(mg_rect_grow(street_bounds(&d->last), 1), cells);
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
    d.inland = is_inland(cities->survey, bounds, MG_SHY_COAST, MG_SHY_LAKE);
    if (follow_lanes_past_cities(&d, cities))
        return keep(&d, ways);
    if (!link->needed)
        return true;
    mg_stations stations;
    return find_other_stations(&d, length_of(link->to.x - link->from.x, link->to.y - link->from.y),
                               &stations) &&
           (!draw_line(&d, &stations) || keep(&d, ways));
}
