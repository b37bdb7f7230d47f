/* An LDtk project: each level is a prefab, drawn by its IntGrid layers and its entities. */
#include "content/editors/own_properties.h"
#include "content/editors/paint.h"

#include "base/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_VALUE = 1023 };

typedef struct {
    mg_import *import;
    const json_t *layer_definitions;
    mg_point cell_size;
    const mg_drawing *drawing;
} project;

static bool is_of_type(const mg_element *layer, const char *type)
{
    const char *own = mg_element_text(layer, "__type");
    return own && strcmp(own, type) == 0;
}

static const json_t *find_by(const json_t *list, const char *key, json_int_t wanted)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *value = json_object_get(json_array_get(list, i), key);
        if (json_is_integer(value) && json_integer_value(value) == wanted)
            return json_array_get(list, i);
    }
    return NULL;
}

static int32_t color_of(const json_t *definition)
{
    const char *text = json_string_value(json_object_get(definition, "color"));
    return text && text[0] == '#' ? mg_hex_color(text + 1) : MG_ANY_COLOR;
}

/* A value goes by "layer:number", by its own name, or by its layer's. With none of those it is wall. */
static mg_paint paint_of(const project *p, const mg_element *layer, int32_t value)
{
    mg_glossary *glossary = &p->import->glossary;
    json_int_t uid = json_integer_value(json_object_get(layer->node.value, "layerDefUid"));
    const json_t *values = json_object_get(find_by(p->layer_definitions, "uid", uid), "intGridValues");
    if (!mg_import_count_item(p->import) ||
        !mg_import_spend(p->import,
                         (int64_t)(json_array_size(p->layer_definitions) + json_array_size(values))))
        return (mg_paint){0};
    /* Before LDtk 0.8, a value was its place in the list. */
    const json_t *definition = json_object_get(json_array_get(values, 0), "value")
                                   ? find_by(values, "value", value)
                                   : json_array_get(values, (size_t)value - 1);
    const char *name = json_string_value(json_object_get(definition, "identifier"));
    const char *layer_name = mg_element_text(layer, "__identifier");
    char numbered[2 * MG_NAME_MAX_BYTES];
    snprintf(numbered, sizeof numbered, "%.64s:%d", layer_name ? layer_name : "", value);
    int32_t character = mg_glossary_listed(glossary, numbered);
    character = character ? character : mg_glossary_find(glossary, name);
    character = character ? character : mg_glossary_listed(glossary, layer_name);
    if (!character && !name)
        character = mg_glossary_find(glossary, layer_name);
    if (character)
        return (mg_paint){character, MG_COVERS_ALL};
    int32_t guessed = mg_glossary_guess_layer(glossary, layer_name);
    mg_symbol_kind kind = guessed ? mg_glossary_kind(glossary, guessed) : MG_SYMBOL_GROUND;
    return mg_paint_named(glossary, name, name || guessed ? kind : MG_SYMBOL_BUILDING, color_of(definition));
}

static bool read_grid(const mg_element *layer, mg_point *size, int32_t *cell_size)
{
    *size = (mg_point){0, 0};
    *cell_size = 1;
    return mg_element_number(layer, "__cWid", 0, MG_MAX_COORDINATE, &size->x) &&
           mg_element_number(layer, "__cHei", 0, MG_MAX_COORDINATE, &size->y) &&
           mg_element_number(layer, "__gridSize", 1, MG_MAX_COORDINATE, cell_size);
}

/* A layer whose grid is coarser than the drawing's gives each value to several cells. */
static bool paint_values(const project *p, const mg_element *layer)
{
    mg_point size;
    int32_t grid = 0;
    const json_t *values = json_object_get(layer->node.value, "intGridCsv");
    if (!read_grid(layer, &size, &grid) ||
        !mg_import_spend(p->import, MAX_VALUE + (int64_t)p->drawing->width * p->drawing->height))
        return false;
    if (!json_is_array(values))
        return mg_element_fault(layer, MG_INVALID,
                                "has no intGridCsv; save the project in LDtk 0.8 or later");
    if (json_array_size(values) != (size_t)size.x * (size_t)size.y)
        return mg_element_fault(layer, MG_INVALID, "intGridCsv: expected %dx%d values, not %zu", size.x,
                                size.y, json_array_size(values));
    mg_paint paints[MAX_VALUE + 1] = {0};
    for (int32_t cell = 0; cell < p->drawing->width * p->drawing->height; cell++) {
        int64_t x = (int64_t)(cell % p->drawing->width) * p->cell_size.x / grid;
        int64_t y = (int64_t)(cell / p->drawing->width) * p->cell_size.y / grid;
        if (x >= size.x || y >= size.y)
            continue;
        const json_t *item = json_array_get(values, (size_t)(y * size.x + x));
        json_int_t value = json_integer_value(item);
        if (!json_is_integer(item) || value < 0 || value > MAX_VALUE)
            return mg_element_fault(layer, MG_INVALID, "intGridCsv: the value at %d,%d is not from 0 to %d",
                                    (int)x, (int)y, MAX_VALUE);
        if (value == 0)
            continue;
        if (!paints[value].character && !(paints[value] = paint_of(p, layer, (int32_t)value)).character)
            return false;
        mg_paint_cell(&p->import->glossary, p->drawing, cell, paints[value]);
    }
    return true;
}

