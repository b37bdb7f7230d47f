/* A shadow is a run of a way's cells that lie near a way of higher rank, without being on it. A cell of a
 * shadow is a port if it is close, with land between. From the first port of a long chain to the last, the
 * higher way claims the lower, which moves over to the highest way that claims it.
 *
 *     #####################          #####################
 *        ,,,,,,,,,,,,,                     ,,      ,,
 *     ,,,,           ,,,,,           ,,,,,,,        ,,,,,,
 *
 * A claim is between two ways as they lay before any join. So no join waits on another, and each depends only
 * on the ways nearby. */
#include "world/features/ways/joins.h"

#include "world/features/ways/path.h"
#include "world/features/ways/shadows.h"

enum {
    PORT_RADIUS = 5,
    LONGEST_GAP = 14,    /* Steps between the ports of a chain. */
    SHORTEST_CHAIN = 11, /* More than a way spends on either side of one that it crosses. */
    LONGEST_JUMP = 6,    /* Of the nearest cell along the higher way, for one step along the lower. */
    SLANT = 3,           /* Steps by which a way moves on as it moves over. */
    /* How far from a cell the claims that can change it are, with those on the ways that make them. */
    CLAIM_REACH = 2 * SLANT + 2 * MG_SHADOW_RADIUS,
};

_Static_assert(MG_JOIN_NEAR_REACH >= CLAIM_REACH + MG_SHADOW_RADIUS, "both ways of a claim are known");
_Static_assert(MG_JOIN_FAR_REACH >= MG_JOIN_NEAR_REACH + SHORTEST_CHAIN + LONGEST_GAP,
               "a chain is seen whole, or is long");

typedef struct {
    const mg_way *higher; /* NULL for none. */
    mg_nearness nearest;
} claim;

typedef struct {
    const mg_join_job *job;
    mg_arena *arena;
    mg_rect claimed; /* Where the claims must be true. */
    claim **claims;  /* For each way, NULL or one for each cell. */
} joining;

/* It takes in the cell at either end where the two ways meet, if they do. */
typedef struct {
    const mg_way *lower;
    const mg_neighbour *higher;
    int32_t first, last;
    mg_canvas water;
} shadow;

/* A cell of one way, as another counts it. */
static mg_point cell_for(const mg_way *counter, const mg_way *way, int32_t index)
{
    mg_position cell = mg_way_cell(way, index);
    return (mg_point){(int32_t)(cell.x - counter->from.x), (int32_t)(cell.y - counter->from.y)};
}

static bool is_dry_along(const mg_canvas *water, const mg_way *way, mg_point from, mg_point to)
{
    for (mg_ray ray = mg_ray_between(from, to); water->tiles && mg_ray_step(&ray);)
        if (*mg_canvas_at(water, way->from.x + ray.at.x, way->from.y + ray.at.y))
            return false;
    return true;
}

/* A line's cells can depend on the end that it is drawn from. */
static bool is_dry_between(const mg_canvas *water, const mg_way *way, mg_point a, mg_point b)
{
    return is_dry_along(water, way, a, b) && is_dry_along(water, way, b, a);
}

static bool is_port(const shadow *s, int32_t index)
{
    mg_nearness nearest = s->higher->nearness[index];
    return nearest.distance2 <= PORT_RADIUS * PORT_RADIUS &&
           is_dry_between(&s->water, s->lower, s->lower->cells[index],
                          cell_for(s->lower, s->higher->way, nearest.index));
}

/* However short it is, a chain counts if the two ways part and meet again, or if it saves a bridge. */
static bool is_worth_joining(const shadow *s, int32_t first, int32_t last)
{
    const mg_nearness *nearness = s->higher->nearness;
    bool worth =
        last - first >= SHORTEST_CHAIN || (nearness[first].distance2 == 0 && nearness[last].distance2 == 0);
    for (int32_t i = first; i < last && !worth && s->water.tiles; i++) {
        mg_position cell = mg_way_cell(s->lower, i);
        worth = *mg_canvas_at(&s->water, cell.x, cell.y);
    }
    return worth && first < last;
}

static bool claim_chain(joining *j, const shadow *s, int32_t first, int32_t last)
{
    if (first < 0 || !is_worth_joining(s, first, last))
        return true;
    claim **claims = &j->claims[s->lower - j->job->ways->items];
    if (!*claims && !(*claims = MG_ZEROED(j->arena, claim, s->lower->cell_count)))
        return false;
    uint64_t rank = mg_way_rank(s->higher->way);
    for (claim *each = *claims + first; each <= *claims + last; each++)
        if (!each->higher || mg_way_rank(each->higher) < rank)
            *each = (claim){s->higher->way, s->higher->nearness[each - *claims]};
    return true;
}

