/* A region is listed at the point of its land that is nearest to its centre and clear of its edges. That is
 * found on coarse samples, so that one whose centre is at sea still has somewhere for its name. */
#include "world/regions/seats.h"

#include "world/features/cities.h"
#include "world/features/lattice_places.h"
#include "world/place_list.h"
#include "world/regions/descent.h"
#include "world/regions/naming.h"
#include "world/regions/provinces.h"
#include "world/terrain/surveyor.h"

#include <stdlib.h>

enum { SAMPLES_ACROSS = 5, LEAST_LAND_SAMPLES = 2 };

typedef struct {
    mg_position square, at; /* `at` is in world cells. */
    int32_t land;           /* Samples. */
    int64_t distance;
    mg_spot *seat;
} region;

typedef struct {
    mg_survey survey;
    bool realms;
    mg_region_lattice lattice;
    mg_rect squares;
    region *regions;
    mg_ground ground[MG_CONTINENT_LEVEL + 1];
} listing;

/* Labelled with provinces, or with realms. */
static bool find_regions(const listing *l, mg_rect rect, int shift, mg_province_grid *grid)
{
    return mg_find_provinces(&l->survey, rect, shift, grid) &&
           (!l->realms || mg_merge_into_realms(&l->survey, grid));
}

static region *region_of(const listing *l, mg_position square)
{
    if (!mg_rect_holds(l->squares, square.x, square.y))
        return NULL;
    return &l->regions[(square.y - l->squares.y) * l->squares.width + (square.x - l->squares.x)];
}

/* A sample beside the sea or a border may lie on the wrong side of it, when seen up close. */
static int count_strange_neighbours(const listing *l, const mg_province_grid *grid, int64_t x, int64_t y)
{
    int count = 0;
    for (int64_t row = y - 1; row <= y + 1; row++)
        for (int64_t column = x - 1; column <= x + 1; column++)
            count += *mg_label_at(grid, column, row) != *mg_label_at(grid, x, y) ||
                     *mg_plane_at(&l->survey.coast, column, row) <= MG_FIRM_COAST;
    return count;
}

static void offer_land(const listing *l, region *r, mg_position cell, int strange_neighbours)
{
    mg_position centre = mg_region_centre(l->lattice, r->square);
    int64_t distance = (cell.x - centre.x) * (cell.x - centre.x) + (cell.y - centre.y) * (cell.y - centre.y);
    /* Only so near is the whole of its land seen from every window that could list it. */
    int64_t farthest = (int64_t)l->lattice.spacing * l->lattice.spacing / 4;
    if (distance > farthest)
        return;
    distance += strange_neighbours * farthest;
    if (r->land++ == 0 || distance < r->distance) {
        r->distance = distance;
        r->at = cell;
    }
}

static bool find_land(listing *l, mg_rect cells)
{
    int level = MG_MAX(mg_highest_bit((uint64_t)l->lattice.spacing / SAMPLES_ACROSS), MG_SURVEY_LEVEL);
    mg_survey *survey = &l->survey;
    mg_rect rect = mg_rect_coarser(mg_rect_grow(cells, l->lattice.spacing), level);
    mg_province_grid grid;
    mg_rect seen = mg_rect_grow(rect, 1);
    if (!mg_survey_cover(survey, seen, level) || !find_regions(l, seen, level, &grid))
        return false;
    int64_t half = 1 << (level - 1);
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        region *r = NULL;
        for (int64_t x = rect.x; x <= mg_rect_right(rect); x++) {
            const mg_province_label *label = mg_label_at(&grid, x, y);
            if (x == rect.x || label[0] != label[-1])
                r = region_of(l, mg_labelled_square(&grid, *label));
            if (r && *mg_plane_at(&survey->coast, x, y) > MG_FIRM_COAST)
                offer_land(l, r,
                           (mg_position){(2 * x + 1) * half - survey->origin.x,
                                         (2 * y + 1) * half - survey->origin.y},
                           count_strange_neighbours(l, &grid, x, y));
        }
    }
    return true;
}

/* The region of the city's own cell, which near a border may not be that of its sample. */
static bool region_of_city(const listing *l, const mg_province_grid *grid, const mg_spot *city,
                           mg_position *square)
{
    enum { SURE = 3 };
    mg_rect round = mg_rect_around(city->x >> MG_SURVEY_LEVEL, city->y >> MG_SURVEY_LEVEL, SURE);
    mg_province_label label = *mg_label_at(grid, round.x, round.y);
    bool inland = true;
    for (int64_t y = round.y; y <= mg_rect_bottom(round); y++)
        for (int64_t x = round.x; x <= mg_rect_right(round); x++)
            inland &= *mg_label_at(grid, x, y) == label;
    mg_province_grid exact;
    if (!inland && !find_regions(l, (mg_rect){city->x, city->y, 1, 1}, 0, &exact))
        return false;
    *square = inland ? mg_labelled_square(grid, label) : mg_labelled_square(&exact, *exact.labels);
    return true;
}

/* By size. Home wins a tie, and chance settles the others. */
static uint64_t importance(const mg_lattice *cities, const mg_spot *city)
{
    bool is_home = city->x == cities->survey->origin.x && city->y == cities->survey->origin.y;
    return (uint64_t)mg_city_size(cities, city) << 32 | (is_home ? UINT32_MAX : city->random >> 32);
}

