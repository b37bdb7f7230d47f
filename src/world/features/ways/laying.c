#include "world/features/ways/laying.h"

#include "world/features/ways/crossings.h"
#include "world/features/ways/joins.h"

int32_t mg_laying_reach(const mg_world *world)
{
    return mg_ways_are_mended(world) ? MG_JOIN_REACH + MG_CROSSING_STRAY : 0;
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

bool mg_lay_ways(mg_network network, mg_rect cells, mg_ways *ways)
{
    enum { WATER_MARGIN = 32 }; /* Holds most of what the ways in a rectangle ask about. */
    const mg_survey *survey = network.cities->survey;
    mg_rect traced = mg_rect_grow(cells, mg_laying_reach(survey->world));
    if (!trace_lines(network, traced, ways))
        return false;
    if (ways->count == 0 || !mg_ways_are_mended(survey->world))
        return true;
    mg_waters waters;
    if (!mg_waters_open(&waters, survey, mg_rect_grow(traced, WATER_MARGIN)))
        return false;
    for (size_t i = 0; i < ways->count; i++)
        if (!mg_fit_crossings(&waters, mg_rect_grow(cells, MG_JOIN_REACH), &ways->items[i]))
            return false;
    return mg_join_ways(&waters, cells, ways);
}
