/* A Tiled map as a prefab: its layers, and the tiles in them. */
#include "content/editors/tiled_map.h"

#include "base/numbers.h"
#include "content/editors/tiled_art.h"
#include "content/editors/tiled_data.h"

#include <string.h>

enum { MAX_GROUP_DEPTH = 32 };

static const mg_tiled_layer whole_map = {.opacity = MG_FULL_OPACITY};

typedef bool layer_visitor(mg_tiled_map *map, const mg_element *element, const mg_tiled_layer *layer);

/* A rectangle of tiles: a whole layer, or a chunk of one in an infinite map. */
typedef struct {
    const mg_element *format, *holder;
    int32_t x, y, width, height;
} patch;

typedef bool patch_visitor(mg_tiled_map *map, const patch *p, const mg_tiled_layer *layer);

static bool is_a(const mg_element *element, const char *tag, const char *type)
{
    const char *own = element->xml ? element->xml->name : mg_element_text(element, "type");
    return own && strcmp(own, element->xml ? tag : type) == 0;
}

static bool is_hidden(const mg_element *layer)
{
    bool says = mg_element_text(layer, "visible") || json_object_get(layer->node.value, "visible");
    return says && !mg_element_flag(layer, "visible");
}

static bool describe_layer(mg_tiled_map *map, const mg_element *element, mg_tiled_layer *layer)
{
    mg_glossary *glossary = &map->import->glossary;
    mg_point offset = {0, 0};
    if (!mg_import_count_item(map->import) ||
        !mg_element_number(element, "offsetx", -MG_MAX_COORDINATE, MG_MAX_COORDINATE, &offset.x) ||
        !mg_element_number(element, "offsety", -MG_MAX_COORDINATE, MG_MAX_COORDINATE, &offset.y) ||
        !mg_element_scale(element, "opacity", &layer->opacity))
        return false;
    layer->opacity = is_hidden(element) ? 0 : layer->opacity;
    layer->is_scenery |= mg_tiled_property_is(element, "scenery", true);
    layer->offset_x += offset.x;
    layer->offset_y += offset.y;
    layer->name = mg_element_text(element, "name");
    const char *const names[] = {layer->name, mg_element_text(element, "class")};
    for (size_t i = 0; i < MG_COUNT(names); i++) {
        int32_t listed = mg_glossary_listed(glossary, names[i]);
        int32_t guessed = mg_glossary_guess_layer(glossary, names[i]);
        layer->listed = listed ? listed : layer->listed;
        layer->guessed = guessed ? guessed : layer->guessed;
    }
    if (mg_tiled_says_solid(element))
        layer->guessed = mg_glossary_plain(glossary, MG_SYMBOL_BUILDING);
    /* A layer called Floor says no more than one with any other name, so its solid tiles stay solid. */
    if (layer->listed == mg_glossary_plain(glossary, MG_SYMBOL_GROUND))
        layer->listed = layer->guessed = MG_NO_MEANING;
    return layer->depth++ < MAX_GROUP_DEPTH ||
           mg_element_fault(element, MG_TOO_LARGE, "more than the limit of %d groups within groups",
                            MAX_GROUP_DEPTH);
}

/* Visits the tile layers or the object layers, from the bottom up. */
static bool walk(mg_tiled_map *map, const mg_element *parent, const mg_tiled_layer *outer, bool objects,
                 layer_visitor *visit)
{
    for (mg_children c = mg_children_of(parent, NULL, "layers"); mg_next_child(&c);) {
        bool is_group = is_a(&c.child, "group", "group");
        if (!is_group &&
            !(objects ? is_a(&c.child, "objectgroup", "objectgroup") : is_a(&c.child, "layer", "tilelayer")))
            continue;
        mg_tiled_layer layer = *outer;
        if (!describe_layer(map, &c.child, &layer) ||
            !(is_group ? walk(map, &c.child, &layer, objects, visit) : visit(map, &c.child, &layer)))
            return false;
    }
    return true;
}

static bool read_size(const mg_element *element, patch *p)
{
    return mg_element_number(element, "width", 0, MG_PREFAB_MAX_SIDE, &p->width) &&
           mg_element_number(element, "height", 0, MG_PREFAB_MAX_SIDE, &p->height);
}

