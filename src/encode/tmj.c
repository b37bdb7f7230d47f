/* Tiled's JSON. It keeps to what Phaser reads too: an embedded tileset and plain arrays. */
#include "encode/formats.h"
#include "encode/text.h"
#include "encode/tiled.h"

enum { SIZE = MG_SPRITE_SIZE };

static void write_properties(const mg_tiled_property *properties, mg_buffer *out)
{
    for (const mg_tiled_property *property = properties; property->name; property++) {
        mg_write_string(
            property == properties ? ",\"properties\":[{\"name\":" : "},{\"name\":", property->name, out);
        if (property->text)
            mg_write_string(",\"type\":\"string\",\"value\":", property->text, out);
        else
            mg_write_number(",\"type\":\"int\",\"value\":", property->number, out);
    }
    if (properties->name)
        mg_write_literal("}]", out);
}

static void write_solid_tiles(const mg_tiled *tiled, mg_buffer *out)
{
    size_t written = 0;
    for (size_t i = 0; i < tiled->set_count; i++) {
        const mg_sprite_set *set = tiled->sets[i];
        for (unsigned index = 0; set->solid && index < set->count; index++) {
            mg_write_number(written++ ? ",\n{\"id\":" : "\n{\"id\":", set->first + index - 1, out);
            mg_write_literal(
                ",\"properties\":[{\"name\":\"collides\",\"type\":\"bool\",\"value\":true}],"
                "\"objectgroup\":{\"type\":\"objectgroup\",\"name\":\"\",\"opacity\":1,\"visible\":true,"
                "\"x\":0,\"y\":0,\"objects\":[{\"id\":1,\"name\":\"\",\"type\":\"\",\"x\":0,\"y\":0,"
                "\"width\":16,\"height\":16,\"rotation\":0,\"visible\":true}]}}",
                out);
        }
    }
}

static void write_wang_sets(const mg_tiled *tiled, mg_buffer *out)
{
    size_t written = 0;
    for (size_t i = 0; i < tiled->set_count; i++) {
        const mg_sprite_set *set = tiled->sets[i];
        if (!mg_wang_type(set))
            continue;
        mg_buffer_printf(out,
                         "%s\n{\"name\":\"%s\",\"type\":\"%s\",\"tile\":%d,\"colors\":[{\"name\":\"%s\","
                         "\"color\":\"#%06x\",\"tile\":-1,\"probability\":1}],\"wangtiles\":[",
                         written++ ? "," : "", set->name, mg_wang_type(set), set->first - 1, set->name,
                         set->color);
        for (unsigned index = 1; index < set->count; index++) {
            mg_write_number(index > 1 ? ",{\"tileid\":" : "{\"tileid\":", set->first + index - 1, out);
            mg_write_literal(",\"wangid\":[", out);
            mg_write_wang_id(tiled->scene.tileset, set, index, out);
            mg_write_literal("]}", out);
        }
        mg_write_literal("]}", out);
    }
}

static void write_tileset(const mg_tiled *tiled, mg_buffer *out)
{
    int32_t rows = mg_tileset_rows(tiled->scene.tileset);
    mg_buffer_printf(out,
                     "{\"firstgid\":1,\"name\":\"" MG_TILESET_NAME "\",\"image\":\"" MG_TILESET_FILE "\","
                     "\"imagewidth\":%d,\"imageheight\":%d,\"tilewidth\":%d,\"tileheight\":%d,\"margin\":0,"
                     "\"spacing\":0,\"columns\":%d,\"tilecount\":%d,\"tiles\":[",
                     MG_TILESET_COLUMNS * SIZE, rows * SIZE, SIZE, SIZE, MG_TILESET_COLUMNS,
                     MG_TILESET_COLUMNS * rows);
    write_solid_tiles(tiled, out);
    mg_write_literal("],\"wangsets\":[", out);
    write_wang_sets(tiled, out);
    mg_write_literal("]}", out);
}

static void write_object(const mg_tiled_object *object, int64_t id, mg_buffer *out)
{
    mg_write_number("\n{\"id\":", id, out);
    mg_write_string(",\"name\":", object->name, out);
    mg_write_string(",\"type\":", object->type, out);
    mg_write_number(",\"x\":", object->x, out);
    mg_write_number(",\"y\":", object->y, out);
    mg_write_number(",\"width\":", object->width, out);
    mg_write_number(",\"height\":", object->height, out);
    if (object->sprite)
        mg_write_number(",\"gid\":", object->sprite, out);
    if (object->width == 0)
        mg_write_literal(",\"point\":true", out);
    write_properties(object->properties, out);
    mg_write_literal(",\"rotation\":0,\"visible\":true}", out);
}

static void open_layer(int id, const char *type, const char *name, bool visible, mg_buffer *out)
{
    mg_buffer_printf(
        out, "%s\n{\"id\":%d,\"type\":\"%s\",\"name\":\"%s\",\"x\":0,\"y\":0,\"opacity\":1,\"visible\":%s",
        id > 1 ? "," : "", id, type, name, visible ? "true" : "false");
}

void mg_write_tmj(const mg_tiled *tiled, mg_buffer *out)
{
    const mg_map *map = tiled->map;
    mg_buffer_printf(out,
                     "{\"type\":\"map\",\"version\":\"" MG_TILED_VERSION "\",\"orientation\":\"orthogonal\","
                     "\"renderorder\":\"right-down\",\"infinite\":false,\"width\":%d,\"height\":%d,"
                     "\"tilewidth\":%d,\"tileheight\":%d",
                     map->width, map->height, SIZE, SIZE);
    write_properties(tiled->properties, out);
    mg_write_literal(",\n\"tilesets\":[", out);
    write_tileset(tiled, out);
    mg_write_literal("],\n\"layers\":[", out);
    int layer_id = 1;
    for (mg_sprite_layer layer = 0; layer < (mg_sprite_layer)MG_TILE_LAYERS; layer++) {
        open_layer(layer_id++, "tilelayer", mg_tile_layer_names[layer], true, out);
        mg_buffer_printf(out, ",\"width\":%d,\"height\":%d,\"data\":[", map->width, map->height);
        mg_tiled_write_layer(tiled, layer, out);
        mg_write_literal("]}", out);
    }
    int64_t object_id = 1;
    for (const mg_object_layer *layer = tiled->object_layers; layer < tiled->object_layers + MG_OBJECT_LAYERS;
         layer++) {
        open_layer(layer_id++, "objectgroup", layer->name, layer->visible, out);
        mg_write_literal(",\"draworder\":\"topdown\",\"objects\":[", out);
        for (size_t i = 0; i < layer->count; i++) {
            if (i > 0)
                mg_write_literal(",", out);
            write_object(&layer->objects[i], object_id++, out);
        }
        mg_write_literal("]}", out);
    }
    mg_write_number("],\n\"nextlayerid\":", layer_id, out);
    mg_write_number(",\"nextobjectid\":", object_id, out);
    mg_write_literal("}\n", out);
}

static mg_status write_map(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                           mg_error *error)
{
    mg_tiled tiled;
    MG_TRY(mg_tiled_prepare(map, encoding, arena, &tiled, error));
    mg_write_tmj(&tiled, out);
    return mg_written(out, error);
}

const mg_format mg_format_tmj = {
    .name = "tmj",
    .media_type = "application/json",
    .compressible = true,
    .wants = MG_SCENE_WANTS,
    .write = write_map,
};