/* Whether any region that has land near the city still lacks a seat. */
static bool may_be_seat(const listing *l, const mg_province_grid *grid, const mg_spot *city)
{
    enum { NEAR = 2 };
    mg_rect round = mg_rect_around(city->x >> MG_SURVEY_LEVEL, city->y >> MG_SURVEY_LEVEL, NEAR);
    for (int64_t y = round.y; y <= mg_rect_bottom(round); y++) {
        const mg_province_label *row = mg_label_at(grid, round.x, y);
        for (int32_t i = 0; i < round.width; i++) {
            if ((i > 0 && row[i] == row[i - 1]) || (y > round.y && row[i] == row[i - grid->rect.width]))
                continue;
            const region *r = region_of(l, mg_labelled_square(grid, row[i]));
            if (r && r->land && !r->seat)
                return true;
        }
    }
    return false;
}

typedef struct {
    uint64_t importance;
    mg_spot *city;
} candidate;

static int compare_candidates(const void *first, const void *second)
{
    const candidate *a = first;
    const candidate *b = second;
    if (a->importance != b->importance)
        return a->importance > b->importance ? -1 : 1;
    return (a->city > b->city) - (a->city < b->city);
}

/* The greatest first, so that most regions are settled by the first city that is looked at closely. */
static candidate *list_candidates(const listing *l, const mg_province_grid *grid, const mg_lattice *cities,
                                  mg_rect cells, size_t *count)
{
    candidate *all = MG_TAKE(l->survey.work.arena, candidate, cities->rect.width * cities->rect.height);
    if (!all)
        return NULL;
    mg_spot_walk walk = mg_spots_in(cities, cells);
    for (mg_spot *city; (city = mg_spots_next(&walk));)
        if (may_be_seat(l, grid, city))
            all[(*count)++] = (candidate){importance(cities, city), city};
    qsort(all, *count, sizeof *all, compare_candidates);
    return all;
}

static bool find_seats(listing *l, mg_rect cells, mg_lattice *cities)
{
    enum { GRID_MARGIN = 3, GROUND_MARGIN = 14 };
    /* No land of a region is further than this from where it is listed. */
    mg_rect all =
        mg_rect_grow(cells, l->lattice.spacing * 3 / 2 + mg_province_lattice(l->survey.world).spacing);
    mg_province_grid grid;
    /* Each city near a border is looked at closely, on this ground. */
    mg_rect wanted[MG_CONTINENT_LEVEL + 1] = {
        [MG_SURVEY_LEVEL] = mg_rect_grow(mg_rect_coarser(all, MG_SURVEY_LEVEL), GROUND_MARGIN)};
    if (!mg_share_ground(&l->survey, wanted, l->ground) || !mg_survey_spots(&l->survey, all) ||
        !mg_cities_open(cities, &l->survey, all) ||
        !find_regions(l, mg_rect_grow(mg_rect_coarser(all, MG_SURVEY_LEVEL), GRID_MARGIN), MG_SURVEY_LEVEL,
                      &grid))
        return false;
    size_t count = 0;
    candidate *candidates = list_candidates(l, &grid, cities, all, &count);
    for (size_t i = 0; i < count; i++) {
        mg_spot *city = candidates[i].city;
        if (!may_be_seat(l, &grid, city) || !mg_lattice_uses(cities, city))
            continue;
        mg_position square;
        if (!region_of_city(l, &grid, city, &square))
            return false;
        region *r = region_of(l, square);
        if (r && !r->seat)
            r->seat = city;
    }
    return candidates && !cities->failed;
}

static bool add_region(const listing *l, const region *r, const mg_lattice *cities, mg_places *places)
{
    const mg_world *world = l->survey.world;
    mg_arena *arena = l->survey.work.arena;
    mg_named named = l->realms ? mg_name_realm(world, r->square) : mg_name_province(world, r->square);
    mg_place place =
        mg_region_place(l->realms ? MG_REGION_REALM : MG_REGION_PROVINCE, &named, r->at, l->lattice.spacing);
    if (!l->realms &&
        !(place.realm = mg_arena_text(arena, mg_name_realm(world, mg_realm_of(world, r->square)).id)))
        return false;
    if (r->seat && !(place.seat = mg_arena_text(arena, mg_city_place(cities, r->seat).id)))
        return false;
    return mg_add_place(arena, places, &place);
}

static bool list(listing l, mg_rect cells, bool seats, mg_places *places)
{
    mg_position origin = l.survey.origin;
    l.squares = mg_rect_grow(mg_lattice_span(&l.survey, l.lattice.spacing, cells), 2);
    int32_t count = l.squares.width * l.squares.height;
    l.regions = MG_ZEROED(l.survey.work.arena, region, count);
    for (int32_t i = 0; l.regions && i < count; i++)
        l.regions[i].square =
            (mg_position){l.squares.x + i % l.squares.width, l.squares.y + i / l.squares.width};
    if (!l.regions || !find_land(&l, cells))
        return false;
    bool any = false;
    for (region *r = l.regions; r < l.regions + count; r++) {
        if (r->land < LEAST_LAND_SAMPLES || !mg_rect_holds(cells, r->at.x + origin.x, r->at.y + origin.y))
            r->land = 0;
        any |= r->land > 0;
    }
    mg_lattice cities = {0};
    if (seats && any && !find_seats(&l, cells, &cities))
        return false;
    for (const region *r = l.regions; r < l.regions + count; r++)
        if (r->land && !add_region(&l, r, &cities, places))
            return false;
    return true;
}

bool mg_list_provinces(const mg_survey *survey, mg_rect cells, bool seats, mg_places *places)
{
    return list((listing){.survey = *survey, .lattice = mg_province_lattice(survey->world)}, cells, seats,
                places);
}

bool mg_list_realms(const mg_survey *survey, mg_rect cells, bool seats, mg_places *places)
{
    return list((listing){.survey = *survey, .realms = true, .lattice = mg_realm_lattice(survey->world)},
                cells, seats, places);
}
