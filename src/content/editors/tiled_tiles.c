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

bool mg_tiled_says_solid(const mg_element *element)
{
    static const char *const names[] = {"collides", "collide", "collision", "collidable", "solid", "blocked"};
    for (size_t i = 0; i < MG_COUNT(names); i++) {
        const char *text = mg_tiled_property_text(element, names[i]);
        if (text && (strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0))
            return true;
    }
    const char *walkable = mg_tiled_property_text(element, "walkable");
    return walkable && strcasecmp(walkable, "false") == 0;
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

static mg_tile_table *read_table(mg_import *import, const mg_element *tileset, mg_arena *arena)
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
    *table = (mg_tile_table){tiles, count, mg_element_text(tileset, "objectalignment")};
    for (mg_children c = mg_children_of(tileset, "tile", "tiles"); mg_next_child(&c);) {
        int32_t id = 0;
        mg_element_number(&c.child, "id", 0, MG_MAX_TILE_ID, &id);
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

static const mg_tile_table *table_of(mg_import *import, const mg_element *tileset)
{
    const char *source = mg_element_text(tileset, "source");
    if (!source)
        return read_table(import, tileset, &import->scratch);
    mg_imported *shared = mg_import_shared(import, source);
    if (!shared || shared->tile_table)
        return shared ? shared->tile_table : NULL;
    const mg_element *root = &shared->root;
    if (root->xml ? strcmp(root->xml->name, "tileset") != 0
                  : !json_object_get(root->node.value, "tilewidth")) {
        mg_element_fault(root, MG_INVALID, "expected a Tiled tileset");
        return NULL;
    }
    return shared->tile_table = read_table(import, root, &import->kept);
}

bool mg_tilesets_read(mg_import *import, const mg_element *map, mg_tilesets *tilesets)
{
    tilesets->count = 0;
    for (mg_children c = mg_children_of(map, "tileset", "tilesets"); mg_next_child(&c);) {
        if (tilesets->count == MG_MAX_TILESETS)
            return mg_element_fault(&c.child, MG_TOO_LARGE, "more than the limit of %d tilesets",
                                    MG_MAX_TILESETS);
        int32_t first_gid = 1;
        const mg_tile_table *table = mg_element_number(&c.child, "firstgid", 1, MG_GID_MASK, &first_gid)
                                         ? table_of(import, &c.child)
                                         : NULL;
        if (!table)
            return false;
        int32_t place = tilesets->count++;
        for (; place > 0 && tilesets->sets[place - 1].first_gid > first_gid; place--)
            tilesets->sets[place] = tilesets->sets[place - 1];
        tilesets->sets[place].first_gid = first_gid;
        tilesets->sets[place].table = table;
    }
    return true;
}

const mg_tile_table *mg_tilesets_find(const mg_tilesets *tilesets, uint32_t gid, mg_tile_facts **facts)
{
    int32_t wanted = (int32_t)(gid & MG_GID_MASK), low = 0;
    for (int32_t high = tilesets->count; low < high;) {
        int32_t middle = (low + high) / 2;
        if (tilesets->sets[middle].first_gid <= wanted)
            low = middle + 1;
        else
            high = middle;
    }
    const mg_tile_table *table = low > 0 ? tilesets->sets[low - 1].table : NULL;
    int32_t id = table ? wanted - tilesets->sets[low - 1].first_gid : 0;
    *facts = table && id < table->count ? &table->tiles[id] : NULL;
    return table;
}
