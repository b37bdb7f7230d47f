/* Tiled's XML. */
#include "encode/formats.h"
#include "encode/text.h"
#include "encode/tiled.h"

#include <string.h>

#define REPLACEMENT "\xef\xbf\xbd"

/* Godot 3 decodes only the named entities. XML has no way to spell most control characters, U+FFFE or U+FFFF.
 * NULL for what stands for itself. */
static const char *escape(const char *text, size_t *length)
{
    static const char *const entities[] = {
        ['&'] = "&amp;", ['<'] = "&lt;",   ['>'] = "&gt;",  ['"'] = "&quot;",
        ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;"};
    unsigned char first = (unsigned char)*text;
    *length = 1;
    if (first <= '>')
        return entities[first] ? entities[first] : first < ' ' ? REPLACEMENT : NULL;
    if (first != 0xef || (strncmp(text, "\xef\xbf\xbe", 3) != 0 && strncmp(text, "\xef\xbf\xbf", 3) != 0))
        return NULL;
    *length = 3;
    return REPLACEMENT;
}

/* `before` ends with an opening quote. */
static void write_attribute(const char *before, const char *text, mg_buffer *out)
{
    mg_write_literal(before, out);
    const char *unwritten = text;
    for (size_t length = 0; *text; text += length) {
        const char *escaped = escape(text, &length);
        if (!escaped)
            continue;
        mg_buffer_add(out, unwritten, (size_t)(text - unwritten));
        mg_write_literal(escaped, out);
        unwritten = text + length;
    }
    mg_buffer_add(out, unwritten, (size_t)(text - unwritten));
}

static bool looks_like_a_number(const char *text)
{
    return *text && !text[strspn(text, "0123456789+-.eE")];
}

static void write_properties(const mg_tiled_property *properties, size_t count, mg_buffer *out)
{
    if (count == 0)
        return;
    mg_write_literal("<properties>", out);
    for (const mg_tiled_property *property = properties; property < properties + count; property++) {
        write_attribute("<property name=\"", property->name, out);
        write_attribute("\" type=\"", mg_tiled_type_names[property->type], out);
        if (property->type == MG_TILED_INT)
            mg_write_number("\" value=\"", property->number, out);
        else
            write_attribute("\" value=\"", property->text, out);
        /* Godot's importer makes a number of any attribute that looks like one, but not of an element's text.
         */
        if (property->type == MG_TILED_STRING && looks_like_a_number(property->text)) {
            write_attribute("\">", property->text, out);
            mg_write_literal("</property>", out);
        } else {
            mg_write_literal("\"/>", out);
        }
    }
    mg_write_literal("</properties>", out);
}

static void open_tile(const mg_tiled *tiled, int32_t id, mg_buffer *out)
{
    mg_write_number("<tile id=\"", id, out);
    if (mg_tile_class(tiled, id))
        write_attribute("\" type=\"", mg_tile_class(tiled, id)->name, out);
}

static void write_classed_tile(const mg_tiled *tiled, int32_t id, mg_buffer *out)
{
    mg_tiled_property property;
    size_t count = mg_class_properties(mg_tile_class(tiled, id), &property);
    open_tile(tiled, id, out);
    mg_write_literal("\">", out);
    write_properties(&property, count, out);
    mg_write_literal("</tile>\n", out);
}

static void write_solid_tile(const mg_tiled *tiled, int32_t id, mg_buffer *out)
{
    int32_t size = tiled->atlas.tile_size;
    open_tile(tiled, id, out);
    mg_write_number("\"><properties><property name=\"collides\" type=\"bool\" value=\"true\"/></properties>"
                    "<objectgroup><object id=\"1\" x=\"0\" y=\"0\" width=\"",
                    size, out);
    mg_write_number("\" height=\"", size, out);
    mg_write_literal("\"/></objectgroup></tile>\n", out);
}

static void write_wang_set(const mg_wang_set *set, mg_buffer *out)
{
    write_attribute("<wangset name=\"", set->name, out);
    write_attribute("\" type=\"", mg_wang_type(set), out);
    mg_write_number("\" tile=\"", set->tiles[0], out);
    write_attribute("\">\n<wangcolor name=\"", set->name, out);
    mg_buffer_printf(out, "\" color=\"#%06x\" tile=\"-1\" probability=\"1\"/>\n", set->color);
    for (unsigned piece = 1; piece < set->count; piece++) {
        mg_write_number("<wangtile tileid=\"", set->tiles[piece], out);
        mg_write_literal("\" wangid=\"", out);
        mg_write_wang_id(set, piece, out);
        mg_write_literal("\"/>\n", out);
    }
    mg_write_literal("</wangset>\n", out);
}

static void write_tileset(const mg_tiled *tiled, mg_buffer *out)
{
    const mg_atlas *atlas = &tiled->atlas;
    mg_buffer_printf(out,
                     "\n<tileset firstgid=\"1\" name=\"" MG_TILESET_NAME
                     "\" tilewidth=\"%d\" tileheight=\"%d\" "
                     "tilecount=\"%d\" columns=\"%d\">\n"
                     "<image source=\"" MG_TILESET_FILE "\" width=\"%d\" height=\"%d\"/>\n",
                     atlas->tile_size, atlas->tile_size, atlas->columns * atlas->rows, atlas->columns,
                     atlas->width, atlas->height);
    for (size_t i = 0; i < tiled->listed_count; i++) {
        int32_t id = tiled->listed_tiles[i];
        if (tiled->solid[id])
            write_solid_tile(tiled, id, out);
        else
            write_classed_tile(tiled, id, out);
    }
    mg_write_literal("<wangsets>\n", out);
    for (size_t i = 0; i < tiled->wang_count; i++)
        write_wang_set(&tiled->wang_sets[i], out);
    mg_write_literal("</wangsets>\n</tileset>\n", out);
}

typedef struct {
    mg_tiled_output *output;
    int64_t next_id;
} object_writer;

static void count_object(void *context, const mg_tiled_object *object)
{
    (void)object;
    ((object_writer *)context)->next_id++;
}

static void write_object(void *context, const mg_tiled_object *object)
{
    object_writer *writer = context;
    mg_buffer *out = writer->output->text;
    mg_write_number("<object id=\"", writer->next_id++, out);
    write_attribute("\" name=\"", object->name, out);
    write_attribute("\" type=\"", object->type, out);
    if (object->gid)
        mg_write_number("\" gid=\"", object->gid, out);
    mg_write_number("\" x=\"", object->x, out);
    mg_write_number("\" y=\"", object->y, out);
    if (object->width > 0) {
        mg_write_number("\" width=\"", object->width, out);
        mg_write_number("\" height=\"", object->height, out);
    }
    mg_write_literal("\">", out);
    write_properties(object->properties, object->property_count, out);
    mg_write_literal(object->width > 0 ? "</object>\n" : "<point/></object>\n", out);
    writer->output->flush(writer->output, NULL);
}

static void open_map(const mg_tiled *tiled, mg_buffer *out)
{
    object_writer counter = {.next_id = 1};
    for (int i = 0; i < MG_OBJECT_LAYERS; i++)
        mg_object_layers[i].list(
            &(mg_object_listing){tiled->map, &tiled->atlas, count_object, &counter, &out->failed});
    mg_buffer_printf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<map version=\"" MG_TILED_VERSION "\" orientation=\"orthogonal\" renderorder=\"right-down\" "
        "width=\"%d\" height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" nextlayerid=\"%d\"",
        tiled->map->width, tiled->map->height, tiled->atlas.tile_size, tiled->atlas.tile_size,
        tiled->layer_count + MG_OBJECT_LAYERS + 1);
    mg_write_number(" nextobjectid=\"", counter.next_id, out);
    mg_write_literal("\">\n", out);
}