static bool claim_chains(joining *j, const shadow *s)
{
    int32_t first = -1;
    int32_t last = -1;
    for (int32_t i = s->first; i <= s->last; i++) {
        if (!is_port(s, i))
            continue;
        if (i - last > LONGEST_GAP && !claim_chain(j, s, first, last))
            return false;
        first = first < 0 || i - last > LONGEST_GAP ? i : first;
        last = i;
    }
    return claim_chain(j, s, first, last);
}

static bool claim_shadow(joining *j, shadow *s)
{
    mg_rect box = mg_way_cell_bounds(s->lower, s->first, s->last);
    if (!mg_rect_meets(box, j->claimed) ||
        !(is_worth_joining(s, s->first, s->last) ||
          (s->lower->crossed.width && mg_rect_meets(box, s->lower->crossed))))
        return true;
    return mg_waters_paint(j->job->waters, mg_rect_grow(box, MG_SHADOW_RADIUS), &s->water) &&
           claim_chains(j, s);
}

static bool follows(mg_nearness a, mg_nearness b)
{
    return a.distance2 != MG_NOT_NEAR && b.distance2 != MG_NOT_NEAR && abs(a.index - b.index) <= LONGEST_JUMP;
}

static bool claim_shadows(joining *j, const mg_way *lower, const mg_neighbour *higher)
{
    const mg_nearness *nearness = higher->nearness;
    for (int32_t i = higher->first; i <= higher->last; i++) {
        if (nearness[i].distance2 == 0 || nearness[i].distance2 == MG_NOT_NEAR)
            continue;
        bool parts =
            i > higher->first && nearness[i - 1].distance2 == 0 && follows(nearness[i - 1], nearness[i]);
        shadow s = {.lower = lower, .higher = higher, .first = i - parts};
        while (i < higher->last && nearness[i].distance2 > 0 && follows(nearness[i], nearness[i + 1]))
            i++;
        s.last = i;
        if (!claim_shadow(j, &s))
            return false;
    }
    return true;
}

static bool has_shadow_on_rim(const mg_way *lower, const mg_neighbour *higher, mg_rect cells)
{
    for (int32_t i = higher->first; i <= higher->last; i++) {
        mg_position cell = mg_way_cell(lower, i);
        if (higher->nearness[i].distance2 > 0 && higher->nearness[i].distance2 != MG_NOT_NEAR &&
            mg_rect_holds(cells, cell.x, cell.y) && !mg_rect_holds(mg_rect_grow(cells, -1), cell.x, cell.y))
            return true;
    }
    return false;
}

/* A shadow that leads out of `claimed` needs its two ways to be true further on. */
static bool fit_long_shadows(const joining *j)
{
    const mg_join_job *job = j->job;
    const mg_ways *ways = job->ways;
    mg_neighbour **neighbours =
        mg_find_neighbours(job->waters->survey->work, ways, j->claimed, mg_rect_grow(j->claimed, -1));
    bool *needed = MG_ZEROED(j->arena, bool, ways->count);
    if (!neighbours || !needed)
        return false;
    for (size_t i = 0; i < ways->count; i++)
        for (const mg_neighbour *higher = neighbours[i]; higher; higher = higher->next)
            if (has_shadow_on_rim(&ways->items[i], higher, j->claimed))
                needed[i] = needed[higher->way - ways->items] = true;
    for (size_t i = 0; i < ways->count; i++)
        if (needed[i] && !job->fit_further(job->context, i))
            return false;
    return true;
}

static bool find_claims(joining *j)
{
    const mg_ways *ways = j->job->ways;
    mg_rect far = mg_rect_grow(j->job->cells, MG_JOIN_FAR_REACH - MG_SHADOW_RADIUS);
    mg_neighbour **neighbours = mg_find_neighbours(j->job->waters->survey->work, ways, far, (mg_rect){0});
    if (!neighbours || !(j->claims = MG_ZEROED(j->arena, claim *, ways->count)))
        return false;
    for (size_t i = 0; i < ways->count; i++)
        for (const mg_neighbour *higher = neighbours[i]; higher; higher = higher->next)
            if (!claim_shadows(j, &ways->items[i], higher))
                return false;
    return true;
}

