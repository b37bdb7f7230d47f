#include "world/features/sites.h"

#include "content/world/odds.h"
#include "map/id.h"
#include "world/features/names.h"
#include "world/raster/draw.h"
#include "world/raster/habitats.h"

enum { UNCHOSEN = MG_MAX_SITE_KINDS + 1 };

static mg_land land_at(const mg_survey *survey, const mg_spot *spot)
{
    if (survey->world->settings[MG_SET_CLIMATE]) {
        if (mg_sample(&survey->ground.rugged, spot->x, spot->y) > MG_RUGGED_MAX / 4)
            return MG_LAND_UPLAND;
        if (mg_warmth_at(survey, spot->x, spot->y) < MG_TUNDRA_WARMTH)
            return MG_LAND_COLD;
        if (mg_sample(&survey->aridity, spot->x, spot->y) > 0)
            return MG_LAND_DESERT;
    }
    return mg_in_great_wood(survey, spot) ? MG_LAND_WOOD : MG_LAND_PLAIN;
}

/* The kinds that are weighed by land share one draw, and its winner races the others with all their weight.
 * Gives -1 if none fits. With no `fits`, they all do. */
static int32_t choose(const mg_site_kinds *sites, const bool *fits, mg_land land, uint64_t random)
{
    int64_t shared = 0;
    for (size_t i = 0; i < sites->count; i++)
        shared += sites->kinds[i].by_land && (!fits || fits[i]) ? sites->kinds[i].weights[land] : 0;
    int64_t draw = (int64_t)(random >> 16 & 0xffff) * shared >> 16;
    mg_race race = {0};
    for (size_t i = 0; i < sites->count; i++) {
        const mg_site_kind *kind = &sites->kinds[i];
        if (fits && !fits[i])
            continue;
        if (!kind->by_land)
            mg_race_enter(&race, i, kind->weights[land], random ^ kind->stream);
        else if (draw >= 0 && (draw -= kind->weights[land]) < 0)
            mg_race_enter(&race, i, shared, mg_salt(random, 0));
    }
    return race.weight ? (int32_t)race.winner : -1;
}

/* By the cell as it would be with no way or city on it. */
static bool find_fitting_kinds(const mg_survey *survey, const mg_spot *spot, bool fits[MG_MAX_SITE_KINDS])
{
    const mg_site_kinds *sites = &survey->world->content->sites;
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    mg_scene scene;
    if (!mg_draw_scene(survey, (mg_rect){spot->x, spot->y, 1, 1}, 0, MG_BARE_LAND, &scene))
        return false;
    for (size_t i = 0; i < sites->count; i++) {
        const mg_habitat *habitat = &sites->kinds[i].habitat;
        mg_habitat_test test;
        fits[i] = sites->kinds[i].anywhere;
        if (fits[i] || !mg_terrain_set_has(&habitat->on, *mg_canvas_at(&scene.canvas, spot->x, spot->y)))
            continue;
        if (!mg_habitat_test_open(&scene, habitat, 0, &test))
            return false;
        fits[i] = mg_where_holds(&scene, &test, spot->x, spot->y);
    }
    mg_arena_rewind(survey->work.arena, mark);
    return true;
}

static bool choose_kind(const mg_survey *survey, mg_spot *spot)
{
    const mg_site_kinds *sites = &survey->world->content->sites;
    bool fits[MG_MAX_SITE_KINDS];
    if (sites->fussy && !find_fitting_kinds(survey, spot, fits))
        return false;
    spot->size = 1 + choose(sites, sites->fussy ? fits : NULL, land_at(survey, spot), spot->random);
    return true;
}

bool mg_admit_site(const mg_survey *survey, mg_spot *spot)
{
    spot->size = UNCHOSEN;
    return survey->world->content->sites.everywhere || choose_kind(survey, spot);
}

bool mg_settle_site(mg_lattice *waypoints, mg_spot *site)
{
    waypoints->failed |= site->size == UNCHOSEN && !choose_kind(waypoints->survey, site);
    return site->size != UNCHOSEN;
}

mg_place mg_site_place(const mg_survey *survey, const mg_spot *site)
{
    const mg_site_kind *kind = &survey->world->content->sites.kinds[mg_site_kind_of(site)];
    mg_rng rng = mg_rng_for(site->random, kind->stream);
    mg_place place = {.kind = kind->kind,
                      .x = site->x - survey->origin.x,
                      .y = site->y - survey->origin.y,
                      .level = kind->level,
                      .seed = site->random};
    place.floors = mg_rng_between(&rng, kind->floors.low, kind->floors.high);
    mg_id_format(place.id, "s", place.x, place.y);
    mg_name_place(survey->world, site->random, &kind->nouns, &place);
    return place;
}
