/* The map as JSON. A chunk has hundreds of buildings and a level up to a million rooms, so nothing here
 * builds a tree. */
#include "encode/formats.h"
#include "encode/text.h"

#include "map/autotile.h"
#include "map/wants.h"

#include <string.h>

/* `before` is a literal that ends with a key. Inlined, its length is known and its copy takes no call. */
static inline void literal(const char *before, mg_buffer *out)
{
    size_t size = strlen(before);
    char *at = mg_buffer_reserve(out, size);
    if (at) {
        memcpy(at, before, size); /* NOLINT(bugprone-not-null-terminated-result): a buffer has no NUL. */
        out->size += size;
    }
}

static inline void integer(const char *before, int64_t value, mg_buffer *out)
{
    literal(before, out);
    mg_write_integer(value, out);
}

static inline void string(const char *before, const char *text, mg_buffer *out)
{
    literal(before, out);
    mg_write_json_string(text, out);
}

static inline void position(int64_t x, int64_t y, mg_buffer *out)
{
    integer("\"x\":", x, out);
    integer(",\"y\":", y, out);
}

/* Writes the members of the object at `index` in a list. */
typedef void member_writer(const void *items, size_t index, mg_buffer *out);

static void list(const char *before, member_writer *write, const void *items, size_t count, mg_buffer *out)
{
    literal(before, out);
    if (count == 0) {
        literal("[]", out);
        return;
    }
    literal("[{", out);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            literal("},{", out);
        write(items, i, out);
    }
    literal("}]", out);
}

static void color(uint32_t rgb, mg_buffer *out)
{
    char text[] = "#rrggbb";
    for (int digit = 6; digit > 0; digit--, rgb >>= 4)
        text[digit] = "0123456789abcdef"[rgb & 0xf];
    string(",\"color\":", text, out);
}

static void legend_entry(const void *items, size_t id, mg_buffer *out)
{
    static const char *const kinds[] = {[MG_CELL_GROUND] = "ground",
                                        [MG_CELL_BUILDING] = "building",
                                        [MG_CELL_DOOR] = "door",
                                        [MG_CELL_EMPTY] = "empty"};
    const mg_legend *legend = items;
    const mg_legend_entry *entry = &legend->entries[id];
    integer("\"id\":", (int64_t)id, out);
    string(",\"name\":", entry->name, out);
    string(",\"glyph\":", entry->glyph, out);
    color(entry->color, out);
    string(",\"kind\":", kinds[entry->kind], out);
    literal(entry->movement & 1 ? ",\"walkable\":true" : ",\"walkable\":false", out);

    literal(",\"movement\":[", out);
    for (size_t layer = 0, written = 0; layer < legend->layer_count; layer++)
        if (entry->movement >> layer & 1)
            string(written++ ? "," : "", legend->layers[layer], out);
    literal("],\"joins\":[", out);
    for (size_t other = 0, written = 0; other < legend->count; other++)
        if (mg_legend_joins(legend, (uint8_t)id, (uint8_t)other))
            integer(written++ ? "," : "", (int64_t)other, out);
    literal("]", out);
}

static void place(const void *items, size_t index, mg_buffer *out)
{
    const mg_place *item = (const mg_place *)items + index;
    position(item->x, item->y, out);
    string(",\"kind\":", item->kind, out);
    if (item->name[0])
        string(",\"name\":", item->name, out);
    if (item->size)
        integer(",\"size\":", item->size, out);
    if (item->dungeon[0])
        string(",\"dungeon\":", item->dungeon, out);
}

static void building(const void *items, size_t index, mg_buffer *out)
{
    const mg_building *item = (const mg_building *)items + index;
    position(item->x, item->y, out);
    string(",\"kind\":", item->kind, out);
    integer(",\"size\":", item->size, out);
}

static void room(const void *items, size_t index, mg_buffer *out)
{
    const mg_room *item = (const mg_room *)items + index;
    integer("\"id\":", (int64_t)index, out);
    integer(",\"x\":", item->x, out);
    integer(",\"y\":", item->y, out);
    integer(",\"width\":", item->width, out);
    integer(",\"height\":", item->height, out);
    string(",\"type\":", item->type, out);
    integer(",\"distance\":", item->distance, out);
}

static void room_link(const void *items, size_t index, mg_buffer *out)
{
    const mg_link *item = (const mg_link *)items + index;
    integer("\"from\":", item->from, out);
    integer(",\"to\":", item->to, out);
}

static void door(const void *items, size_t index, mg_buffer *out)
{
    const mg_door *item = (const mg_door *)items + index;
    position(item->x, item->y, out);
    if (item->key)
        integer(",\"key\":", item->key, out);
    if (item->secret)
        literal(",\"secret\":true", out);
    literal(",\"rooms\":[", out);
    for (int side = 0, written = 0; side < 2; side++)
        if (item->rooms[side] >= 0)
            integer(written++ ? "," : "", item->rooms[side], out);
    literal("]", out);
}

static void entity(const void *items, size_t index, mg_buffer *out)
{
    const mg_entity *item = (const mg_entity *)items + index;
    position(item->x, item->y, out);
    string(",\"type\":", item->type, out);
    if (item->key)
        integer(",\"key\":", item->key, out);
}

static void point(const char *before, int64_t x, int64_t y, mg_buffer *out)
{
    literal(before, out);
    literal("{", out);
    position(x, y, out);
    literal("}", out);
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
    string(",\"algo\":", map->algo, out);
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
    literal(",\"tiles\":[", out);
    mg_write_bytes(map->tiles, cells, out);
    if (include & MG_WANT_AUTOTILE && map->autotile) {
        literal("],\"autotile\":[", out);
        mg_write_bytes(map->autotile, cells, out);
    }
    if (include & MG_WANT_ELEVATION && map->elevation) {
        literal("],\"elevation\":[", out);
        mg_write_int16s(map->elevation, cells, out);
    }
    if (map->rule_sprite) {
        literal("],\"rule_sprite\":[", out);
        mg_write_int32s(map->rule_sprite, cells, out);
        literal("],\"rule_transform\":[", out);
        mg_write_bytes(map->rule_transform, cells, out);
    }
    literal("]", out);
}

static mg_status write_json(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                            mg_error *error)
{
    (void)arena;
    string("{\"seed\":", encoding->seed, out);
    string(",\"version\":", encoding->version, out);
    integer(",\"width\":", map->width, out);
    integer(",\"height\":", map->height, out);
    if (map->algo)
        dungeon_members(map, out);
    else
        world_members(map, out);
    list(",\"legend\":", legend_entry, map->legend, map->legend->count, out);
    layers(map, encoding->include, out);
    literal("}\n", out);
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