/* One way while it is being laid anew. */
typedef struct {
    const joining *joining;
    const mg_way *way;
    const claim *claims;
    mg_path laid;
} mover;

/* The way that a cell moves to: none, if that way itself leaves the place. */
static const mg_way *target_of(const mover *m, int32_t index)
{
    if (index < 0 || index >= m->way->cell_count || !m->claims[index].higher)
        return NULL;
    claim own = m->claims[index];
    const claim *theirs = m->joining->claims[own.higher - m->joining->job->ways->items];
    return theirs && theirs[own.nearest.index].nearest.distance2 > 0 ? NULL : own.higher;
}

static bool goes_on(const mover *m, int32_t index)
{
    return target_of(m, index + 1) == m->claims[index].higher &&
           follows(m->claims[index].nearest, m->claims[index + 1].nearest);
}

/* The cell of the higher way to which a port leads: a little way on towards `other`, if there is land
 * between. */
static bool find_landing(const mover *m, int32_t port, int32_t other, int32_t *landing)
{
    claim own = m->claims[port];
    int32_t slant = abs(other - port) < 2 * SLANT ? 0 : SLANT;
    int32_t slanted = m->claims[other > port ? port + slant : port - slant].nearest.index;
    mg_position from = mg_way_cell(m->way, port);
    mg_position to = mg_way_cell(own.higher, slanted);
    mg_canvas water;
    *landing = own.nearest.index;
    if (own.nearest.distance2 == 0)
        return true;
    if (!mg_waters_paint(m->joining->job->waters,
                         mg_rect_union(mg_rect_around(from.x, from.y, 0), mg_rect_around(to.x, to.y, 0)),
                         &water))
        return false;
    if (is_dry_between(&water, m->way, m->way->cells[port], cell_for(m->way, own.higher, slanted)))
        *landing = slanted;
    return true;
}

/* From one claim to the next, a way goes straight, and not by its own cells. */
static bool move_over(mover *m, int32_t first, int32_t last)
{
    const mg_way *higher = m->claims[first].higher;
    int32_t at = m->claims[first].nearest.index;
    int32_t end = m->claims[last].nearest.index;
    bool enters = !target_of(m, first - 1);
    bool leaves = !target_of(m, last + 1);
    if ((enters && !find_landing(m, first, last, &at)) || (leaves && !find_landing(m, last, first, &end)))
        return false;
    if (enters)
        mg_path_step(&m->laid, m->way->cells[first]);
    mg_path_to(&m->laid, cell_for(m->way, higher, at));
    while (at != end) {
        at += at < end ? 1 : -1;
        mg_path_step(&m->laid, cell_for(m->way, higher, at));
    }
    if (leaves)
        mg_path_to(&m->laid, m->way->cells[last]);
    return true;
}

static bool move_way(const joining *j, size_t index, mg_path *laid)
{
    enum { MOST_FOR_A_CLAIM = 4 * MG_SHADOW_RADIUS };
    mover m = {j, &j->job->ways->items[index], j->claims[index], {0}};
    int32_t most = m.way->cell_count;
    for (int32_t i = 0; i < m.way->cell_count; i++)
        most += m.claims[i].higher ? MOST_FOR_A_CLAIM : 0;
    if (!(m.laid.cells = MG_TAKE(j->arena, mg_point, most)))
        return false;
    for (int32_t i = 0; i < m.way->cell_count; i++) {
        int32_t first = i;
        if (!target_of(&m, i)) {
            mg_path_step(&m.laid, m.way->cells[i]);
            continue;
        }
        while (goes_on(&m, i))
            i++;
        if (!move_over(&m, first, i))
            return false;
    }
    *laid = m.laid;
    return true;
}

bool mg_join_ways(const mg_join_job *job)
{
    mg_ways *ways = job->ways;
    joining j = {job, job->waters->survey->work.arena, mg_rect_grow(job->cells, CLAIM_REACH), NULL};
    if (!fit_long_shadows(&j) || !find_claims(&j))
        return false;
    mg_path *laid = MG_TAKE(j.arena, mg_path, ways->count);
    for (size_t i = 0; laid && i < ways->count; i++)
        if (j.claims[i] && !move_way(&j, i, &laid[i]))
            return false;
    for (size_t i = 0; laid && i < ways->count; i++) {
        if (j.claims[i]) {
            ways->items[i].cells = laid[i].cells;
            ways->items[i].cell_count = laid[i].count;
        }
    }
    return laid;
}
