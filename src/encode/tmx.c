/* Tiled's XML. */
#include "encode/formats.h"
#include "encode/text.h"
#include "encode/tiled.h"

#include <string.h>

enum { SIZE = MG_SPRITE_SIZE };

#define REPLACEMENT "\xef\xbf\xbd"

/* `before` ends with an opening quote. XML has no way to spell most control characters, U+FFFE or U+FFFF. */
static void write_attribute(const char *before, const char *text, mg_buffer *out)
{
    mg_write_literal(before, out);
    for (; *text; text++) {
        if (strchr("&<>\"\t\n\r", *text)) {
            mg_write_number("&#", *text, out);
            mg_write_literal(";", out);
        } else if ((unsigned char)*text < ' ') {
            mg_write_literal(REPLACEMENT, out);
        } else if (strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0) {
            mg_write_literal(REPLACEMENT, out);
            text += 2;
        } else {
            mg_buffer_add(out, text, 1);
        }
    }
}

static void write_properties(const mg_tiled_property *properties, mg_buffer *out)
{
    if (!properties->name)
        return;
    mg_write_literal("<properties>", out);
    for (const mg_tiled_property *property = properties; property->name; property++) {
        write_attribute("<property name=\"", property->name, out);
        if (property->text)
            write_attribute("\" value=\"", property->text, out);
        else
            mg_write_number("\" type=\"int\" value=\"", property->number, out);
        mg_write_literal("\"/>", out);
    }
    mg_write_literal("</properties>", out);
}

static void write_solid_tiles(const mg_sprite_set *set, mg_buffer *out)
{
    for (unsigned index = 0; set->solid && index < set->count; index++) {
        mg_write_number("<tile id=\"", set->first + index - 1, out);
        mg_write_literal(
            "\"><properties><property name=\"collides\" type=\"bool\" value=\"true\"/></properties>"
            "<objectgroup><object id=\"1\" x=\"0\" y=\"0\" width=\"16\" height=\"16\"/></objectgroup>"
            "</tile>\n",
            out);
    }
}

static void write_wang_set(const mg_tileset *tileset, const mg_sprite_set *set, mg_buffer *out)
{
    if (!mg_wang_type(set))
        return;
    mg_buffer_printf(out,
                     "<wangset name=\"%s\" type=\"%s\" tile=\"%d\">\n"
                     "<wangcolor name=\"%s\" color=\"#%06x\" tile=\"-1\" probability=\"1\"/>\n",
                     set->name, mg_wang_type(set), set->first - 1, set->name, set->color);
    for (unsigned index = 1; index < set->count; index++) {
        mg_write_number("<wangtile tileid=\"", set->first + index - 1, out);
        mg_write_literal("\" wangid=\"", out);
        mg_write_wang_id(tileset, set, index, out);
        mg_write_literal("\"/>\n", out);
    }
    mg_write_literal("</wangset>\n", out);
}

static void write_tileset(const mg_tiled *tiled, mg_buffer *out)
{
    int32_t rows = mg_tileset_rows(tiled->scene.tileset);
    mg_buffer_printf(
        out,
        "\n<tileset firstgid=\"1\" name=\"" MG_TILESET_NAME "\" tilewidth=\"%d\" tileheight=\"%d\" "
        "tilecount=\"%d\" columns=\"%d\">\n"
        "<image source=\"" MG_TILESET_FILE "\" width=\"%d\" height=\"%d\"/>\n",
        SIZE, SIZE, MG_TILESET_COLUMNS * rows, MG_TILESET_COLUMNS, MG_TILESET_COLUMNS * SIZE, rows * SIZE);
    for (size_t i = 0; i < tiled->set_count; i++)
        write_solid_tiles(tiled->sets[i], out);
    mg_write_literal("<wangsets>\n", out);
    for (size_t i = 0; i < tiled->set_count; i++)
        write_wang_set(tiled->scene.tileset, tiled->sets[i], out);
    mg_write_literal("</wangsets>\n</tileset>\n", out);
}

static void write_object(const mg_tiled_object *object, int64_t id, mg_buffer *out)
{
    mg_write_number("<object id=\"", id, out);
    write_attribute("\" name=\"", object->name, out);
    write_attribute("\" type=\"", object->type, out);
    if (object->sprite)
        mg_write_number("\" gid=\"", object->sprite, out);
    mg_write_number("\" x=\"", object->x, out);
    mg_write_number("\" y=\"", object->y, out);
    if (object->width > 0) {
        mg_write_number("\" width=\"", object->width, out);
        mg_write_number("\" height=\"", object->height, out);
    }
    mg_write_literal("\">", out);
    write_properties(object->properties, out);
    mg_write_literal(object->width > 0 ? "</object>\n" : "<point/></object>\n", out);
}

void mg_write_tmx(const mg_tiled *tiled, mg_buffer *out)
{
    const mg_map *map = tiled->map;
    size_t object_count = 0;
    for (int i = 0; i < MG_OBJECT_LAYERS; i++)
        object_count += tiled->object_layers[i].count;
    mg_buffer_printf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<map version=\"" MG_TILED_VERSION "\" orientation=\"orthogonal\" renderorder=\"right-down\" "
        "width=\"%d\" height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" "
        "nextlayerid=\"%d\" nextobjectid=\"%zu\">\n",
        map->width, map->height, SIZE, SIZE, MG_TILE_LAYERS + MG_OBJECT_LAYERS + 1, object_count + 1);
    write_properties(tiled->properties, out);
    write_tileset(tiled, out);
    int layer_id = 1;
    for (mg_sprite_layer layer = 0; layer < (mg_sprite_layer)MG_TILE_LAYERS; layer++) {
        mg_buffer_printf(out,
                         "<layer id=\"%d\" name=\"%s\" width=\"%d\" height=\"%d\">\n<data encoding=\"csv\">",
                         layer_id++, mg_tile_layer_names[layer], map->width, map->height);
        mg_tiled_write_layer(tiled, layer, out);
        mg_write_literal("</data>\n</layer>\n", out);
    }
    int64_t object_id = 1;
    for (const mg_object_layer *layer = tiled->object_layers; layer < tiled->object_layers + MG_OBJECT_LAYERS;
         layer++) {
        mg_buffer_printf(out, "<objectgroup id=\"%d\" name=\"%s\" visible=\"%d\">\n", layer_id++, layer->name,
                         layer->visible);
        for (size_t i = 0; i < layer->count; i++)
            write_object(&layer->objects[i], object_id++, out);
        mg_write_literal("</objectgroup>\n", out);
    }
    mg_write_literal("</map>\n", out);
}

static mg_status write_map(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                           mg_error *error)
{
    mg_tiled tiled;
    MG_TRY(mg_tiled_prepare(map, encoding, arena, &tiled, error));
    mg_write_tmx(&tiled, out);
    return mg_written(out, error);
}

const mg_format mg_format_tmx = {
    .name = "tmx",
    .media_type = "application/xml",
    .compressible = true,
    .wants = MG_SCENE_WANTS,
    .write = write_map,
};
