/* A shadow is a run of a way's cells that lie near a way of higher rank, without being on it. A cell of a
 * shadow is a port if it is close, with land between. From the first port of a long chain to the last, the
 * higher way claims the lower, and the highest claim wins. A claim is between two ways as they lay before any
 * join, so none waits on another. */
#include "world/features/ways/claims.h"

enum {
    PORT_RADIUS = 5,
    LONGEST_GAP = 14,    /* Steps between the ports of a chain. */
    SHORTEST_CHAIN = 11, /* More than a way spends on either side of one that it crosses. */
    BANK_PLAY = 4, /* Steps along the higher way within which a cell on a bank looks for its own bank. */
};

_Static_assert(MG_CLAIM_FAR_REACH >= MG_CLAIM_NEAR_REACH + SHORTEST_CHAIN + LONGEST_GAP,
               "a chain is seen whole, or is long");

typedef struct {
    const mg_claim_job *job;
    mg_arena *arena;
    mg_claim **claims;
} claiming;

/* It takes in the cell at either end where the two ways meet, if they do. */
typedef struct {
    const mg_way *lower;
    const mg_neighbour *higher;
    int32_t first, last;
    mg_canvas water;
} shadow;

static bool is_wet(const shadow *s, int32_t index)
{
    mg_position cell = mg_way_cell(s->lower, index);
    return s->water.tiles && *mg_canvas_at(&s->water, cell.x, cell.y);
}

static bool has_land_to(const shadow *s, int32_t index, int32_t other, int32_t radius)
{
    const mg_way *higher = s->higher->way;
    mg_point cell = mg_way_cell_for(s->lower, higher, higher->cells[other]);
    return mg_distance2(s->lower->cells[index], cell) <= radius * radius &&
           mg_is_dry_between(&s->water, s->lower, s->lower->cells[index], cell);
}

static bool is_near_a_bridge(const shadow *s, int32_t index)
{
    enum { STEPS = 3 };
    for (int32_t i = MG_MAX(index - STEPS, s->first); i <= MG_MIN(index + STEPS, s->last); i++)
        if (is_wet(s, i))
            return true;
    return false;
}

/* The cell of the higher way to which a port leads; -1 if it is no port. Beside a bridge the nearest cell may
 * be across the water, and it is worth going further to save the bridge. */
static int32_t landing_of(const shadow *s, int32_t index)
{
    mg_nearness nearest = s->higher->nearness[index];
    if (nearest.distance2 <= PORT_RADIUS * PORT_RADIUS &&
        (!s->water.tiles || has_land_to(s, index, nearest.index, PORT_RADIUS)))
        return nearest.index;
    if (!s->water.tiles || is_wet(s, index) || !is_near_a_bridge(s, index))
        return -1;
    for (int32_t i = 1; i <= 2 * BANK_PLAY + 1; i++) {
        int32_t other = nearest.index + (i % 2 ? -(i / 2) : i / 2);
        if (other >= 0 && other < s->higher->way->cell_count && has_land_to(s, index, other, MG_CLAIM_RADIUS))
            return other;
    }
    return -1;
}

/* However short it is, a chain counts if the two ways part and meet again, or if it saves a bridge. */
static bool is_worth_joining(const shadow *s, int32_t first, int32_t last)
{
    const mg_nearness *nearness = s->higher->nearness;
    bool worth =
        last - first >= SHORTEST_CHAIN || (nearness[first].distance2 == 0 && nearness[last].distance2 == 0);
    for (int32_t i = first; i < last && !worth; i++)
        worth = is_wet(s, i);
    return worth && first < last;
}

