/* A city is named from afar if no spot within some pixels of it would make a greater one. That is known from
 * hashes alone, so only the few winners cost a look at the land. */
#include "world/query/great_cities.h"

#include "world/features/cities.h"
#include "world/place_list.h"
#include "world/terrain/surveyor.h"

enum {
    APART = 26,        /* Samples, */
    FAR_APART = 42,    /* and where each city needs a survey of its own. */
    MOST_SQUARES = 50, /* Of the lattice across 256 samples. Further out, no city is named. */
    MOST_SQUARES_IN_ONE_SURVEY = 16,
    TILE = 256,
};

/* Home first, and then by the size that the spot asks for, which takes no look at its neighbours. */
static uint64_t ambition(const mg_lattice *cities, const mg_spot *spot)
{
    bool is_home = spot->x == cities->survey->origin.x && spot->y == cities->survey->origin.y;
    return is_home ? UINT64_MAX : (uint64_t)spot->size << 32 | spot->random >> 32;
}

static bool is_greatest(const mg_lattice *cities, const mg_spot *spot, int32_t apart)
{
    uint64_t own = ambition(cities, spot);
    /* Close by first, where most are beaten. */
    for (int32_t reach = MG_MIN(cities->rules.spacing, apart);; reach = apart) {
        mg_rect span =
            mg_lattice_span(cities->survey, cities->rules.spacing, mg_rect_around(spot->x, spot->y, reach));
        for (int64_t row = span.y; row <= mg_rect_bottom(span); row++) {
            const mg_spot *other =
                cities->spots + (row - cities->rect.y) * cities->rect.width + (span.x - cities->rect.x);
            for (const mg_spot *end = other + span.width; other < end; other++)
                if (other->size && ambition(cities, other) > own &&
                    mg_spot_distance2(spot, other) <= (int64_t)apart * apart)
                    return false;
        }
        if (reach == apart)
            return true;
    }
}

/* Unless it already covers them. */
static bool survey_spots(mg_survey *survey, mg_rect cells)
{
    return mg_survey_widen(
        survey, mg_rect_coarser(mg_rect_grow(cells, mg_spot_reach(survey->world)), MG_SURVEY_LEVEL));
}

bool mg_list_great_cities(const mg_survey *survey, mg_rect cells, int shift, mg_places *places)
{
    int32_t squares = (TILE << shift) / survey->world->settings[MG_SET_CITY_SPACING];
    if (squares > MOST_SQUARES)
        return true;
    bool one_survey = squares <= MOST_SQUARES_IN_ONE_SURVEY;
    int32_t apart = (one_survey ? APART : FAR_APART) << shift;
    mg_survey wide = *survey;
    mg_survey near = wide;
    mg_lattice cities;
    if (!mg_cities_open(&cities, &near, mg_rect_grow(cells, apart)) ||
        (one_survey && !survey_spots(&wide, cells)))
        return false;
    mg_spot_walk walk = mg_spots_in(&cities, cells);
    for (mg_spot *spot; (spot = mg_spots_next(&walk));) {
        if (!is_greatest(&cities, spot, apart))
            continue;
        mg_arena_mark mark = mg_arena_here(near.work.arena);
        near = wide;
        if (!survey_spots(&near, (mg_rect){spot->x, spot->y, 1, 1}))
            return false;
        bool used = mg_lattice_uses(&cities, spot);
        mg_place place = used ? mg_city_place(&cities, spot) : (mg_place){0};
        mg_arena_rewind(near.work.arena, mark);
        if (used && !mg_add_place(near.work.arena, places, &place))
            return false;
    }
    return !cities.failed;
}
