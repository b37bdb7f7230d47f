#include "service/links.h"

#include <inttypes.h>

void mg_link_places(const mg_order *order, mg_place *places, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        mg_place *place = &places[i];
        if (place->level)
            snprintf(place->dungeon, sizeof place->dungeon, "/dungeon?%s&seed=%" PRIu64 "&generation=%d",
                     place->level, place->seed, (int)order->generation);
    }
}

mg_status mg_link_map(const mg_order *order, mg_arena *arena, mg_map *map, mg_error *error)
{
    (void)arena, (void)error;
    mg_link_places(order, map->sites, map->site_count);
    return MG_OK;
}
