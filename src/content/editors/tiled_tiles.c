#include "content/editors/tiled_tiles.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *mg_tiled_class(const mg_element *element)
{
    const char *name = mg_element_text(element, "class");
    return name ? name : mg_element_text(element, "type");
}

/* The result serves for values, but not for faults. */
static mg_element find_property(const mg_element *element, const char *name)
{
    mg_element holder = element->xml ? mg_element_child(element, "properties") : *element;
    for (mg_children c = mg_children_of(&holder, "property", "properties"); mg_next_child(&c);) {
        const char *own = mg_element_text(&c.child, "name");
        if (own && strcasecmp(own, name) == 0)
            return (mg_element){c.child.xml, {.value = c.child.node.value}, element->faults};
    }
    return (mg_element){.faults = element->faults};
}

const char *mg_tiled_property_text(const mg_element *element, const char *name)
{
    mg_element property = find_property(element, name);
    const json_t *value = json_object_get(property.node.value, "value");
    if (json_is_integer(value) && (json_integer_value(value) == 0 || json_integer_value(value) == 1))
        return json_integer_value(value) ? "1" : "0";
    return json_is_boolean(value) ? json_is_true(value) ? "true" : "false"
                                  : mg_element_text(&property, "value");
}

void mg_tiled_property_count(const mg_element *element, const char *name, int32_t max, int32_t *value)
{
    mg_element property = find_property(element, name);
    const char *text = mg_element_text(&property, "value");
    long long number =
        text ? strtoll(text, NULL, 10) : json_integer_value(json_object_get(property.node.value, "value"));
    if (number >= 1 && number <= max)
        *value = (int32_t)number;
}

bool mg_tiled_property_is(const mg_element *element, const char *name, bool value)
{
    const char *text = mg_tiled_property_text(element, name);
    return text && (strcasecmp(text, value ? "true" : "false") == 0 || strcmp(text, value ? "1" : "0") == 0);
}

bool mg_tiled_says_solid(const mg_element *element)
{
    static const char *const names[] = {"collides", "collide", "collision", "collidable", "solid", "blocked"};
    for (size_t i = 0; i < MG_COUNT(names); i++)
        if (mg_tiled_property_is(element, names[i], true))
            return true;
    return mg_tiled_property_is(element, "walkable", false);
}

static bool has_collision_shape(const mg_element *tile)
{
    mg_element group = mg_element_child(tile, "objectgroup");
    mg_children shapes = mg_children_of(&group, "object", "objects");
    return mg_next_child(&shapes);
}

/* The id in a word such as "dungeon:12", if it is of that tileset; else -1. */
static int32_t id_in(const char *word, const char *tileset)
{
    size_t length = tileset ? strlen(tileset) : 0;
    if (!tileset || strncasecmp(word, tileset, length) != 0 || word[length] != ':')
        return -1;
    char *end = NULL;
    long id = strtol(word + length + 1, &end, 10);
    return end > word + length + 1 && !*end && id >= 0 && id <= MG_MAX_TILE_ID ? (int32_t)id : -1;
}

static bool count_tiles(const mg_pack *pack, const mg_element *tileset, int32_t *count)
{
    for (size_t i = 0; i < pack->match_count; i++)
        *count = MG_MAX(*count, id_in(pack->matches[i].word, mg_element_text(tileset, "name")) + 1);
    for (mg_children c = mg_children_of(tileset, "tile", "tiles"); mg_next_child(&c);) {
        int32_t id = 0;
        if (!mg_element_number(&c.child, "id", 0, MG_MAX_TILE_ID, &id))
            return false;
        *count = MG_MAX(*count, id + 1);
    }
    return !json_is_object(json_object_get(tileset->node.value, "tiles")) ||
           mg_element_fault(tileset, MG_INVALID, "save the file again in Tiled 1.2 or later");
}

const char *mg_tiled_image(const mg_element *owner)
{
    mg_element image = mg_element_child(owner, "image");
    return owner->xml ? mg_element_text(&image, "source") : mg_element_text(owner, "image");
}

static bool read_grid(const mg_element *tileset, mg_tile_grid *grid)
{
    mg_element image = mg_element_child(tileset, "image");
    const char *key =
        tileset->xml ? mg_element_text(&image, "trans") : mg_element_text(tileset, "transparentcolor");
    grid->color_key = key ? mg_hex_color(key + (*key == '#')) : MG_NO_COLOR_KEY;
    return mg_element_number(tileset, "tilewidth", 0, MG_MAX_COORDINATE, &grid->width) &&
           mg_element_number(tileset, "tileheight", 0, MG_MAX_COORDINATE, &grid->height) &&
           mg_element_number(tileset, "margin", 0, MG_MAX_COORDINATE, &grid->margin) &&
           mg_element_number(tileset, "spacing", 0, MG_MAX_COORDINATE, &grid->spacing);
}

