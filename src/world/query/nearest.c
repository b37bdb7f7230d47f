/* What can be sought, and the search for cities and sites, which goes outwards over their lattices. */
#include "world/features/cities.h"
#include "world/features/sites.h"
#include "world/query/nearest_terrain.h"
#include "world/query/nearest_things.h"
#include "world/query/places.h"
#include "world/terrain/surveyor.h"

enum { FIRST_PLACE_RADIUS = 256, PLACE_RADIUS = 4096 };

/* Steps past a list of `count` kinds unless the index is in it. */
static bool is_among(size_t *index, size_t count, mg_sought what, mg_nearest_query *query)
{
    query->what = what;
    query->kind = (int)*index;
    bool found = *index < count;
    *index -= found ? 0 : count;
    return found;
}

const char *mg_nearest_kind(const mg_world *world, size_t index, mg_nearest_query *query)
{
    const mg_content *content = world->content;
    if (index == MG_SITE || index == content->legend.count) {
        query->what = index == MG_SITE ? MG_SEEK_SITE : MG_SEEK_CITY;
        query->kind = MG_ANY_KIND;
        return index == MG_SITE ? "site" : "city";
    }
    if (is_among(&index, content->legend.count + 1, MG_SEEK_TERRAIN, query))
        return content->legend.entries[index].name;
    if (is_among(&index, content->sites.count, MG_SEEK_SITE, query))
        return content->sites.kinds[index].kind;
    if (is_among(&index, content->landmark_count, MG_SEEK_LANDMARK, query))
        return content->landmarks[index].kind;
    if (is_among(&index, 1, MG_SEEK_LANDMARK, query)) {
        query->kind = MG_ANY_KIND;
        return "landmark";
    }
    if (is_among(&index, (size_t)content->cities.building_count, MG_SEEK_BUILDING, query))
        return content->cities.buildings[index].kind;
    if (is_among(&index, content->scatter_count, MG_SEEK_SCATTER, query))
        return content->scatter[index].type;
    return is_among(&index, MG_CITY_RANK_COUNT, MG_SEEK_CITY, query) ? mg_city_rank_names[index] : NULL;
}

static bool is_on_a_lattice(const mg_nearest_query *query)
{
    return query->what == MG_SEEK_CITY || query->what == MG_SEEK_SITE;
}

static bool shows_from_afar(const mg_world *world, const mg_nearest_query *query)
{
    return query->what == MG_SEEK_TERRAIN &&
           !mg_terrain_set_has(&world->content->landmark_tiles, (uint8_t)query->kind);
}

int32_t mg_nearest_radius(const mg_world *world, const mg_nearest_query *query)
{
    if (query->what == MG_SEEK_TERRAIN)
        return mg_terrain_search_radius(world->content, query->kind);
    return is_on_a_lattice(query) ? PLACE_RADIUS : mg_thing_search_radius(world->content, query);
}

uint64_t mg_nearest_cost(const mg_world *world, const mg_nearest_query *query)
{
    enum { A_PLACE = 20, A_SITE_BY_GROUND = 60, A_SEARCH_OF_THE_GROUND = 20000 };
    if (!is_on_a_lattice(query))
        return A_SEARCH_OF_THE_GROUND;
    const mg_site_kinds *sites = &world->content->sites;
    uint64_t tried = (uint64_t)query->limit * (query->kind == MG_ANY_KIND ? 1 : 2 * sites->count);
    return tried * (query->what == MG_SEEK_SITE && sites->fussy ? A_SITE_BY_GROUND : A_PLACE);
}

static bool is_sought(mg_lattice *lattice, mg_spot *spot, const mg_nearest_query *query)
{
    if (query->kind == MG_ANY_KIND)
        return mg_is_place(lattice, spot);
    if (query->what == MG_SEEK_SITE)
        return mg_is_place(lattice, spot) && mg_site_kind_of(spot) == query->kind;
    const mg_city_style *style = mg_city_style_of(lattice->survey->world);
    return (int)mg_city_rank_of(style, mg_city_size(lattice, spot)) == query->kind &&
           mg_is_place(lattice, spot);
}

static bool seek_places(mg_seeker *seeker)
{
    const mg_nearest_query *query = &seeker->query;
    mg_rect searched = {0};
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
            if (!mg_rect_holds(searched, spot->x, spot->y) &&
                mg_seeker_wants(seeker, spot->x - survey.origin.x, spot->y - survey.origin.y) &&
                is_sought(&lattice, spot, query)) {
                mg_place place = mg_place_of(&lattice, spot);
                mg_seeker_keep(seeker, &place);
            }
        }
        mg_arena_rewind(survey.work.arena, mark);
        if (lattice.failed)
            return false;
        if (mg_seeker_is_done(seeker, radius))
            break;
        searched = cells;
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
    if (!seeker.found.items || !(shows_from_afar(world, query) ? mg_seek_terrain
                                 : is_on_a_lattice(query)      ? seek_places
                                                               : mg_seek_things)(&seeker))
        return mg_no_memory(error);
    *places = seeker.found;
    return MG_OK;
}
