#include "service/links.h"

#include "map/layers.h"
#include "service/building_links.h"

#include <inttypes.h>
#include <string.h>

void mg_link_places(const mg_order *order, mg_place *places, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        mg_place *place = &places[i];
        if (!place->level)
            continue;
        char floors[sizeof "&floors=-2147483648"] = "";
        if (place->floors)
            snprintf(floors, sizeof floors, "&floors=%" PRId32, place->floors);
        snprintf(place->dungeon, sizeof place->dungeon, "/dungeon?%s%sseed=%" PRIu64 "%s&generation=%d",
                 place->level, place->level[0] ? "&" : "", place->seed, floors, (int)order->generation);
    }
}

static mg_status link_next_floor(const mg_order *order, mg_arena *arena, mg_map *map, mg_error *error)
{
    static const char path[] = "/dungeon?";
    mg_buffer query = {0};
    mg_order_next_query(order, &query);
    char *next = query.size && !query.failed ? MG_ZEROED(arena, char, sizeof path + query.size) : NULL;
    if (next)
        memcpy(stpcpy(next, path), query.bytes, query.size);
    bool failed = query.failed || (query.size && !next);
    mg_buffer_free(&query);
    map->next = next;
    return failed ? mg_no_memory(error) : MG_OK;
}

mg_status mg_link_map(const mg_order *order, mg_arena *arena, mg_map *map, mg_error *error)
{
    if (mg_is_level(map))
        return link_next_floor(order, arena, map, error);
    mg_link_places(order, map->sites, map->site_count);
    return mg_link_buildings(order, arena, map->buildings, map->building_count + map->building_overhang,
                             error);
}
