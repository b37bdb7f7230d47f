#include "world/features/ways/laying.h"

#include "world/features/ways/crossings.h"
#include "world/features/ways/joins.h"

int32_t mg_laying_reach(const mg_world *world)
{
    return mg_ways_are_mended(world) ? MG_JOIN_REACH + MG_CLAIM_NEAR_REACH + MG_CROSSING_STRAY : 0;
}

int32_t mg_way_stray(void)
{
    return MG_CROSSING_STRAY + MG_JOIN_STRAY;
}

static bool trace_lines(mg_network network, mg_rect cells, mg_ways *ways)
{
    if (!mg_find_lines(network, cells, ways))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < ways->count; i++) {
        if (!mg_way_comes_near(&ways->items[i], cells))
            continue;
        ways->items[kept] = ways->items[i];
        if (!mg_way_trace(&ways->items[kept++], network.cities->survey->work.arena))
            return false;
    }
    ways->count = kept;
    return true;
}

typedef struct {
    mg_waters waters;
    mg_rect claimed; /* Where the claims must be true. */
    mg_ways *ways;
    mg_fit *fits;
} laying;

static bool fit_within(laying *l, size_t way, int32_t reach)
{
    return mg_fit_crossings(&l->waters, mg_rect_grow(l->claimed, reach), &l->fits[way], &l->ways->items[way]);
}

static bool fit_further(void *context, size_t way)
{
    return fit_within(context, way, MG_CLAIM_FAR_REACH);
}

bool mg_lay_ways(mg_network network, mg_rect cells, mg_ways *ways)
{
    enum { WATER_MARGIN = 32 }; /* Holds most of what the ways in a rectangle ask about. */
    const mg_survey *survey = network.cities->survey;
    mg_rect traced = mg_rect_grow(cells, mg_laying_reach(survey->world));
    if (!trace_lines(network, traced, ways))
        return false;
    if (ways->count == 0 || !mg_ways_are_mended(survey->world))
        return true;
    laying l = {.claimed = mg_rect_grow(cells, MG_JOIN_REACH),
                .ways = ways,
                .fits = MG_ZEROED(survey->work.arena, mg_fit, ways->count)};
    if (!l.fits || !mg_waters_open(&l.waters, survey, mg_rect_grow(traced, WATER_MARGIN), true))
        return false;
    ways->rivers = l.waters.rivers;
    ways->watered = l.waters.known;
    for (size_t i = 0; i < ways->count; i++)
        if (!fit_within(&l, i, MG_CLAIM_NEAR_REACH))
            return false;
    mg_claim **claims = mg_find_claims(&(mg_claim_job){&l.waters, l.claimed, ways, fit_further, &l});
    return claims && mg_join_ways(&l.waters, claims, ways);
}
