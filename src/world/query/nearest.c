/* What can be sought, and the search for cities and sites, which goes outwards over their lattices. */
#include "world/features/cities.h"
#include "world/features/waypoints.h"
#include "world/query/nearest_terrain.h"
#include "world/query/places.h"
#include "world/terrain/surveyor.h"

enum { FIRST_PLACE_RADIUS = 256, PLACE_RADIUS = 4096 };

const char *mg_nearest_kind(const mg_world *world, size_t index, mg_nearest_query *query)
{
    const mg_legend *legend = &world->content->legend;
    if (index < legend->count) {
        query->what = index == MG_SITE ? MG_SEEK_SITE : MG_SEEK_TERRAIN;
        query->kind = (int)index;
        return legend->entries[index].name;
    }
    query->what = MG_SEEK_CITY;
    return index == legend->count ? "city" : NULL;
}

int32_t mg_nearest_radius(const mg_world *world, const mg_nearest_query *query)
{
    return query->what == MG_SEEK_TERRAIN ? mg_terrain_search_radius(world->content, query->kind)
                                          : PLACE_RADIUS;
}

static bool seek_places(mg_seeker *seeker)
{
    const mg_nearest_query *query = &seeker->query;
    for (int32_t radius = FIRST_PLACE_RADIUS; radius <= PLACE_RADIUS; radius *= 2) {
        if (radius < query->min_distance)
            continue;
        mg_survey survey = seeker->survey;
        mg_arena_mark mark = mg_arena_here(survey.work.arena);
        mg_rect cells = mg_rect_around(query->x + survey.origin.x, query->y + survey.origin.y, radius);
        mg_lattice lattice;
        if (!mg_survey_spots(&survey, cells) ||
            !(query->what == MG_SEEK_SITE ? mg_waypoints_open : mg_cities_open)(&lattice, &survey, cells))
            return false;
        mg_spot_walk walk = mg_spots_in(&lattice, cells);
        for (mg_spot *spot; (spot = mg_spots_next(&walk));) {
            if (mg_seeker_wants(seeker, spot->x - survey.origin.x, spot->y - survey.origin.y) &&
                mg_is_place(&lattice, spot)) {
                mg_place place = mg_place_of(&lattice, spot);
                mg_seeker_keep(seeker, &place);
            }
        }
        mg_arena_rewind(survey.work.arena, mark);
        if (lattice.failed)
            return false;
        if (mg_seeker_is_done(seeker, radius))
            break;
    }
    return true;
}

mg_status mg_world_nearest(const mg_world *world, const mg_nearest_query *query, const mg_memo *memo,
                           mg_arena *arena, mg_places *places, mg_error *error)
{
    mg_seeker seeker = {.query = *query};
    seeker.query.radius = query->radius ? query->radius : mg_nearest_radius(world, query);
    MG_TRY(mg_survey_begin(&seeker.survey, world, memo, arena, error));
    seeker.found = (mg_places){MG_TAKE(arena, mg_place, query->limit), 0, (size_t)query->limit};
    if (!seeker.found.items || !(query->what == MG_SEEK_TERRAIN ? mg_seek_terrain : seek_places)(&seeker))
        return mg_no_memory(error);
    *places = seeker.found;
    return MG_OK;
}