static mg_tile_table *read_table(mg_import *import, const mg_element *tileset, const char *file,
                                 mg_arena *arena)
{
    const mg_pack *pack = import->glossary.pack;
    int32_t count = 0;
    if (!mg_import_count_item(import) || !count_tiles(pack, tileset, &count) ||
        !mg_import_spend(import, (int64_t)(count * sizeof(mg_tile_facts))))
        return NULL;
    mg_tile_table *table = MG_TAKE(arena, mg_tile_table, 1);
    mg_tile_facts *tiles = MG_ZEROED(arena, mg_tile_facts, count);
    if (!table || !tiles) {
        mg_fault_no_memory(tileset->faults);
        return NULL;
    }
    *table = (mg_tile_table){tiles, count, mg_element_text(tileset, "objectalignment"), file,
                             .image = mg_tiled_image(tileset)};
    if (!read_grid(tileset, &table->grid))
        return NULL;
    for (mg_children c = mg_children_of(tileset, "tile", "tiles"); mg_next_child(&c);) {
        int32_t id = 0;
        mg_element_number(&c.child, "id", 0, MG_MAX_TILE_ID, &id);
        tiles[id].xml = c.child.xml;
        tiles[id].json = c.child.node.value;
        tiles[id].class_name = mg_tiled_class(&c.child);
        tiles[id].collides = has_collision_shape(&c.child) || mg_tiled_says_solid(&c.child);
    }
    for (size_t i = 0; i < pack->match_count; i++) {
        int32_t id = id_in(pack->matches[i].word, mg_element_text(tileset, "name"));
        if (id >= 0)
            tiles[id].paint = (mg_paint){pack->matches[i].character, MG_COVERS_ALL};
    }
    return table;
}

static mg_tile_table *table_of(mg_import *import, const mg_element *tileset, const char *file)
{
    const char *source = mg_element_text(tileset, "source");
    if (!source)
        return read_table(import, tileset, file, &import->scratch);
    mg_imported *shared = mg_import_shared(import, file, source);
    if (!shared || shared->tile_table)
        return shared ? shared->tile_table : NULL;
    const mg_element *root = &shared->root;
    if (root->xml ? strcmp(root->xml->name, "tileset") != 0
                  : !json_object_get(root->node.value, "tilewidth")) {
        mg_element_fault(root, MG_INVALID, "expected a Tiled tileset");
        return NULL;
    }
    return shared->tile_table = read_table(import, root, shared->name, &import->kept);
}

static bool add_tileset(mg_import *import, const mg_element *tileset, const char *file, mg_tilesets *tilesets)
{
    if (tilesets->count == MG_MAX_TILESETS)
        return mg_element_fault(tileset, MG_TOO_LARGE, "more than the limit of %d tilesets", MG_MAX_TILESETS);
    int32_t first_gid = 1;
    mg_tile_table *table = mg_element_number(tileset, "firstgid", 1, MG_GID_MASK, &first_gid)
                               ? table_of(import, tileset, file)
                               : NULL;
    if (!table)
        return false;
    int32_t place = tilesets->count++;
    for (; place > 0 && tilesets->sets[place - 1].first_gid > first_gid; place--)
        tilesets->sets[place] = tilesets->sets[place - 1];
    tilesets->sets[place].first_gid = first_gid;
    tilesets->sets[place].table = table;
    return true;
}

bool mg_tilesets_read(mg_import *import, const mg_element *owner, const char *file, mg_tilesets *tilesets)
{
    tilesets->count = 0;
    mg_element only = mg_element_child(owner, "tileset"); /* As a template has it in JSON. */
    if (only.node.value)
        return add_tileset(import, &only, file, tilesets);
    for (mg_children c = mg_children_of(owner, "tileset", "tilesets"); mg_next_child(&c);)
        if (!add_tileset(import, &c.child, file, tilesets))
            return false;
    return true;
}

mg_tiled_tile_use mg_tilesets_find(const mg_tilesets *tilesets, uint32_t gid)
{
    int32_t wanted = (int32_t)(gid & MG_GID_MASK), low = 0;
    for (int32_t high = tilesets->count; low < high;) {
        int32_t middle = (low + high) / 2;
        if (tilesets->sets[middle].first_gid <= wanted)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return (mg_tiled_tile_use){.gid = gid};
    mg_tile_table *table = tilesets->sets[low - 1].table;
    int32_t id = wanted - tilesets->sets[low - 1].first_gid;
    return (mg_tiled_tile_use){table, id < table->count ? &table->tiles[id] : NULL, id, gid};
}