/* Where an entity begins along one axis: its pivot, a fraction of its length, is at its `px`. */
static int64_t edge_of(const json_t *entity, size_t axis, int32_t length)
{
    double at = json_number_value(json_array_get(json_object_get(entity, "px"), axis));
    double pivot = json_number_value(json_array_get(json_object_get(entity, "__pivot"), axis));
    return (int64_t)MG_CLAMP(at, -MG_MAX_COORDINATE, MG_MAX_COORDINATE) -
           (int64_t)(MG_CLAMP(pivot, 0, 1) * length);
}

static bool keep_fields(mg_import *import, const mg_element *entity, int32_t cell)
{
    json_t *values = json_object();
    bool done = values ? mg_add_ldtk_fields(import, entity, values) &&
                             mg_keep_own_properties(import, entity, cell, values)
                       : mg_fault_no_memory(entity->faults);
    json_decref(values);
    return done;
}

static bool place_entities(const project *p, const mg_element *layer)
{
    for (mg_children c = mg_children_of(layer, NULL, "entityInstances"); mg_next_child(&c);) {
        const char *name = mg_element_text(&c.child, "__identifier");
        mg_point size = p->cell_size;
        if (!mg_import_count_item(p->import) ||
            !mg_element_number(&c.child, "width", 0, MG_MAX_COORDINATE, &size.x) ||
            !mg_element_number(&c.child, "height", 0, MG_MAX_COORDINATE, &size.y))
            return false;
        const json_t *entity = c.child.node.value;
        mg_object_box box = {edge_of(entity, 0, size.x), edge_of(entity, 1, size.y), size.x, size.y,
                             p->cell_size};
        int32_t character = mg_glossary_name(&p->import->glossary, name, MG_SYMBOL_ACTOR, MG_ANY_COLOR);
        int32_t cell = MG_NOT_PLACED;
        if (!mg_place_object(p->import, name, character, box, &cell) ||
            (cell != MG_NOT_PLACED && !keep_fields(p->import, &c.child, cell)))
            return false;
    }
    return true;
}

/* A level that is drawn with tiles alone has walls where a layer's name says so. */
static bool paint_tiles(const project *p, const mg_element *layer)
{
    mg_glossary *glossary = &p->import->glossary;
    const char *name = mg_element_text(layer, "__identifier");
    int32_t character = mg_glossary_listed(glossary, name), grid = 0;
    character = character ? character : mg_glossary_guess_layer(glossary, name);
    mg_point size;
    if (!mg_import_count_item(p->import) || !read_grid(layer, &size, &grid))
        return false;
    for (mg_children c = mg_children_of(layer, NULL, "gridTiles"); character && mg_next_child(&c);) {
        const json_t *tile = c.child.node.value;
        mg_object_box box = {edge_of(tile, 0, 0), edge_of(tile, 1, 0), grid, grid, p->cell_size};
        if (!mg_place_object(p->import, name, character, box, &(int32_t){0}))
            return false;
    }
    return true;
}

/* LDtk lists the top layer first. */
static bool each_layer(const project *p, const mg_element *level, const char *type,
                       bool (*visit)(const project *p, const mg_element *layer))
{
    mg_element list = mg_element_child(level, "layerInstances");
    for (size_t i = json_array_size(list.node.value); i-- > 0;) {
        mg_element layer = {.node = mg_node_item(&list.node, i), .faults = level->faults};
        if (is_of_type(&layer, type) && !visit(p, &layer))
            return false;
    }
    return true;
}

/* The grid is that of the finest IntGrid layer or, with none, of the finest layer. */
static bool read_level(void *context, const mg_element *level)
{
    project *p = context;
    mg_point size = {0, 0};
    int32_t finest = INT32_MAX;
    bool has_values = false;
    for (mg_children c = mg_children_of(level, NULL, "layerInstances"); mg_next_child(&c);) {
        mg_point own;
        int32_t grid = 0;
        if (!read_grid(&c.child, &own, &grid))
            return false;
        bool is_values = is_of_type(&c.child, "IntGrid");
        if (is_values == has_values ? grid < finest : is_values) {
            size = own;
            finest = grid;
            has_values = is_values;
        }
    }
    if (finest == INT32_MAX)
        return mg_element_fault(level, MG_INVALID, "the level has no layers");
    p->cell_size = (mg_point){finest, finest};
    p->drawing = mg_import_begin(p->import, mg_element_text(level, "identifier"), size.x, size.y);
    if (!p->drawing || !(has_values ? each_layer(p, level, "IntGrid", paint_values)
                                    : each_layer(p, level, "Tiles", paint_tiles)))
        return false;
    mg_fill_blanks(&p->import->glossary, p->drawing);
    return each_layer(p, level, "Entities", place_entities);
}

static bool read_levels(project *p, const mg_element *world)
{
    for (mg_children c = mg_children_of(world, NULL, "levels"); mg_next_child(&c);) {
        const char *path = mg_element_text(&c.child, "externalRelPath");
        bool is_here = !path || json_is_array(json_object_get(c.child.node.value, "layerInstances"));
        if (!(is_here ? read_level(p, &c.child) : mg_import_visit(p->import, path, read_level, p)))
            return false;
    }
    return true;
}

bool mg_read_ldtk(mg_import *import, const mg_element *root)
{
    project p = {.import = import,
                 .layer_definitions = json_object_get(json_object_get(root->node.value, "defs"), "layers")};
    if (!read_levels(&p, root))
        return false;
    for (mg_children c = mg_children_of(root, NULL, "worlds"); mg_next_child(&c);)
        if (!read_levels(&p, &c.child))
            return false;
    return p.drawing || mg_element_fault(root, MG_INVALID, "expected an LDtk project with levels");
}