static bool each_patch(mg_tiled_map *map, const mg_element *element, const mg_tiled_layer *layer,
                       patch_visitor *visit)
{
    mg_element data = element->xml ? mg_element_child(element, "data") : *element;
    if (!mg_element_exists(&data))
        return true;
    if (!map->is_infinite) {
        patch whole = {&data, &data, 0, 0, map->end.x, map->end.y};
        return read_size(element, &whole) && visit(map, &whole, layer);
    }
    for (mg_children c = mg_children_of(&data, "chunk", "chunks"); mg_next_child(&c);) {
        patch chunk = {&data, &c.child, 0, 0, 0, 0};
        if (!mg_element_number(&c.child, "x", -MG_MAX_COORDINATE, MG_MAX_COORDINATE, &chunk.x) ||
            !mg_element_number(&c.child, "y", -MG_MAX_COORDINATE, MG_MAX_COORDINATE, &chunk.y) ||
            !read_size(&c.child, &chunk) || !visit(map, &chunk, layer))
            return false;
    }
    return true;
}

static const uint32_t *read_gids(const mg_tiled_map *map, const patch *p)
{
    int64_t count = (int64_t)p->width * p->height;
    return mg_import_spend(map->import, count * (int64_t)sizeof(uint32_t))
               ? mg_tiled_data_read(p->format, p->holder, (size_t)count, &map->import->scratch)
               : NULL;
}

/* An infinite map is as large as the box round its tiles. */
static bool measure_patch(mg_tiled_map *map, const patch *p, const mg_tiled_layer *layer)
{
    (void)layer;
    mg_arena_mark mark = mg_arena_here(&map->import->scratch);
    const uint32_t *gids = read_gids(map, p);
    for (int32_t i = 0; gids && i < p->width * p->height; i++) {
        if (!(gids[i] & MG_GID_MASK))
            continue;
        mg_point at = {p->x + i % p->width, p->y + i / p->width};
        map->first = (mg_point){MG_MIN(map->first.x, at.x), MG_MIN(map->first.y, at.y)};
        map->end = (mg_point){MG_MAX(map->end.x, at.x + 1), MG_MAX(map->end.y, at.y + 1)};
    }
    mg_arena_rewind(&map->import->scratch, mark);
    return gids;
}

/* What the legend says comes first: of the tile, of its class, and of its layer. Then what the editor says.
 */
static mg_paint paint_of(mg_import *import, mg_tile_facts *tile, const mg_tiled_layer *layer)
{
    mg_glossary *glossary = &import->glossary;
    if (tile && tile->class_name && !tile->paint.character && mg_import_count_item(import))
        tile->paint = mg_paint_named(glossary, tile->class_name,
                                     tile->collides ? MG_SYMBOL_BUILDING : MG_SYMBOL_GROUND, MG_ANY_COLOR);
    mg_paint own = tile ? tile->paint : (mg_paint){MG_NO_MEANING, MG_COVERS_NOTHING};
    if (own.character && own.character < MG_FIRST_FOUND)
        return own;
    if (layer->listed)
        return (mg_paint){layer->listed, MG_COVERS_ALL};
    if (own.covers == MG_COVERS_ALL || (own.character && !layer->guessed))
        return own;
    if (layer->guessed)
        return (mg_paint){layer->guessed, MG_COVERS_ALL};
    if (tile && tile->collides)
        return (mg_paint){mg_glossary_plain(glossary, MG_SYMBOL_BUILDING), MG_COVERS_ALL};
    return (mg_paint){mg_glossary_plain(glossary, MG_SYMBOL_GROUND), MG_COVERS_NOTHING};
}

/* A tile that is an entity goes with that entity, and one that is a mark leaves the stairs to the level. */
static bool paint_tile(mg_tiled_map *map, const mg_tiled_layer *layer, const mg_tiled_tile_use *use,
                       mg_paint paint, int32_t cell)
{
    const mg_glossary *glossary = &map->import->glossary;
    if (layer->is_scenery)
        return mg_keep_layer_tile(map, layer, use, cell);
    mg_paint_cell(glossary, map->drawing, cell, paint);
    return mg_stands(glossary, paint.character) ? mg_keep_entity_tile(map, use, cell)
                                                : mg_keep_layer_tile(map, layer, use, cell);
}

