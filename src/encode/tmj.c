/* Tiled's JSON. It keeps to what Phaser reads too: an embedded tileset and plain arrays. */
#include "encode/text.h"
#include "encode/tiled.h"

static void write_properties(const mg_tiled_property *properties, size_t count, mg_buffer *out)
{
    for (size_t i = 0; i < count; i++) {
        const mg_tiled_property *property = &properties[i];
        mg_write_string(i == 0 ? ",\"properties\":[{\"name\":" : "},{\"name\":", property->name, out);
        mg_write_string(",\"type\":", mg_tiled_type_names[property->type], out);
        mg_write_literal(",\"value\":", out);
        if (property->type == MG_TILED_STRING)
            mg_write_json_string(property->text, out);
        else if (property->type == MG_TILED_INT)
            mg_write_integer(property->number, out);
        else
            mg_write_literal(property->text, out);
    }
    if (count > 0)
        mg_write_literal("}]", out);
}

static void write_collision(const mg_tiled *tiled, mg_buffer *out)
{
    mg_write_number(
        ",\"properties\":[{\"name\":\"collides\",\"type\":\"bool\",\"value\":true}],"
        "\"objectgroup\":{\"type\":\"objectgroup\",\"name\":\"\",\"opacity\":1,\"visible\":true,"
        "\"x\":0,\"y\":0,\"objects\":[{\"id\":1,\"name\":\"\",\"type\":\"\",\"x\":0,\"y\":0,\"width\":",
        tiled->atlas.tile_size, out);
    mg_write_number(",\"height\":", tiled->atlas.tile_size, out);
    mg_write_literal(",\"rotation\":0,\"visible\":true}]}", out);
}

static void write_tiles(const mg_tiled *tiled, mg_buffer *out)
{
    for (size_t i = 0; i < tiled->listed_count; i++) {
        int32_t id = tiled->listed_tiles[i];
        const mg_legend_entry *kind = mg_tile_class(tiled, id);
        mg_write_number(i == 0 ? "\n{\"id\":" : ",\n{\"id\":", id, out);
        if (kind)
            mg_write_string(",\"type\":", kind->name, out);
        if (tiled->solid[id]) {
            write_collision(tiled, out);
        } else {
            mg_tiled_property property;
            size_t count = mg_class_properties(kind, &property);
            write_properties(&property, count, out);
        }
        mg_write_literal("}", out);
    }
}

static void write_wang_set(const mg_wang_set *set, mg_buffer *out)
{
    mg_write_string("\n{\"name\":", set->name, out);
    mg_write_string(",\"type\":", mg_wang_type(set), out);
    mg_write_number(",\"tile\":", set->tiles[0], out);
    mg_write_string(",\"colors\":[{\"name\":", set->name, out);
    mg_buffer_printf(out, ",\"color\":\"#%06x\",\"tile\":-1,\"probability\":1}],\"wangtiles\":[", set->color);
    for (unsigned piece = 1; piece < set->count; piece++) {
        mg_write_number(piece > 1 ? ",{\"tileid\":" : "{\"tileid\":", set->tiles[piece], out);
        mg_write_literal(",\"wangid\":[", out);
        mg_write_wang_id(set, piece, out);
        mg_write_literal("]}", out);
    }
    mg_write_literal("]}", out);
}

static void write_tileset(const mg_tiled *tiled, mg_buffer *out)
{
    const mg_atlas *atlas = &tiled->atlas;
    mg_buffer_printf(out,
                     "{\"firstgid\":1,\"name\":\"" MG_TILESET_NAME "\",\"image\":\"" MG_TILESET_FILE "\","
                     "\"imagewidth\":%d,\"imageheight\":%d,\"tilewidth\":%d,\"tileheight\":%d,\"margin\":0,"
                     "\"spacing\":0,\"columns\":%d,\"tilecount\":%d,\"tiles\":[",
                     atlas->width, atlas->height, atlas->tile_size, atlas->tile_size, atlas->columns,
                     atlas->columns * atlas->rows);
    write_tiles(tiled, out);
    mg_write_literal("],\"wangsets\":[", out);
    for (size_t i = 0; i < tiled->wang_count; i++) {
        mg_write_literal(i ? "," : "", out);
        write_wang_set(&tiled->wang_sets[i], out);
    }
    mg_write_literal("]}", out);
}

static void write_object(int64_t id, const mg_tiled_object *object, mg_buffer *out)
{
    mg_write_number("\n{\"id\":", id, out);
    mg_write_string(",\"name\":", object->name, out);
    mg_write_string(",\"type\":", object->type, out);
    mg_write_number(",\"x\":", object->x, out);
    mg_write_number(",\"y\":", object->y, out);
    mg_write_number(",\"width\":", object->width, out);
    mg_write_number(",\"height\":", object->height, out);
    if (object->gid)
        mg_write_number(",\"gid\":", object->gid, out);
    if (object->width == 0)
        mg_write_literal(",\"point\":true", out);
    write_properties(object->properties, object->property_count, out);
    mg_write_literal(",\"rotation\":0,\"visible\":true}", out);
}

static void open_layer(int id, const char *type, const mg_layer_heading *heading, mg_buffer *out)
{
    mg_write_number(id > 1 ? ",\n{\"id\":" : "\n{\"id\":", id, out);
    mg_write_string(",\"type\":", type, out);
    mg_write_string(",\"name\":", heading->name, out);
    mg_write_literal(",\"x\":0,\"y\":0,\"opacity\":", out);
    mg_write_opacity(heading->opacity, out);
    mg_write_literal(",\"visible\":true", out);
    write_properties(heading->properties, heading->property_count, out);
}

static void open_tile_layer(const mg_map *map, int id, const mg_layer_heading *heading, mg_buffer *out)
{
    open_layer(id, "tilelayer", heading, out);
    mg_buffer_printf(out, ",\"width\":%d,\"height\":%d,\"data\":[", map->width, map->height);
}

static void open_object_layer(int id, const mg_layer_heading *heading, mg_buffer *out)
{
    open_layer(id, "objectgroup", heading, out);
    mg_write_literal(",\"draworder\":\"topdown\",\"objects\":[", out);
}

static void open_map(const mg_tiled *tiled, mg_buffer *out)
{
    const mg_map *map = tiled->map;
    mg_buffer_printf(out,
                     "{\"type\":\"map\",\"version\":\"" MG_TILED_VERSION "\",\"orientation\":\"orthogonal\","
                     "\"renderorder\":\"right-down\",\"infinite\":false,\"width\":%d,\"height\":%d,"
                     "\"tilewidth\":%d,\"tileheight\":%d",
                     map->width, map->height, tiled->atlas.tile_size, tiled->atlas.tile_size);
    write_properties(tiled->properties, tiled->property_count, out);
    mg_write_literal(",\n\"tilesets\":[", out);
    write_tileset(tiled, out);
    mg_write_literal("],\n\"layers\":[", out);
}

static void close_map(int next_layer_id, int64_t next_object_id, mg_buffer *out)
{
    mg_write_number("],\n\"nextlayerid\":", next_layer_id, out);
    mg_write_number(",\"nextobjectid\":", next_object_id, out);
    mg_write_literal("}\n", out);
}

const mg_tiled_syntax mg_tmj_syntax = {
    open_map, open_tile_layer, open_object_layer, write_object, close_map, "]}", ",", "]}",
};
