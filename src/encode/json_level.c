/* The members that only a level has. */
#include "encode/json_parts.h"
#include "map/tile.h"

static void room(const void *items, size_t index, mg_buffer *out)
{
    const mg_room *item = (const mg_room *)items + index;
    mg_write_number("\"id\":", (int64_t)index, out);
    mg_write_number(",\"x\":", item->x, out);
    mg_write_number(",\"y\":", item->y, out);
    mg_write_number(",\"width\":", item->width, out);
    mg_write_number(",\"height\":", item->height, out);
    mg_write_string(",\"type\":", item->type, out);
    mg_write_number(",\"distance\":", item->distance, out);
    if (item->node)
        mg_write_string(",\"node\":", item->node, out);
    if (!item->prefab)
        return;
    mg_write_string(",\"prefab\":", item->prefab, out);
    mg_write_number(",\"transform\":", item->transform, out);
    mg_json_point(",\"origin\":", item->origin.x, item->origin.y, out);
}

static void room_link(const void *items, size_t index, mg_buffer *out)
{
    const mg_link *item = (const mg_link *)items + index;
    mg_write_number("\"from\":", item->from, out);
    mg_write_number(",\"to\":", item->to, out);
}

static void door(const void *items, size_t index, mg_buffer *out)
{
    const mg_door *item = (const mg_door *)items + index;
    mg_json_position(item->x, item->y, out);
    if (item->width > 1 || item->height > 1) {
        mg_write_number(",\"width\":", item->width, out);
        mg_write_number(",\"height\":", item->height, out);
    }
    if (item->key)
        mg_write_number(",\"key\":", item->key, out);
    if (item->key_name)
        mg_write_string(",\"name\":", item->key_name, out);
    if (item->one_way) {
        mg_write_number(",\"from\":", item->from, out);
        mg_write_number(",\"to\":", item->to, out);
        mg_write_string(",\"heading\":", mg_compass_name(item->heading), out);
    }
    if (item->secret)
        mg_write_literal(",\"secret\":true", out);
    mg_write_literal(",\"rooms\":[", out);
    for (int side = 0, written = 0; side < 2; side++)
        if (item->rooms[side] >= 0)
            mg_write_number(written++ ? "," : "", item->rooms[side], out);
    mg_write_literal("]", out);
}

static void sealed_cell(const void *items, size_t index, mg_buffer *out)
{
    const mg_point *item = (const mg_point *)items + index;
    mg_json_position(item->x, item->y, out);
}

void mg_json_level_members(const mg_map *map, mg_buffer *out)
{
    mg_write_string(",\"algo\":", map->algo, out);
    mg_json_point(",\"start\":", map->start.x, map->start.y, out);
    mg_json_point(",\"exit\":", map->exit.x, map->exit.y, out);
    mg_json_list(",\"rooms\":", room, map->rooms, map->room_count, out);
    mg_json_list(",\"links\":", room_link, map->links, map->link_count, out);
    mg_json_list(",\"doors\":", door, map->doors, map->door_count, out);
    mg_json_list(",\"entities\":", mg_json_entity, map->entities, map->entity_count, out);
    if (map->sealed_count > 0)
        mg_json_list(",\"sealed\":", sealed_cell, map->sealed, map->sealed_count, out);
    if (map->next)
        mg_write_string(",\"next\":", map->next, out);
}
