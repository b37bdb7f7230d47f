/* Tiled's XML. */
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

static void write_object(int64_t id, const mg_tiled_object *object, mg_buffer *out)
{
    mg_write_number("<object id=\"", id, out);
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
}

static void count_object(void *count, const mg_tiled_object *object)
{
    (void)object;
    ++*(int64_t *)count;
}

static void open_map(const mg_tiled *tiled, mg_buffer *out)
{
    int64_t objects = 0;
    for (int i = 0; i < MG_OBJECT_LAYERS; i++)
        mg_object_layers[i].list(&(mg_object_listing){tiled->map, tiled->scene, &tiled->atlas, count_object,
                                                      &objects, &out->failed});
    mg_buffer_printf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<map version=\"" MG_TILED_VERSION "\" orientation=\"orthogonal\" renderorder=\"right-down\" "
        "width=\"%d\" height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" nextlayerid=\"%d\"",
        tiled->map->width, tiled->map->height, tiled->atlas.tile_size, tiled->atlas.tile_size,
        tiled->layer_count + MG_OBJECT_LAYERS + 1);
    mg_write_number(" nextobjectid=\"", objects + 1, out);
    mg_write_literal("\">\n", out);
    write_properties(tiled->properties, tiled->property_count, out);
    write_tileset(tiled, out);
}

/* After the tag's own attributes, the last of which lacks its closing quote. */
static void write_heading(const mg_layer_heading *heading, mg_buffer *out)
{
    mg_write_literal("\" opacity=\"", out);
    mg_write_opacity(heading->opacity, out);
    mg_write_literal("\">\n", out);
    write_properties(heading->properties, heading->property_count, out);
}

static void open_tile_layer(const mg_map *map, int id, const mg_layer_heading *heading, mg_buffer *out)
{
    mg_write_number("<layer id=\"", id, out);
    write_attribute("\" name=\"", heading->name, out);
    mg_write_number("\" width=\"", map->width, out);
    mg_write_number("\" height=\"", map->height, out);
    write_heading(heading, out);
    mg_write_literal("<data encoding=\"csv\">", out);
}

static void open_object_layer(int id, const mg_layer_heading *heading, mg_buffer *out)
{
    mg_write_number("<objectgroup id=\"", id, out);
    write_attribute("\" name=\"", heading->name, out);
    write_heading(heading, out);
}

static void close_map(int next_layer_id, int64_t next_object_id, mg_buffer *out)
{
    (void)next_layer_id, (void)next_object_id;
    mg_write_literal("</map>\n", out);
}

const mg_tiled_syntax mg_tmx_syntax = {
    open_map, open_tile_layer,    open_object_layer, write_object, close_map, "</data>\n</layer>\n",
    "",       "</objectgroup>\n",
};
