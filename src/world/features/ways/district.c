#include "world/features/ways/district.h"

#include "world/features/cities.h"
#include "world/features/waypoints.h"
#include "world/landmarks/landmark.h"
#include "world/terrain/surveyor.h"

bool mg_district_open(mg_district *district, const mg_survey *begun, mg_rect cells)
{
    mg_survey *survey = &district->survey;
    *survey = *begun;
    district->cells = cells;
    district->network = (mg_network){&district->cities, &district->waypoints, true, mg_add_landmark_roads};
    mg_rect spots = mg_rect_grow(cells, mg_network_reach(survey->world) + mg_laying_reach(survey->world));
    mg_rect surveyed = mg_rect_grow(spots, mg_spot_reach(survey->world));
    return mg_survey_cover(survey, mg_rect_coarser(surveyed, MG_SURVEY_LEVEL), 0) &&
           mg_cities_open(&district->cities, survey, spots) &&
           mg_waypoints_open(&district->waypoints, survey, spots);
}

bool mg_district_lines(mg_district *district, mg_rect cells, mg_ways *ways)
{
    assert(mg_rect_covers(district->cells, cells));
    return mg_find_lines(district->network, cells, ways);
}

bool mg_district_ways(mg_district *district, mg_rect cells, mg_ways *ways)
{
    assert(mg_rect_covers(district->cells, cells));
    return mg_lay_ways(district->network, cells, ways);
}
