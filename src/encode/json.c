/* The map as JSON. A chunk has hundreds of buildings and a level up to a million rooms, so nothing here
 * builds a tree. */
#include "encode/formats.h"
#include "encode/text.h"

#include "map/autotile.h"
#include "map/wants.h"

static inline void position(int64_t x, int64_t y, mg_buffer *out)
{
    mg_write_number("\"x\":", x, out);
    mg_write_number(",\"y\":", y, out);
}

/* Writes the members of the object at `index` in a list. */
typedef void member_writer(const void *items, size_t index, mg_buffer *out);

static void list(const char *before, member_writer *write, const void *items, size_t count, mg_buffer *out)
{
    mg_write_literal(before, out);
    if (count == 0) {
        mg_write_literal("[]", out);
        return;
    }
    mg_write_literal("[{", out);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            mg_write_literal("},{", out);
        write(items, i, out);
    }
    mg_write_literal("}]", out);
}

static void color(uint32_t rgb, mg_buffer *out)
{
    char text[] = "#rrggbb";
    for (int digit = 6; digit > 0; digit--, rgb >>= 4)
        text[digit] = "0123456789abcdef"[rgb & 0xf];
    mg_write_string(",\"color\":", text, out);
}

static void legend_entry(const void *items, size_t id, mg_buffer *out)
{
    static const char *const kinds[] = {[MG_CELL_GROUND] = "ground",
                                        [MG_CELL_BUILDING] = "building",
                                        [MG_CELL_DOOR] = "door",
                                        [MG_CELL_EMPTY] = "empty"};
    const mg_legend *legend = items;
    const mg_legend_entry *entry = &legend->entries[id];
    mg_write_number("\"id\":", (int64_t)id, out);
    mg_write_string(",\"name\":", entry->name, out);
    mg_write_string(",\"glyph\":", entry->glyph, out);
    color(entry->color, out);
    mg_write_string(",\"kind\":", kinds[entry->kind], out);
    mg_write_literal(entry->movement & 1 ? ",\"walkable\":true" : ",\"walkable\":false", out);

    mg_write_literal(",\"movement\":[", out);
    for (size_t layer = 0, written = 0; layer < legend->layer_count; layer++)
        if (entry->movement >> layer & 1)
            mg_write_string(written++ ? "," : "", legend->layers[layer], out);
    mg_write_literal("],\"joins\":[", out);
    for (size_t other = 0, written = 0; other < legend->count; other++)
        if (mg_legend_joins(legend, (uint8_t)id, (uint8_t)other))
            mg_write_number(written++ ? "," : "", (int64_t)other, out);
    mg_write_literal("]", out);
}

static void place(const void *items, size_t index, mg_buffer *out)
{
    const mg_place *item = (const mg_place *)items + index;
    position(item->x, item->y, out);
    mg_write_string(",\"kind\":", item->kind, out);
    if (item->name[0])
        mg_write_string(",\"name\":", item->name, out);
    if (item->size)
        mg_write_number(",\"size\":", item->size, out);
    if (item->dungeon[0])
        mg_write_string(",\"dungeon\":", item->dungeon, out);
}

static void building(const void *items, size_t index, mg_buffer *out)
{
    const mg_building *item = (const mg_building *)items + index;
    position(item->x, item->y, out);
    mg_write_string(",\"kind\":", item->kind, out);
    mg_write_number(",\"size\":", item->size, out);
}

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
    position(item->x, item->y, out);
    if (item->key)
        mg_write_number(",\"key\":", item->key, out);
    if (item->secret)
        mg_write_literal(",\"secret\":true", out);
    mg_write_literal(",\"rooms\":[", out);
    for (int side = 0, written = 0; side < 2; side++)
        if (item->rooms[side] >= 0)
            mg_write_number(written++ ? "," : "", item->rooms[side], out);
    mg_write_literal("]", out);
}

static void entity(const void *items, size_t index, mg_buffer *out)
{
    const mg_entity *item = (const mg_entity *)items + index;
    position(item->x, item->y, out);
    mg_write_string(",\"type\":", item->type, out);
    if (item->key)
        mg_write_number(",\"key\":", item->key, out);
}

static void point(const char *before, int64_t x, int64_t y, mg_buffer *out)
{
    mg_write_literal(before, out);
    mg_write_literal("{", out);
    position(x, y, out);
    mg_write_literal("}", out);
}

static void world_members(const mg_map *map, mg_buffer *out)
{
    point(",\"origin\":", map->x, map->y, out);
    list(",\"cities\":", place, map->cities, map->city_count, out);
    list(",\"sites\":", place, map->sites, map->site_count, out);
    list(",\"buildings\":", building, map->buildings, map->building_count, out);
}

static void dungeon_members(const mg_map *map, mg_buffer *out)
{
    mg_write_string(",\"algo\":", map->algo, out);
    point(",\"start\":", map->start.x, map->start.y, out);
    point(",\"exit\":", map->exit.x, map->exit.y, out);
    list(",\"rooms\":", room, map->rooms, map->room_count, out);
    list(",\"links\":", room_link, map->links, map->link_count, out);
    list(",\"doors\":", door, map->doors, map->door_count, out);
    list(",\"entities\":", entity, map->entities, map->entity_count, out);
}

/* Each array closes the one before it. */
static void layers(const mg_map *map, unsigned include, mg_buffer *out)
{
    size_t cells = (size_t)map->width * map->height;
    mg_write_literal(",\"tiles\":[", out);
    mg_write_bytes(map->tiles, cells, out);
    if (include & MG_WANT_AUTOTILE && map->autotile) {
        mg_write_literal("],\"autotile\":[", out);
        mg_write_bytes(map->autotile, cells, out);
    }
    if (include & MG_WANT_ELEVATION && map->elevation) {
        mg_write_literal("],\"elevation\":[", out);
        mg_write_int16s(map->elevation, cells, out);
    }
    if (map->rule_sprite) {
        mg_write_literal("],\"rule_sprite\":[", out);
        mg_write_int32s(map->rule_sprite, cells, out);
        mg_write_literal("],\"rule_transform\":[", out);
        mg_write_bytes(map->rule_transform, cells, out);
    }
    mg_write_literal("]", out);
}

static mg_status write_json(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                            mg_error *error)
{
    (void)arena;
    mg_write_string("{\"seed\":", encoding->seed, out);
    mg_write_string(",\"version\":", encoding->version, out);
    mg_write_number(",\"width\":", map->width, out);
    mg_write_number(",\"height\":", map->height, out);
    if (map->algo)
        dungeon_members(map, out);
    else
        world_members(map, out);
    list(",\"legend\":", legend_entry, map->legend, map->legend->count, out);
    layers(map, encoding->include, out);
    mg_write_literal("}\n", out);
    return mg_written(out, error);
}

void mg_write_places(const mg_place *places, size_t count, mg_buffer *out)
{
    list("", place, places, count, out);
}

const mg_format mg_format_json = {
    .name = "json",
    .media_type = "application/json",
    .compressible = true,
    .wants = MG_WANT_LISTS,
    .write = write_json,
};
