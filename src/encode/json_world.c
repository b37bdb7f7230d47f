/* The members that only a window of the world has. */
#include "encode/encode.h"
#include "encode/json_parts.h"

static void place(const void *items, size_t index, mg_buffer *out)
{
    const mg_place *item = (const mg_place *)items + index;
    mg_json_position(item->x, item->y, out);
    if (item->id[0])
        mg_write_string(",\"id\":", item->id, out);
    mg_write_string(",\"kind\":", item->kind, out);
    if (item->name[0])
        mg_write_string(",\"name\":", item->name, out);
    if (item->size)
        mg_write_number(",\"size\":", item->size, out);
    if (item->rank)
        mg_write_string(",\"rank\":", item->rank, out);
    if (item->width) {
        mg_write_number(",\"width\":", item->width, out);
        mg_write_number(",\"height\":", item->height, out);
    }
    if (item->floors)
        mg_write_number(",\"floors\":", item->floors, out);
    if (item->dungeon[0])
        mg_write_string(",\"dungeon\":", item->dungeon, out);
}

static void building(const void *items, size_t index, mg_buffer *out)
{
    const mg_building *item = (const mg_building *)items + index;
    mg_json_position(item->x, item->y, out);
    mg_write_string(",\"id\":", item->id, out);
    mg_write_string(",\"kind\":", item->kind, out);
    mg_write_number(",\"size\":", item->size, out);
    mg_write_number(",\"width\":", item->width, out);
    mg_write_number(",\"height\":", item->height, out);
    mg_write_string(",\"facing\":", (char[]){"nesw"[item->facing], '\0'}, out);
    mg_json_point(",\"entrance\":", item->entrance.x, item->entrance.y, out);
    if (item->interior)
        mg_write_string(",\"interior\":", item->interior, out);
}

void mg_json_world_members(const mg_map *map, mg_buffer *out)
{
    mg_json_point(",\"origin\":", map->x, map->y, out);
    mg_json_list(",\"cities\":", place, map->cities, map->city_count, out);
    mg_json_list(",\"sites\":", place, map->sites, map->site_count, out);
    mg_json_list(",\"buildings\":", building, map->buildings, map->building_count, out);
}

void mg_write_places(const mg_place *places, size_t count, mg_buffer *out)
{
    mg_json_list("", place, places, count, out);
}
