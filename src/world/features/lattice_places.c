#include "world/features/lattice_places.h"

#include "world/features/cities.h"
#include "world/features/sites.h"
#include "world/place_list.h"
#include "world/terrain/surveyor.h"

bool mg_is_place(mg_lattice *lattice, mg_spot *spot)
{
    return mg_holds_cities(lattice) ? mg_lattice_uses(lattice, spot)
                                    : mg_is_site(lattice, spot) && mg_settle_site(lattice, spot);
}

mg_place mg_place_of(const mg_lattice *lattice, const mg_spot *spot)
{
    return mg_holds_cities(lattice) ? mg_city_place(lattice, spot) : mg_site_place(lattice->survey, spot);
}

/* A place is large, so a list of them is not left to grow by doubling. */
static bool make_room(mg_lattice *lattices, size_t lattice_count, mg_rect cells, mg_places *places)
{
    size_t count = places->count;
    for (mg_lattice *lattice = lattices; lattice < lattices + lattice_count; lattice++) {
        mg_spot_walk walk = mg_spots_in(lattice, cells);
        for (mg_spot *spot; (spot = mg_spots_next(&walk));)
            count += mg_is_place(lattice, spot);
    }
    if (count <= places->capacity)
        return true;
    mg_place *items = MG_TAKE(lattices->survey->work.arena, mg_place, count);
    if (items && places->count)
        memcpy(items, places->items, places->count * sizeof *items);
    *places = (mg_places){items, places->count, count};
    return items;
}

static bool add_places(mg_lattice *lattice, mg_rect cells, mg_places *places)
{
    mg_spot_walk walk = mg_spots_in(lattice, cells);
    for (mg_spot *spot; (spot = mg_spots_next(&walk));) {
        if (!mg_is_place(lattice, spot))
            continue;
        mg_place place = mg_place_of(lattice, spot);
        if (!mg_add_place(lattice->survey->work.arena, places, &place))
            return false;
    }
    return !lattice->failed;
}

bool mg_list_places_of(mg_lattice *lattices, size_t count, mg_rect cells, mg_places *places)
{
    bool listed = make_room(lattices, count, cells, places);
    for (size_t i = 0; listed && i < count; i++)
        listed = add_places(&lattices[i], cells, places);
    return listed;
}

bool mg_list_places(mg_lattice *lattice, mg_rect cells, mg_places *places)
{
    return mg_list_places_of(lattice, 1, cells, places);
}

bool mg_survey_spots(mg_survey *survey, mg_rect cells)
{
    return mg_survey_cover(
        survey, mg_rect_coarser(mg_rect_grow(cells, mg_spot_reach(survey->world)), MG_SURVEY_LEVEL), 0);
}