void mg_write_tmx(mg_tiled *tiled, mg_tiled_output *output)
{
    const mg_map *map = tiled->map;
    mg_buffer *out = output->text;
    open_map(tiled, out);
    write_properties(tiled->properties, tiled->property_count, out);
    write_tileset(tiled, out);
    int layer_id = 1;
    for (int layer = 0; layer < tiled->layer_count; layer++) {
        mg_buffer_printf(out,
                         "<layer id=\"%d\" name=\"%s\" width=\"%d\" height=\"%d\">\n<data encoding=\"csv\">",
                         layer_id++, mg_tile_layer_names[layer], map->width, map->height);
        output->flush(output, &tiled->layers[layer]);
        mg_write_literal("</data>\n</layer>\n", out);
    }
    object_writer writer = {output, .next_id = 1};
    for (const mg_object_layer *layer = mg_object_layers; layer < mg_object_layers + MG_OBJECT_LAYERS;
         layer++) {
        mg_buffer_printf(out, "<objectgroup id=\"%d\" name=\"%s\" opacity=\"%d\">\n", layer_id++, layer->name,
                         layer->opacity);
        write_properties(layer->properties, layer->property_count, out);
        layer->list(&(mg_object_listing){map, &tiled->atlas, write_object, &writer, &out->failed});
        mg_write_literal("</objectgroup>\n", out);
    }
    mg_write_literal("</map>\n", out);
}

static mg_status write_map(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                           mg_error *error)
{
    return mg_write_tiled(mg_write_tmx, map, encoding, arena, out, error);
}

const mg_format mg_format_tmx = {
    .name = "tmx",
    .media_type = "application/xml",
    .compressible = true,
    .uses_art = true,
    .wants = MG_SCENE_WANTS,
    .ns_per_cell = 15,
    .write = write_map,
};