static bool claim_chain(claiming *c, const shadow *s, int32_t first, int32_t last)
{
    if (first < 0 || !is_worth_joining(s, first, last))
        return true;
    mg_claim **claims = &c->claims[s->lower - c->job->ways->items];
    if (!*claims && !(*claims = MG_ZEROED(c->arena, mg_claim, s->lower->cell_count)))
        return false;
    const mg_way *higher = s->higher->way;
    for (int32_t i = first; i <= last; i++) {
        mg_claim *claim = *claims + i;
        if (!claim->higher || mg_way_rank(claim->higher) < mg_way_rank(higher))
            *claim =
                (mg_claim){higher, i == first || i == last ? landing_of(s, i) : s->higher->nearness[i].index};
    }
    return true;
}

static bool claim_chains(claiming *c, const shadow *s)
{
    int32_t first = -1;
    int32_t last = -1;
    for (int32_t i = s->first; i <= s->last; i++) {
        if (landing_of(s, i) < 0)
            continue;
        if (i - last > LONGEST_GAP && !claim_chain(c, s, first, last))
            return false;
        first = first < 0 || i - last > LONGEST_GAP ? i : first;
        last = i;
    }
    return claim_chain(c, s, first, last);
}

static bool claim_shadow(claiming *c, shadow *s)
{
    if (!s->lower->crossed.width && !is_worth_joining(s, s->first, s->last))
        return true;
    mg_rect box = mg_way_cell_bounds(s->lower, s->first, s->last);
    if (!mg_rect_meets(box, c->job->cells) ||
        !(is_worth_joining(s, s->first, s->last) || mg_rect_meets(box, s->lower->crossed)))
        return true;
    return mg_waters_paint(c->job->waters, mg_rect_grow(box, MG_CLAIM_RADIUS), &s->water) &&
           claim_chains(c, s);
}

static bool follows(mg_nearness a, mg_nearness b)
{
    return a.distance2 != MG_NOT_NEAR && b.distance2 != MG_NOT_NEAR &&
           abs(a.index - b.index) <= MG_LONGEST_JUMP;
}

static bool claim_shadows(claiming *c, const mg_way *lower, const mg_neighbour *higher)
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
        if (!claim_shadow(c, &s))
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

/* A shadow that leads out of the rectangle needs its two ways to be true further on. Sets `moved` if that
 * changes any. */
static bool fit_long_shadows(const claiming *c, mg_neighbour *const *neighbours, bool *moved)
{
    const mg_claim_job *job = c->job;
    const mg_ways *ways = job->ways;
    bool *needed = MG_ZEROED(c->arena, bool, ways->count);
    if (!needed)
        return false;
    for (size_t i = 0; i < ways->count; i++)
        for (const mg_neighbour *higher = neighbours[i]; higher; higher = higher->next)
            if (has_shadow_on_rim(&ways->items[i], higher, job->cells))
                needed[i] = needed[higher->way - ways->items] = true;
    for (size_t i = 0; i < ways->count; i++) {
        const mg_point *before = ways->items[i].cells;
        if (needed[i] && !job->fit_further(job->context, i))
            return false;
        *moved |= ways->items[i].cells != before;
    }
    return true;
}

mg_claim **mg_find_claims(const mg_claim_job *job)
{
    const mg_ways *ways = job->ways;
    mg_work work = job->waters->survey->work;
    claiming c = {job, work.arena, MG_ZEROED(work.arena, mg_claim *, ways->count)};
    mg_rect far = mg_rect_grow(job->cells, MG_CLAIM_FAR_REACH - MG_CLAIM_NEAR_REACH);
    mg_neighbour **neighbours = mg_find_neighbours(work, ways, far);
    bool moved = false;
    if (!c.claims || !neighbours || !fit_long_shadows(&c, neighbours, &moved) ||
        (moved && !(neighbours = mg_find_neighbours(work, ways, far))))
        return NULL;
    for (size_t i = 0; i < ways->count; i++)
        for (const mg_neighbour *higher = neighbours[i]; higher; higher = higher->next)
            if (!claim_shadows(&c, &ways->items[i], higher))
                return NULL;
    return c.claims;
}
