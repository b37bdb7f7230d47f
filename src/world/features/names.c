#include "world/features/names.h"

#include "world/regions/realms.h"

const mg_culture *mg_culture_at(const mg_world *world, int64_t x, int64_t y)
{
    const mg_content *content = world->content;
    if (content->culture_count == 1)
        return content->cultures;
    return mg_culture_choose(content->cultures, content->culture_count,
                             mg_culture_near(world, (mg_position){x, y}));
}

void mg_name_place(const mg_world *world, uint64_t random, const mg_words *nouns, mg_place *place)
{
    const mg_culture *culture = mg_culture_at(world, place->x, place->y);
    if (nouns && nouns->count > 0)
        mg_culture_title(culture, random, nouns->items[mg_mix(random) % nouns->count], place->name,
                         sizeof place->name);
    else
        mg_culture_name(culture, random, place->name, sizeof place->name);
}
