#include "world/features/cities.h"

#include "map/id.h"
#include "world/features/course.h"
#include "world/features/names.h"

#include <stdlib.h>

enum {
    LEAST_SIZE = 3,
    GAP = 16, /* Between centres: room for two of the smallest. */
};

mg_city_rank mg_city_rank_of(const mg_city_style *style, int32_t size)
{
    int rank = MG_CAPITAL;
    while (rank > MG_HAMLET && size < style->rank_sizes[rank])
        rank--;
    return (mg_city_rank)rank;
}

/* In thousandths. */
static int32_t urbanity(const mg_world *world, int64_t x, int64_t y)
{
    const int32_t *settings = world->settings;
    int64_t sum = x * (settings[MG_SET_CITY_EAST] - settings[MG_SET_CITY_WEST]) +
                  y * (settings[MG_SET_CITY_SOUTH] - settings[MG_SET_CITY_NORTH]);
    return (int32_t)MG_CLAMP(sum / MG_CHUNK_SIZE, -settings[MG_SET_URBANITY_MAX],
                             settings[MG_SET_URBANITY_MAX]);
}

/* The inverse of mg_city_reach. */
static int32_t size_for_reach(int32_t reach)
{
    return MG_MAX(((reach - 4) * 4 + 3) / 5, LEAST_SIZE);
}

/* No city reaches past the squares next to its own. */
static int32_t largest_size(const mg_world *world, int32_t urban)
{
    int32_t size = MG_MAX(world->settings[MG_SET_CITY_SIZE_MAX], world->settings[MG_SET_CITY_SIZE_MIN]);
    size += size * MG_MAX(urban, 0) * 2 / MG_DECIMAL_ONE;
    return MG_MIN(
        size, MG_MIN(size_for_reach((world->settings[MG_SET_CITY_SPACING] + GAP) / 2 - 1), MG_CITY_MAX_SIZE));
}

int32_t mg_cities_reach(const mg_world *world)
{
    const int32_t *settings = world->settings;
    bool slanted = settings[MG_SET_CITY_EAST] != settings[MG_SET_CITY_WEST] ||
                   settings[MG_SET_CITY_SOUTH] != settings[MG_SET_CITY_NORTH];
    return mg_city_reach(largest_size(world, slanted ? settings[MG_SET_URBANITY_MAX] : 0));
}

/* An organic city has its farmland round it, and would lose that to a close neighbour. */
static int32_t least_gap(const mg_world *world)
{
    int32_t roomy = world->settings[MG_SET_CITY_SPACING] * 2 / 5;
    return mg_city_style_of(world)->plan == MG_PLAN_ORGANIC ? MG_MAX(roomy, GAP) : GAP;
}

static mg_spot place(const mg_survey *survey, uint64_t seed, int64_t column, int64_t row)
{
    const mg_world *world = survey->world;
    int32_t spacing = world->settings[MG_SET_CITY_SPACING];
    mg_spot spot = mg_lattice_jitter(survey, seed, spacing, least_gap(world), column, row);
    int32_t urban = urbanity(world, column * spacing, row * spacing);
    int32_t largest = largest_size(world, urban);
    int32_t smallest = MG_MIN(world->settings[MG_SET_CITY_SIZE_MIN], largest);
    int32_t draw = (int32_t)(spot.random & 255); /* Cubed, so that most are small. */
    spot.size = smallest + (int32_t)((int64_t)(largest - smallest + 1) * draw * draw * draw >> 24);
    if (column == 0 && row == 0)
        return (mg_spot){survey->origin.x, survey->origin.y, spot.random,
                         MG_CLAMP(mg_city_style_of(world)->home_size, spot.size, largest), MG_SPOT_USED};
    int32_t chance = mg_scaled(world, MG_DECIMAL_ONE + urban, MG_SET_CITY_DENSITY);
    if (mg_thousandths(spot.random >> 8) >= chance)
        return (mg_spot){.verdict = MG_SPOT_UNUSED};
    return spot;
}

/* Out of 256: people avoid woods, mountains, desert and ice, and mind them less beside the sea. */
static int32_t appeal(const mg_survey *survey, int64_t x, int64_t y)
{
    enum {
        FULL = 256,
        WOODLAND_A_POINT = 36, /* How much of each field takes away one point, */
        RUGGED_A_POINT = 8,
        ARIDITY_A_POINT = 8,
        COLD_A_POINT = 8,
        MOST_FOR_WOODS = 80, /* and the most points that it can take. */
        MOST_FOR_DESERT = 200,
        BELOW_ROCK_LINE = 400, /* Metres. From there up, each metre takes a point. */
        SEASIDE_BONUS = 48,
    };
    int32_t appeal = FULL -
                     MG_CLAMP(mg_sample(&survey->woodland, x, y) / WOODLAND_A_POINT, 0, MOST_FOR_WOODS) -
                     mg_sample(&survey->ground.rugged, x, y) / RUGGED_A_POINT;
    if (survey->world->settings[MG_SET_CLIMATE]) {
        int32_t warmth = mg_warmth_at(survey, x, y);
        int32_t metres = mg_drain_height(mg_survey_drain(survey, x, y)) / MG_METRE;
        appeal -= MG_MAX(metres + BELOW_ROCK_LINE - survey->world->settings[MG_SET_ROCK_LINE], 0);
        appeal -= MG_CLAMP(mg_sample(&survey->aridity, x, y) / ARIDITY_A_POINT, 0, MOST_FOR_DESERT) +
                  MG_MAX(MG_TUNDRA_WARMTH - warmth, 0) / COLD_A_POINT;
    }
    return mg_sample(&survey->coast, x, y) < MG_SEASIDE ? appeal + SEASIDE_BONUS : appeal;
}

