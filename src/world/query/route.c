#include "world/query/route.h"

#include "world/query/routing/journey.h"
#include "world/terrain/surveyor.h"

#include <inttypes.h>

/* How far a route may go outside the box round its ends. */
static int32_t margin_of(mg_trip trip)
{
    enum { LEAST = 2000 };
    return (int32_t)MG_MAX(MG_MAX(llabs(trip.to.x - trip.from.x), llabs(trip.to.y - trip.from.y)) / 2, LEAST);
}

_Static_assert(2 * MG_ROUTE_MAX_DISTANCE < 1 << MG_AREA_BITS, "a search area fits its points");

static void set_area(mg_search_area *area, mg_trip trip)
{
    int32_t margin = margin_of(trip);
    mg_position origin = area->survey.origin;
    area->cells = mg_rect_between(MG_MAX(MG_MIN(trip.from.x, trip.to.x) - margin, MG_WORLD_MIN) + origin.x,
                                  MG_MAX(MG_MIN(trip.from.y, trip.to.y) - margin, MG_WORLD_MIN) + origin.y,
                                  MG_MIN(MG_MAX(trip.from.x, trip.to.x) + margin, MG_WORLD_MAX) + origin.x,
                                  MG_MIN(MG_MAX(trip.from.y, trip.to.y) + margin, MG_WORLD_MAX) + origin.y);
    area->start = mg_area_point(area, (mg_position){trip.from.x + origin.x, trip.from.y + origin.y});
    area->goal = mg_area_point(area, (mg_position){trip.to.x + origin.x, trip.to.y + origin.y});
}

static mg_status check_walkable(mg_grid *grid, const char *name, mg_point at, mg_error *error)
{
    const mg_grid_cell *cell = mg_grid_at(grid, at);
    if (!cell)
        return mg_no_memory(error);
    if (grid->costs[cell->terrain] != MG_COST_BARRED)
        return MG_OK;
    mg_location where = mg_area_location(grid->area, at);
    return mg_fail(error, MG_IMPOSSIBLE, "%s is not walkable: the cell at %" PRId64 ",%" PRId64 " is %s",
                   name, where.x, where.y,
                   grid->area->survey.world->content->legend.entries[cell->terrain].name);
}

static mg_status explain(mg_search_outcome outcome, mg_trip trip, mg_error *error)
{
    switch (outcome) {
    case MG_SEARCH_START_ENCLOSED:
    case MG_SEARCH_GOAL_ENCLOSED: {
        mg_location end = outcome == MG_SEARCH_START_ENCLOSED ? trip.from : trip.to;
        return mg_fail(error, MG_IMPOSSIBLE,
                       "there is no way: the land round %" PRId64 ",%" PRId64
                       " is cut off by water, rock or walls",
                       end.x, end.y);
    }
    case MG_SEARCH_NOT_IN_AREA:
        return mg_fail(error, MG_IMPOSSIBLE,
                       "there is no way within %" PRId32 " cells of the box round the two ends",
                       margin_of(trip));
    case MG_SEARCH_GAVE_UP:
        return mg_fail(error, MG_IMPOSSIBLE,
                       "no way was found within %" PRId32
                       " cells of the box round the two ends, and this search stops after %" PRId32
                       " chunks across country or %d roads; the sea or a range may lie between",
                       margin_of(trip),
                       mg_most_chunks(llabs(trip.to.x - trip.from.x) + llabs(trip.to.y - trip.from.y)),
                       MG_SEARCH_MAX_WAYS);
    case MG_SEARCH_FOUND:
        return MG_OK;
    default:
        return mg_no_memory(error);
    }
}

static mg_status find(const mg_search_area *area, mg_trip trip, mg_journey *journey, mg_error *error)
{
    mg_grid grid;
    if (!mg_grid_open(&grid, area))
        return mg_no_memory(error);
    MG_TRY(check_walkable(&grid, "from", area->start, error));
    MG_TRY(check_walkable(&grid, "to", area->goal, error));
    mg_road_graph graph;
    mg_graph_open(&graph, area);
    mg_legs legs;
    MG_TRY(explain(mg_search_route(&grid, &graph, trip.direct, &legs), trip, error));
    return mg_make_journey(&grid, &graph, legs, journey) ? MG_OK : mg_no_memory(error);
}

mg_status mg_world_route(const mg_world *world, mg_trip trip, const mg_memo *memo, mg_arena *arena,
                         mg_journey *journey, mg_error *error)
{
    mg_arena kept = {0};
    mg_search_area area = {.kept = &kept};
    MG_TRY(mg_survey_begin(&area.survey, world, memo, arena, error));
    set_area(&area, trip);
    mg_status status = find(&area, trip, journey, error);
    mg_arena_reset(&kept, 0);
    return status;
}
