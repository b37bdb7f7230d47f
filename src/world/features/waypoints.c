#include "world/features/waypoints.h"

#include "map/id.h"
#include "world/features/cities.h"
#include "world/features/course.h"
#include "world/features/names.h"

enum { GAP = 36, CITY_MARGIN = 6 };

typedef enum { PLAIN, WOOD, UPLAND, DESERT, COLD, LAND_COUNT } land;

static const struct {
    const char *name;
    const char *dungeon; /* The query of its level, less the seed. */
    const char *nouns[MG_NOUN_CHOICES];
    uint8_t weights[LAND_COUNT];
} kinds[MG_SITE_KIND_COUNT] = {
    [MG_SITE_CAVE] = {"cave",
                      "algo=cave&monsters=10&treasure=3",
                      {"Cave", "Grotto", "Hollow"},
                      {1, 3, 6, 2, 5}},
    [MG_SITE_MINE] = {"mine",
                      "algo=digger&monsters=8&traps=3&treasure=5",
                      {"Mine", "Delve", "Diggings"},
                      {0, 0, 6, 2, 2}},
    [MG_SITE_RUIN] = {"ruin",
                      "algo=rooms&monsters=8&traps=3&treasure=3",
                      {"Ruins", "Abbey", "Halls"},
                      {4, 3, 1, 4, 2}},
    [MG_SITE_TOWER] = {"tower",
                       "algo=tree&monsters=10&treasure=2",
                       {"Tower", "Spire", "Watch"},
                       {2, 1, 3, 1, 2}},
    [MG_SITE_CASTLE] = {"castle",
                        "algo=bsp&monsters=12&traps=2&treasure=4",
                        {"Castle", "Keep", "Fort"},
                        {3, 0, 2, 1, 1}},
    [MG_SITE_CRYPT] = {"crypt",
                       "algo=walk&monsters=8&traps=5&treasure=3",
                       {"Crypt", "Barrow", "Tomb"},
                       {3, 2, 1, 5, 3}},
    [MG_SITE_LABYRINTH] = {"labyrinth",
                           "algo=maze&monsters=5&traps=6&treasure=2",
                           {"Labyrinth", "Maze", "Warren"},
                           {1, 1, 0, 2, 0}},
    [MG_SITE_GROVE] = {"grove",
                       "algo=jigsaw&monsters=3&treasure=1",
                       {"Grove", "Thicket", "Glade"},
                       {0, 6, 0, 0, 0}},
    [MG_SITE_FACTORY] = {"factory",
                         "algo=islands&monsters=8&treasure=3",
                         {"Works", "Foundry", "Yard"},
                         {2, 0, 0, 0, 0}},
};

static land land_at(const mg_survey *survey, const mg_spot *spot)
{
    if (survey->world->settings[MG_SET_CLIMATE]) {
        if (mg_sample(&survey->ground.rugged, spot->x, spot->y) > MG_RUGGED_MAX / 4)
            return UPLAND;
        if (mg_warmth_at(survey, spot->x, spot->y) < MG_TUNDRA_WARMTH)
            return COLD;
        if (mg_sample(&survey->aridity, spot->x, spot->y) > 0)
            return DESERT;
    }
    return mg_in_great_wood(survey, spot) ? WOOD : PLAIN;
}

static mg_site_kind choose_kind(land where, uint64_t random)
{
    int32_t total = 0;
    for (int kind = 0; kind < MG_SITE_KIND_COUNT; kind++)
        total += kinds[kind].weights[where];
    int32_t draw = (int32_t)(random >> 16 & 0xffff) * total >> 16;
    mg_site_kind kind = 0;
    while ((draw -= kinds[kind].weights[where]) >= 0)
        kind++;
    return kind;
}

static mg_spot place(const mg_survey *survey, uint64_t seed, int64_t column, int64_t row)
{
    return mg_lattice_jitter(survey, seed, MG_WAYPOINT_SPACING, GAP, column, row);
}

bool mg_may_be_site(const mg_survey *survey, const mg_spot *spot)
{
    return mg_thousandths(spot->random) < survey->world->settings[MG_SET_SITE_DENSITY];
}

/* Bare rock cannot be walked on, so a site there might be out of reach. */
static bool is_passable(const mg_survey *survey, const mg_spot *spot)
{
    enum { MARGIN = 150 };
    const int32_t *settings = survey->world->settings;
    return !settings[MG_SET_CLIMATE] || mg_sample(&survey->ground.rugged, spot->x, spot->y) == 0 ||
           mg_drain_height(mg_survey_drain(survey, spot->x, spot->y)) <
               (settings[MG_SET_ROCK_LINE] - MARGIN) * MG_METRE;
}

static bool judge(const mg_survey *survey, mg_spot *spot)
{
    bool site = mg_may_be_site(survey, spot);
    bool used = (site || mg_in_great_wood(survey, spot)) &&
                mg_plane_between(&survey->coast, spot->x, spot->y) > MG_FIRM_COAST &&
                mg_is_clear_of_lakes(survey, spot->x, spot->y) && is_passable(survey, spot) &&
                !mg_near_city(survey, spot->x, spot->y, CITY_MARGIN);
    if (used && !mg_check_dry(survey, mg_rect_around(spot->x, spot->y, MG_SPOT_CLEARANCE), &used))
        return false;
    spot->size = used && site ? 1 + (int32_t)choose_kind(land_at(survey, spot), spot->random) : 0;
    spot->verdict = used ? MG_SPOT_USED : MG_SPOT_UNUSED;
    return true;
}

bool mg_waypoints_open(mg_lattice *waypoints, const mg_survey *survey, mg_rect cells)
{
    return mg_lattice_open(waypoints, survey,
                           (mg_lattice_rules){place, judge, MG_STREAM_WAYPOINTS, MG_WAYPOINT_SPACING}, cells);
}

mg_place mg_site_place(const mg_survey *survey, const mg_spot *site)
{
    mg_site_kind kind = mg_site_kind_of(site);
    mg_place place = {.kind = kinds[kind].name,
                      .x = site->x - survey->origin.x,
                      .y = site->y - survey->origin.y,
                      .level = kinds[kind].dungeon,
                      .seed = site->random};
    mg_id_format(place.id, "s", place.x, place.y);
    mg_name_site(site->random, kinds[kind].nouns, place.name, sizeof place.name);
    return place;
}
