/* The map as JSON. A chunk has hundreds of buildings and a level up to a million rooms, so nothing here
 * builds a tree. */
#include "encode/formats.h"
#include "encode/json_parts.h"

#include "map/autotile.h"
#include "map/layers.h"
#include "map/wants.h"

static void color(uint32_t rgb, mg_buffer *out)
{
    char text[] = "#rrggbb";
    mg_put_hex(text + 1, rgb, (int)strlen("rrggbb"));
    mg_write_string(",\"color\":", text, out);
}

static void properties(const char *json, mg_buffer *out)
{
    if (!json)
        return;
    mg_write_literal(",\"properties\":", out);
    mg_buffer_text(out, json);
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
    /* Most tiles join only their own kind, and a legend may be long. */
    size_t end = entry->joins ? legend->count : id + 1;
    for (size_t other = entry->joins ? 0 : id, written = 0; other < end; other++)
        if (mg_legend_joins(legend, (uint8_t)id, (uint8_t)other))
            mg_write_number(written++ ? "," : "", (int64_t)other, out);
    mg_write_literal("]", out);
    properties(entry->properties, out);
}

void mg_json_entity(const void *items, size_t index, mg_buffer *out)
{
    const mg_entity *item = (const mg_entity *)items + index;
    mg_json_position(item->x, item->y, out);
    mg_write_string(",\"type\":", item->type, out);
    if (item->key)
        mg_write_number(",\"key\":", item->key, out);
    if (item->name)
        mg_write_string(",\"name\":", item->name, out);
    if (!item->id[0])
        return;
    mg_write_string(",\"id\":", item->id, out);
    if (item->room >= 0)
        mg_write_number(",\"room\":", item->room, out);
    if (item->kind)
        mg_write_string(",\"kind\":", item->kind, out);
    properties(item->properties, out);
}

/* Each array closes the one before it. */
static void layers(const mg_map *map, unsigned include, mg_buffer *out)
{
    size_t cells = (size_t)map->width * map->height;
    mg_write_literal(",\"tiles\":[", out);
    mg_write_uint8s(map->tiles, cells, out);
    for (const mg_map_layer *layer = mg_map_layers; layer->name; layer++) {
        const void *values = mg_layer_values(map, layer, include);
        if (!values)
            continue;
        mg_write_string("],", layer->name, out);
        mg_write_literal(":[", out);
        if (layer->type == MG_UINT8)
            mg_write_uint8s(values, cells, out);
        else if (layer->type == MG_INT16)
            mg_write_int16s(values, cells, out);
        else
            mg_write_int32s(values, cells, out);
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
    if (mg_is_level(map))
        mg_json_level_members(map, out);
    else
        mg_json_world_members(map, out);
    mg_json_list(",\"legend\":", legend_entry, map->legend, map->legend->count, out);
    layers(map, encoding->include, out);
    mg_write_literal("}\n", out);
    return mg_written(out, error);
}

const mg_format mg_format_json = {
    .name = "json",
    .media_type = "application/json",
    .compressible = true,
    .holds_layers = true,
    .wants = MG_WANT_LISTS,
    .write = write_json,
};
