/* The members that only a window of the world has. */
#include "encode/encode.h"
#include "encode/json_parts.h"
#include "map/tile.h"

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
    if (item->realm)
        mg_write_string(",\"realm\":", item->realm, out);
    if (item->seat)
        mg_write_string(",\"seat\":", item->seat, out);
    if (item->dungeon[0])
        mg_write_string(",\"dungeon\":", item->dungeon, out);
}

/* A chunk may have a thousand, so each reserves its room once. An id or a URL has nothing to escape. */
static void building(const void *items, size_t index, mg_buffer *out)
{
    enum { KEYS_ROOM = 128, NUMBERS = 7 };
    const mg_building *item = (const mg_building *)items + index;
    size_t link_size = item->interior ? strlen(item->interior) : 0;
    mg_write_string("\"kind\":", item->kind, out);
    char *start = mg_buffer_reserve(out, KEYS_ROOM + NUMBERS * MG_INTEGER_ROOM + MG_ID_SIZE + link_size);
    if (!start)
        return;
    char *at = mg_put_integer(mg_put_text(start, ",\"x\":"), item->x);
    at = mg_put_integer(mg_put_text(at, ",\"y\":"), item->y);
    at = mg_put_text(mg_put_text(at, ",\"id\":\""), item->id);
    at = mg_put_integer(mg_put_text(at, "\",\"size\":"), item->size);
    at = mg_put_integer(mg_put_text(at, ",\"width\":"), item->width);
    at = mg_put_integer(mg_put_text(at, ",\"height\":"), item->height);
    at = mg_put_text(at, ",\"facing\":\"");
    *at++ = *mg_compass_name(item->facing);
    at = mg_put_integer(mg_put_text(at, "\",\"entrance\":{\"x\":"), item->entrance.x);
    at = mg_put_text(mg_put_integer(mg_put_text(at, ",\"y\":"), item->entrance.y), "}");
    if (item->interior)
        at = mg_put_text(mg_put_bytes(mg_put_text(at, ",\"interior\":\""), item->interior, link_size), "\"");
    out->size += (size_t)(at - start);
}

static void id_and_name(const mg_named *named, mg_buffer *out)
{
    mg_write_string("\"id\":", named->id, out);
    mg_write_string(",\"name\":", named->name, out);
}

/* `link` may be NULL. */
static void linked_if_there(const char *before, const mg_named *named, const char *link_key, const char *link,
                            mg_buffer *out)
{
    if (!named->id[0])
        return;
    mg_write_literal(before, out);
    mg_write_literal("{", out);
    id_and_name(named, out);
    if (link)
        mg_write_string(link_key, link, out);
    mg_write_literal("}", out);
}

static void if_there(const char *before, const mg_named *named, mg_buffer *out)
{
    linked_if_there(before, named, NULL, NULL, out);
}

static void province(const void *items, size_t index, mg_buffer *out)
{
    const mg_province *item = (const mg_province *)items + index;
    id_and_name(&item->province, out);
    if_there(",\"realm\":", &item->realm, out);
    mg_write_number(",\"tint\":", item->tint, out);
}

void mg_json_cell_members(const mg_cell_info *cell, const mg_map *map, mg_buffer *out)
{
    mg_json_position(cell->x, cell->y, out);
    mg_write_string(",\"terrain\":", cell->terrain, out);
    mg_write_literal(cell->walkable ? ",\"walkable\":true" : ",\"walkable\":false", out);
    mg_write_number(",\"elevation\":", cell->elevation, out);
    mg_write_number(",\"temperature\":", cell->temperature, out);
    mg_write_number(",\"moisture\":", cell->moisture, out);
    if_there(",\"province\":", &cell->province, out);
    if_there(",\"realm\":", &cell->realm, out);
    if_there(",\"river\":", &cell->river, out);
    if_there(",\"lake\":", &cell->lake, out);
    if_there(",\"city\":", &cell->city, out);
    linked_if_there(",\"building\":", &cell->building,
                    ",\"interior\":", cell->building.id[0] ? map->buildings->interior : NULL, out);
    linked_if_there(",\"site\":", &cell->site, ",\"dungeon\":", cell->site.id[0] ? map->sites->dungeon : NULL,
                    out);
    if_there(",\"landmark\":", &cell->landmark, out);
}

void mg_json_world_members(const mg_map *map, mg_buffer *out)
{
    mg_json_point(",\"origin\":", map->x, map->y, out);
    mg_json_list(",\"cities\":", place, map->cities, map->city_count, out);
    mg_json_list(",\"sites\":", place, map->sites, map->site_count, out);
    mg_json_list(",\"landmarks\":", place, map->landmarks, map->landmark_count, out);
    mg_json_list(",\"entities\":", mg_json_entity, map->entities, map->entity_count, out);
    mg_json_list(",\"buildings\":", building, map->buildings, map->building_count, out);
    if (map->province)
        mg_json_list(",\"provinces\":", province, map->provinces, map->province_count, out);
}

void mg_write_places(const mg_place *places, size_t count, mg_buffer *out)
{
    mg_json_list("", place, places, count, out);
}
