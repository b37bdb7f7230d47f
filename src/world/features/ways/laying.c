#include "world/features/ways/laying.h"

#include "world/features/ways/crossings.h"
#include "world/features/ways/joins.h"

int32_t mg_laying_reach(const mg_world *world)
{
    return mg_ways_are_mended(world) ? MG_JOIN_REACH + MG_CROSSING_STRAY : 0;
}

int32_t mg_way_stray(void)
{
    return MG_CROSSING_STRAY + MG_JOIN_SIDE_REACH;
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

/* The joins are true in `cells`, and the crossings up to `reach` from it. */
static bool lay(mg_network network, mg_rect cells, int32_t reach, mg_ways *ways)
{
    enum { WATER_MARGIN = 32 }; /* Holds most of what the ways in a rectangle ask about. */
    const mg_survey *survey = network.cities->survey;
    mg_rect fitted = mg_rect_grow(cells, reach);
    mg_rect traced = mg_rect_grow(fitted, MG_CROSSING_STRAY);
    if (!trace_lines(network, traced, ways))
        return false;
    if (ways->count == 0)
        return true;
    mg_waters waters;
    if (!mg_waters_open(&waters, survey, mg_rect_grow(traced, WATER_MARGIN)))
        return false;
    for (size_t i = 0; i < ways->count; i++)
        if (!mg_fit_crossings(&waters, fitted, &ways->items[i]))
            return false;
    return mg_join_ways(&waters, cells, fitted, ways);
}

bool mg_lay_ways(mg_network network, mg_rect cells, mg_ways *ways)
{
    bool mended = mg_ways_are_mended(network.cities->survey->world);
    return mended ? lay(network, cells, MG_JOIN_REACH, ways) : trace_lines(network, cells, ways);
}

/* None of such a way's chains goes out of sight, so only what lies beside them matters. */
bool mg_lay_whole_ways(mg_network network, mg_rect bounds, mg_ways *ways)
{
    _Static_assert(MG_CROSSING_STRAY + MG_JOIN_SIDE_REACH <= MG_JOIN_REACH,
                   "it looks no further than mg_lay_ways");
    bool mended = mg_ways_are_mended(network.cities->survey->world);
    return mended ? lay(network, mg_rect_grow(bounds, MG_CROSSING_STRAY), MG_JOIN_SIDE_REACH, ways)
                  : trace_lines(network, bounds, ways);
}
