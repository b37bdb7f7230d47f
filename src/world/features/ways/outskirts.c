#include "world/features/ways/outskirts.h"

#include "world/features/ways/reach.h"
#include "world/features/ways/soundings.h"
#include "world/terrain/surveyor.h"

mg_rect mg_known_cells(const mg_lattice *cities)
{
    const mg_survey *survey = cities->survey;
    mg_rect placed = mg_lattice_cells(cities, mg_rect_grow(cities->rect, -1));
    mg_rect surveyed = mg_rect_finer(survey->lake.rect, MG_SURVEY_LEVEL);
    return mg_rect_overlap(placed, mg_rect_grow(surveyed, -mg_spot_reach(survey->world)));
}

bool mg_outskirts_open(mg_outskirts *outskirts, const mg_survey *survey, mg_rect cells)
{
    mg_rect surveyed = mg_rect_grow(cells, mg_spot_reach(survey->world));
    outskirts->survey = *survey;
    return mg_survey_cover(&outskirts->survey, mg_rect_coarser(surveyed, MG_SURVEY_LEVEL), 0) &&
           mg_cities_open(&outskirts->cities, &outskirts->survey, cells);
}

static bool sees_a_city(mg_lattice *cities, mg_position from, mg_rect known)
{
    int32_t longest = mg_longest_road(cities->survey->world);
    mg_spot centre = {.x = from.x, .y = from.y};
    mg_spot_walk walk = mg_spots_in(cities, mg_rect_overlap(mg_rect_around(from.x, from.y, longest), known));
    for (mg_spot *city; (city = mg_spots_next(&walk));) {
        int64_t length2 = mg_spot_distance2(&centre, city);
        if (length2 > 0 && length2 <= (int64_t)longest * longest && mg_lattice_uses(cities, city) &&
            mg_is_plain_between(cities->survey, from, (mg_position){city->x, city->y}))
            return true;
    }
    return false;
}

bool mg_check_remote(mg_lattice *cities, mg_position city, bool *remote)
{
    mg_rect around = mg_rect_around(city.x, city.y, mg_longest_road(cities->survey->world));
    mg_rect known = mg_known_cells(cities);
    *remote = !sees_a_city(cities, city, known);
    if (!*remote || mg_rect_covers(known, around))
        return true;
    mg_outskirts wider;
    if (!mg_outskirts_open(&wider, cities->survey, around))
        return false;
    *remote = !sees_a_city(&wider.cities, city, around);
    return !wider.cities.failed;
}