static bool paint_gids(mg_tiled_map *map, const patch *p, const uint32_t *gids, const mg_tiled_layer *layer)
{
    const mg_drawing *drawing = map->drawing;
    mg_tiled_tile_use use = {0};
    mg_paint paint = {0};
    for (int32_t i = 0; i < p->width * p->height; i++) {
        if (!(gids[i] & MG_GID_MASK))
            continue;
        mg_point at = {p->x + i % p->width - map->first.x, p->y + i / p->width - map->first.y};
        if (gids[i] != use.gid) {
            use = mg_tilesets_find(&map->tilesets, gids[i]);
            if (!use.table)
                return mg_element_fault(p->holder, MG_INVALID, "tile %u, at %d,%d, is in no tileset",
                                        gids[i] & MG_GID_MASK, at.x + map->first.x, at.y + map->first.y);
            paint = layer->is_scenery ? paint : paint_of(map->import, use.facts, layer);
            if (p->holder->faults->fatal)
                return false;
        }
        if (at.x < drawing->width && at.y < drawing->height &&
            !paint_tile(map, layer, &use, paint, at.y * drawing->width + at.x))
            return false;
    }
    return true;
}

static bool paint_patch(mg_tiled_map *map, const patch *p, const mg_tiled_layer *layer)
{
    mg_arena_mark mark = mg_arena_here(&map->import->scratch);
    const uint32_t *gids = read_gids(map, p);
    bool done = gids && paint_gids(map, p, gids, layer);
    mg_arena_rewind(&map->import->scratch, mark);
    return done;
}

static bool measure_layer(mg_tiled_map *map, const mg_element *element, const mg_tiled_layer *layer)
{
    return each_patch(map, element, layer, measure_patch);
}

static bool paint_layer(mg_tiled_map *map, const mg_element *element, const mg_tiled_layer *layer)
{
    memset(&map->kept, 0, sizeof map->kept);
    return each_patch(map, element, layer, paint_patch);
}

static bool read_grid(mg_tiled_map *map, const mg_element *root)
{
    const char *orientation = mg_element_text(root, "orientation");
    map->is_infinite = mg_element_flag(root, "infinite");
    map->is_isometric = orientation && strcmp(orientation, "isometric") == 0;
    if (orientation && !map->is_isometric && strcmp(orientation, "orthogonal") != 0)
        return mg_element_fault(
            root, MG_INVALID,
            "the cells of a %.20s map do not lie in rows and columns; only orthogonal and "
            "isometric maps can be prefabs",
            orientation);
    if (!mg_element_number(root, "width", 0, MG_MAX_COORDINATE, &map->end.x) ||
        !mg_element_number(root, "height", 0, MG_MAX_COORDINATE, &map->end.y) ||
        !mg_element_number(root, "tilewidth", 1, MG_MAX_COORDINATE, &map->cell_size.x) ||
        !mg_element_number(root, "tileheight", 1, MG_MAX_COORDINATE, &map->cell_size.y))
        return false;
    if (map->is_isometric)
        map->cell_size.x = map->cell_size.y;
    if (!map->is_infinite)
        return true;
    map->first = (mg_point){INT32_MAX, INT32_MAX};
    map->end = (mg_point){INT32_MIN, INT32_MIN};
    return walk(map, root, &whole_map, false, measure_layer) &&
           (map->end.x > map->first.x || mg_element_fault(root, MG_INVALID, "the map has no tiles"));
}

bool mg_read_tiled_map(mg_import *import, const mg_element *root)
{
    mg_tiled_map map = {.import = import, .cell_size = {1, 1}};
    if (!read_grid(&map, root))
        return false;
    mg_drawing *drawing = mg_import_begin(import, NULL, map.end.x - map.first.x, map.end.y - map.first.y);
    if (!drawing)
        return false;
    map.drawing = drawing;
    map.next_plane = &drawing->planes;
    map.is_from_mapgen = mg_tiled_property_text(root, "algo") && mg_tiled_property_text(root, "version");
    if (!mg_tilesets_read(import, root, import->glossary.file, &map.tilesets) ||
        !walk(&map, root, &whole_map, false, paint_layer))
        return false;
    mg_fill_blanks(&import->glossary, map.drawing);
    return walk(&map, root, &whole_map, true, mg_tiled_place_objects);
}
