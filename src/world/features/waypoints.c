#include "world/features/waypoints.h"

#include "world/features/cities.h"
#include "world/features/course.h"
#include "world/features/sites.h"

enum { GAP = 36, CITY_MARGIN = 6 };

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
    spot->size = 0;
    if (used && site && !mg_admit_site(survey, spot))
        return false;
    spot->verdict = used ? MG_SPOT_USED : MG_SPOT_UNUSED;
    return true;
}

bool mg_waypoints_open(mg_lattice *waypoints, const mg_survey *survey, mg_rect cells)
{
    return mg_lattice_open(waypoints, survey,
                           (mg_lattice_rules){place, judge, MG_STREAM_WAYPOINTS, MG_WAYPOINT_SPACING}, cells);
}
