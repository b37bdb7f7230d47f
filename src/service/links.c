#include "service/links.h"

#include "map/layers.h"

#include <inttypes.h>
#include <string.h>

void mg_link_places(const mg_order *order, mg_place *places, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        mg_place *place = &places[i];
        if (place->level)
            snprintf(place->dungeon, sizeof place->dungeon, "/dungeon?%s&seed=%" PRIu64 "&generation=%d",
                     place->level, place->seed, (int)order->generation);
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
    return MG_OK;
}
