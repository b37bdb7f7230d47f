#include "world/features/sites.h"

#include "content/world/odds.h"
#include "map/id.h"
#include "world/features/names.h"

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
 */
static int32_t choose(const mg_site_kinds *sites, mg_land land, uint64_t random)
{
    int64_t shared = 0;
    for (size_t i = 0; i < sites->count; i++)
        shared += sites->kinds[i].by_land ? sites->kinds[i].weights[land] : 0;
    int64_t draw = (int64_t)(random >> 16 & 0xffff) * shared >> 16;
    mg_race race = {0};
    for (size_t i = 0; i < sites->count; i++) {
        const mg_site_kind *kind = &sites->kinds[i];
        if (!kind->by_land)
            mg_race_enter(&race, i, kind->weights[land], random ^ kind->stream);
        else if (draw >= 0 && (draw -= kind->weights[land]) < 0)
            mg_race_enter(&race, i, shared, mg_salt(random, 0));
    }
    return race.weight ? (int32_t)race.winner : -1;
}

int32_t mg_choose_site_kind(const mg_survey *survey, const mg_spot *spot)
{
    return choose(&survey->world->content->sites, land_at(survey, spot), spot->random);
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
