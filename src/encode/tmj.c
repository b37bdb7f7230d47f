/* Tiled's JSON. It keeps to what Phaser reads too: an embedded tileset and plain arrays. */
#include "encode/formats.h"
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

typedef struct {
    mg_tiled_output *output;
    int64_t next_id, first_id; /* The second is that of the layer's first object. */
} object_writer;

static void write_object(void *context, const mg_tiled_object *object)
{
    object_writer *writer = context;
    mg_buffer *out = writer->output->text;
    mg_write_number(writer->next_id > writer->first_id ? ",\n{\"id\":" : "\n{\"id\":", writer->next_id, out);
    writer->next_id++;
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
    writer->output->flush(writer->output, NULL);
}

static void open_layer(int id, const char *type, const char *name, int opacity, mg_buffer *out)
{
    mg_buffer_printf(
        out, "%s\n{\"id\":%d,\"type\":\"%s\",\"name\":\"%s\",\"x\":0,\"y\":0,\"opacity\":%d,\"visible\":true",
        id > 1 ? "," : "", id, type, name, opacity);
}

void mg_write_tmj(mg_tiled *tiled, mg_tiled_output *output)
{
    const mg_map *map = tiled->map;
    mg_buffer *out = output->text;
    mg_buffer_printf(out,
                     "{\"type\":\"map\",\"version\":\"" MG_TILED_VERSION "\",\"orientation\":\"orthogonal\","
                     "\"renderorder\":\"right-down\",\"infinite\":false,\"width\":%d,\"height\":%d,"
                     "\"tilewidth\":%d,\"tileheight\":%d",
                     map->width, map->height, tiled->atlas.tile_size, tiled->atlas.tile_size);
    write_properties(tiled->properties, tiled->property_count, out);
    mg_write_literal(",\n\"tilesets\":[", out);
    write_tileset(tiled, out);
    mg_write_literal("],\n\"layers\":[", out);
    int layer_id = 1;
    for (int layer = 0; layer < tiled->layer_count; layer++) {
        open_layer(layer_id++, "tilelayer", mg_tile_layer_names[layer], 1, out);
        mg_buffer_printf(out, ",\"width\":%d,\"height\":%d,\"data\":[", map->width, map->height);
        output->flush(output, &tiled->layers[layer]);
        mg_write_literal("]}", out);
    }
    object_writer writer = {output, .next_id = 1};
    for (const mg_object_layer *layer = mg_object_layers; layer < mg_object_layers + MG_OBJECT_LAYERS;
         layer++) {
        open_layer(layer_id++, "objectgroup", layer->name, layer->opacity, out);
        write_properties(layer->properties, layer->property_count, out);
        mg_write_literal(",\"draworder\":\"topdown\",\"objects\":[", out);
        writer.first_id = writer.next_id;
        layer->list(&(mg_object_listing){map, &tiled->atlas, write_object, &writer, &out->failed});
        mg_write_literal("]}", out);
    }
    mg_write_number("],\n\"nextlayerid\":", layer_id, out);
    mg_write_number(",\"nextobjectid\":", writer.next_id, out);
    mg_write_literal("}\n", out);
}

static mg_status write_map(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                           mg_error *error)
{
    return mg_write_tiled(mg_write_tmj, map, encoding, arena, out, error);
}

const mg_format mg_format_tmj = {
    .name = "tmj",
    .media_type = "application/json",
    .compressible = true,
    .uses_art = true,
    .wants = MG_SCENE_WANTS,
    .ns_per_cell = 15,
    .write = write_map,
};