/* An organic city spreads too wide for an islet, where it would be a capital of five houses. */
static bool has_land_enough(const mg_survey *survey, const mg_spot *spot)
{
    enum { LEAST_OF_NINE = 5 };
    if (mg_city_style_of(survey->world)->plan != MG_PLAN_ORGANIC)
        return true;
    int land = 0;
    for (int32_t i = 0; i < 9; i++)
        land += mg_plane_between(&survey->coast, spot->x + (i % 3 - 1) * spot->size * 2 / 3,
                                 spot->y + (i / 3 - 1) * spot->size * 2 / 3) > 0;
    return land >= LEAST_OF_NINE;
}

static bool judge(const mg_survey *survey, mg_spot *spot)
{
    bool used = mg_plane_between(&survey->coast, spot->x, spot->y) > MG_FIRM_COAST &&
                mg_is_clear_of_lakes(survey, spot->x, spot->y) &&
                (int32_t)(spot->random >> 24 & 255) < appeal(survey, spot->x, spot->y) &&
                has_land_enough(survey, spot);
    if (used && !mg_check_dry(survey, mg_rect_around(spot->x, spot->y, MG_SPOT_CLEARANCE), &used))
        return false;
    spot->verdict = used ? MG_SPOT_USED : MG_SPOT_UNUSED;
    return true;
}

bool mg_cities_open(mg_lattice *cities, const mg_survey *survey, mg_rect cells)
{
    int32_t spacing = survey->world->settings[MG_SET_CITY_SPACING];
    return mg_lattice_open(cities, survey, (mg_lattice_rules){place, judge, MG_STREAM_CITIES, spacing},
                           mg_rect_grow(cells, spacing));
}

bool mg_cities_cover(const mg_lattice *cities, mg_rect cells)
{
    return cities->spots && mg_rect_covers(mg_lattice_cells(cities, mg_rect_grow(cities->rect, -1)), cells);
}

int32_t mg_city_size(const mg_lattice *cities, const mg_spot *spot)
{
    int32_t least = mg_city_reach(LEAST_SIZE);
    int32_t reach = mg_city_reach(spot->size);
    for (ptrdiff_t row = -1; row <= 1; row++) {
        for (ptrdiff_t column = -1; column <= 1; column++) {
            const mg_spot *other = spot + row * cities->rect.width + column;
            if (other == spot || other->size == 0)
                continue;
            /* They share the ground between them by their sizes, and each may have what the other leaves. */
            int32_t spare =
                (int32_t)MG_MAX(llabs(other->x - spot->x), llabs(other->y - spot->y)) - 2 * least - 1;
            int32_t share = MG_MAX(spare * spot->size / (spot->size + other->size),
                                   spare - (mg_city_reach(other->size) - least));
            reach = MG_MIN(reach, least + share);
        }
    }
    return size_for_reach(reach);
}

bool mg_near_city(const mg_survey *survey, int64_t x, int64_t y, int32_t margin)
{
    const mg_world *world = survey->world;
    mg_rect span = mg_lattice_span(survey, world->settings[MG_SET_CITY_SPACING],
                                   mg_rect_around(x, y, mg_cities_reach(world) + margin));
    uint64_t seed = mg_stream_seed(world, MG_STREAM_CITIES);
    for (int64_t row = span.y; row <= mg_rect_bottom(span); row++) {
        for (int64_t column = span.x; column <= mg_rect_right(span); column++) {
            mg_spot city = place(survey, seed, column, row);
            if (city.size &&
                mg_rect_holds(mg_rect_around(city.x, city.y, mg_city_reach(city.size) + margin), x, y))
                return true;
        }
    }
    return false;
}

mg_place mg_city_place(const mg_lattice *cities, const mg_spot *spot)
{
    const mg_position *origin = &cities->survey->origin;
    mg_place place = {.kind = "city",
                      .x = spot->x - origin->x,
                      .y = spot->y - origin->y,
                      .size = mg_city_size(cities, spot)};
    mg_id_format(place.id, "c", place.x, place.y);
    place.rank = mg_city_rank_names[mg_city_rank_of(mg_city_style_of(cities->survey->world), place.size)];
    mg_name_place(cities->survey->world, spot->random, NULL, &place);
    return place;
}
