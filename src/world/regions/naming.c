#include "world/regions/naming.h"

#include "map/id.h"
#include "world/place_list.h"
#include "world/regions/realms.h"

#include <string.h>

static mg_named name(const mg_world *world, mg_region_kind kind, mg_position anchor, uint64_t culture)
{
    mg_named named;
    /* No other class of id has two letters, and these tell the kinds apart. */
    const char *word = mg_region_kinds[kind];
    mg_id_format(named.id, (char[]){word[0], word[1], '\0'}, anchor.x, anchor.y);
    const mg_content *content = world->content;
    mg_words nouns = content->region_nouns[kind];
    uint64_t random =
        mg_hash_at(mg_salt(mg_stream_seed(world, MG_STREAM_LANDFORMS), ~(uint64_t)kind), anchor.x, anchor.y);
    mg_culture_title(mg_culture_choose(content->cultures, content->culture_count, culture), random,
                     nouns.count ? nouns.items[mg_mix(random) % nouns.count] : "{}", named.name,
                     sizeof named.name);
    return named;
}

mg_named mg_name_province(const mg_world *world, mg_position square)
{
    return name(world, MG_REGION_PROVINCE, square, mg_realm_culture(world, mg_realm_of(world, square)));
}

mg_named mg_name_realm(const mg_world *world, mg_position square)
{
    return name(world, MG_REGION_REALM, square, mg_realm_culture(world, square));
}

mg_named mg_name_feature(const mg_world *world, mg_region_kind kind, mg_position anchor)
{
    return name(world, kind, anchor, mg_culture_near(world, anchor));
}

mg_place mg_region_place(mg_region_kind kind, const mg_named *named, mg_position at, int32_t size)
{
    mg_place place = {.kind = mg_region_kinds[kind], .x = at.x, .y = at.y, .size = size};
    memcpy(place.id, named->id, sizeof named->id);
    memcpy(place.name, named->name, sizeof named->name);
    return place;
}

bool mg_add_landform(const mg_survey *survey, mg_region_kind kind, mg_position anchor, int32_t size,
                     mg_rect cells, mg_places *places)
{
    if (!mg_rect_holds(cells, anchor.x, anchor.y))
        return true;
    mg_position at = {anchor.x - survey->origin.x, anchor.y - survey->origin.y};
    mg_named named = mg_name_feature(survey->world, kind, at);
    mg_place place = mg_region_place(kind, &named, at, size);
    return mg_add_place(survey->work.arena, places, &place);
}
