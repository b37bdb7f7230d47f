/* The objects of a Tiled map: entities, stairs, doors, and rectangles of wall. */
#include "content/editors/tiled_map.h"

#include "base/numbers.h"
#include "content/editors/own_properties.h"
#include "content/editors/tiled_art.h"

#include <string.h>

enum { FULL_TURN = 360 };

typedef struct {
    const char *class_name, *name;
    int32_t x, y, width, height, rotation;
    bool is_outline, is_text;
    mg_tiled_tile_use tile; /* Its gid is 0 if it is no tile. */
    mg_element model;       /* Its template's object. It may be absent. */
} object;

static bool has_child(const mg_element *element, const char *name)
{
    mg_element child = mg_element_child(element, name);
    return mg_element_exists(&child);
}

/* Over what its template has said. */
static bool read_object(const mg_element *element, const mg_tilesets *tilesets, object *o)
{
    const char *class_name = mg_tiled_class(element), *name = mg_element_text(element, "name");
    o->class_name = class_name ? class_name : o->class_name;
    o->name = name ? name : o->name;
    o->is_outline |= has_child(element, "polygon") || has_child(element, "polyline");
    o->is_text |= has_child(element, "text");
    uint32_t gid = 0;
    if (!mg_element_gid(element, &gid))
        return false;
    if (gid)
        o->tile = mg_tilesets_find(tilesets, gid);
    return mg_element_number(element, "x", -MG_MAX_COORDINATE, MG_MAX_COORDINATE, &o->x) &&
           mg_element_number(element, "y", -MG_MAX_COORDINATE, MG_MAX_COORDINATE, &o->y) &&
           mg_element_number(element, "width", -MG_MAX_COORDINATE, MG_MAX_COORDINATE, &o->width) &&
           mg_element_number(element, "height", -MG_MAX_COORDINATE, MG_MAX_COORDINATE, &o->height) &&
           mg_element_number(element, "rotation", -MG_MAX_COORDINATE, MG_MAX_COORDINATE, &o->rotation);
}

static bool read_template(mg_import *import, const char *path, object *o)
{
    const mg_imported *shared = mg_import_shared(import, import->glossary.file, path);
    if (!shared)
        return false;
    o->model = mg_element_child(&shared->root, "object");
    if (!mg_element_exists(&o->model))
        return mg_element_fault(&shared->root, MG_INVALID, "expected a Tiled template");
    mg_tilesets tilesets;
    return mg_tilesets_read(import, &shared->root, shared->name, &tilesets) &&
           read_object(&o->model, &tilesets, o);
}

/* A tile hangs from a point that its tileset chooses. Any object turns about its point, here by quarters. */
static mg_object_box box_of(const mg_tiled_map *map, const mg_tiled_layer *layer, const object *o)
{
    mg_point size = {o->width, o->height}, corner = {0, 0};
    if (o->tile.gid) {
        const char *align = o->tile.table ? o->tile.table->alignment : NULL;
        align = align && strcmp(align, "unspecified") != 0 ? align : "bottomleft";
        size = size.x && size.y && !map->is_isometric ? size : map->cell_size;
        align = map->is_isometric ? "bottomright" : align;
        corner.x = strstr(align, "left") ? 0 : strstr(align, "right") ? -size.x : -size.x / 2;
        corner.y = strstr(align, "top") ? 0 : strstr(align, "bottom") ? -size.y : -size.y / 2;
    }
    unsigned turns = (unsigned)(o->rotation % FULL_TURN + FULL_TURN + FULL_TURN / 8) / (FULL_TURN / 4);
    mg_point a = mg_transform_offset(corner, turns & MG_QUARTER_TURNS);
    mg_point b =
        mg_transform_offset((mg_point){corner.x + size.x, corner.y + size.y}, turns & MG_QUARTER_TURNS);
    return (mg_object_box){
        o->x + layer->offset_x + MG_MIN(a.x, b.x) - (int64_t)map->first.x * map->cell_size.x,
        o->y + layer->offset_y + MG_MIN(a.y, b.y) - (int64_t)map->first.y * map->cell_size.y,
        MG_MAX(a.x, b.x) - MG_MIN(a.x, b.x), MG_MAX(a.y, b.y) - MG_MIN(a.y, b.y), map->cell_size};
}

static int32_t meaning_of(mg_glossary *glossary, const mg_element *element, const mg_tiled_layer *layer,
                          const object *o, const char *name)
{
    int32_t character = mg_glossary_find(glossary, o->class_name);
    if (!character && !o->class_name && o->tile.facts && o->tile.facts->paint.character < MG_FIRST_FOUND)
        character = o->tile.facts->paint.character;
    character = character ? character : mg_glossary_find(glossary, name);
    character = character ? character : mg_glossary_find(glossary, o->name);
    character = character ? character : layer->listed;
    character = character ? character : layer->guessed;
    if (!character && mg_tiled_says_solid(element))
        return mg_glossary_plain(glossary, MG_SYMBOL_BUILDING);
    return character ? character : mg_glossary_name(glossary, name, MG_SYMBOL_ACTOR, MG_ANY_COLOR);
}

/* mapgen writes a door as a point in its first cell, with its size in cells as properties. */
static void widen_door(const mg_element *element, mg_object_box *box)
{
    mg_point cells = {1, 1};
    mg_tiled_property_count(element, "width", MG_PREFAB_MAX_SIDE, &cells.x);
    mg_tiled_property_count(element, "height", MG_PREFAB_MAX_SIDE, &cells.y);
    if (box->width || box->height || cells.x * cells.y == 1)
        return;
    *box = (mg_object_box){box->x - box->cell_size.x / 2, box->y - box->cell_size.y / 2,
                           (int64_t)cells.x * box->cell_size.x, (int64_t)cells.y * box->cell_size.y,
                           box->cell_size};
}

/* As in Tiled, an object inherits from its template, and that from its tile. */
static bool keep_properties(const mg_tiled_map *map, const mg_element *element, const object *o, int32_t cell)
{
    static const char *const added_by_mapgen[] = {"id", "kind", "key", "key_name"};
    mg_import *import = map->import;
    mg_element tile =
        o->tile.facts ? mg_tile_element(import, o->tile.facts) : (mg_element){.faults = element->faults};
    json_t *values = json_object();
    bool done = (values || mg_fault_no_memory(element->faults)) &&
                (map->is_from_mapgen || mg_add_tiled_properties(import, &tile, values)) &&
                mg_add_tiled_properties(import, &o->model, values) &&
                mg_add_tiled_properties(import, element, values);
    for (size_t i = 0; map->is_from_mapgen && i < MG_COUNT(added_by_mapgen); i++)
        json_object_del(values, added_by_mapgen[i]);
    done = done && mg_keep_own_properties(import, element, cell, values);
    json_decref(values);
    return done;
}

static bool place_object(mg_tiled_map *map, const mg_element *element, const mg_tiled_layer *layer)
{
    mg_import *import = map->import;
    const char *template = mg_element_text(element, "template");
    object o = {.model.faults = element->faults};
    if (!mg_import_count_item(import) || (template && !read_template(import, template, &o)) ||
        !read_object(element, &map->tilesets, &o))
        return false;
    const char *name = o.class_name ? o.class_name : o.tile.facts ? o.tile.facts->class_name : NULL;
    name = name ? name : o.name ? o.name : layer->name ? layer->name : "object";
    /* An area is how mapgen marks a room. */
    if (o.is_text || (strcmp(name, "area") == 0 && !mg_glossary_listed(&import->glossary, name)))
        return true;
    mg_object_box box = box_of(map, layer, &o);
    if (o.is_outline) {
        mg_warn_of_object(import, name, box, "it is a polygon or a line");
        return true;
    }
    int32_t character = meaning_of(&import->glossary, element, layer, &o, name);
    if (character && mg_glossary_kind(&import->glossary, character) == MG_SYMBOL_DOOR)
        widen_door(element, &box);
    int32_t cell = MG_NOT_PLACED;
    return mg_place_object(import, name, character, box, &cell) &&
           (cell == MG_NOT_PLACED ||
            (keep_properties(map, element, &o, cell) && mg_keep_entity_tile(map, &o.tile, cell)));
}

bool mg_tiled_place_objects(mg_tiled_map *map, const mg_element *group, const mg_tiled_layer *layer)
{
    for (mg_children c = mg_children_of(group, "object", "objects"); mg_next_child(&c);)
        if (!place_object(map, &c.child, layer))
            return false;
    return true;
}
