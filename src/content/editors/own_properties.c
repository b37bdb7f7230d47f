#include "content/editors/own_properties.h"

#include "content/json/json_parse.h"
#include "content/json/properties.h"
#include "content/prefab/legend.h"

#include <string.h>

/* Of looking at one property, beside its bytes. */
enum { WORK_OF_A_PROPERTY = 64 };

/* Takes over the value, which is NULL after a fault or if memory ran out. */
static bool set(mg_import *import, json_t *values, const char *name, json_t *value)
{
    int64_t work = WORK_OF_A_PROPERTY + (int64_t)(strlen(name) + json_string_length(value));
    return (json_object_set_new(values, name, value) == 0 || mg_fault_no_memory(import->glossary.faults)) &&
           mg_import_spend(import, work);
}

/* XML has only text, and a type that says how to read it. NULL after a fault. */
static json_t *xml_value(mg_import *import, const mg_element *property)
{
    const char *type = mg_element_text(property, "type"), *text = mg_xml_attribute(property->xml, "value");
    type = type ? type : "string";
    text = text ? text : property->xml->text; /* As a text of several lines is saved. */
    if (strcmp(type, "int") == 0 || strcmp(type, "float") == 0 || strcmp(type, "object") == 0)
        return mg_element_parse_number(property, text);
    if (strcmp(type, "bool") == 0)
        return json_boolean(mg_element_flag(property, "value"));
    bool is_class = strcmp(type, "class") == 0;
    json_t *value = is_class ? json_object() : json_string(text);
    if (value ? !is_class || mg_add_tiled_properties(import, property, value)
              : mg_fault_no_memory(property->faults))
        return value;
    json_decref(value);
    return NULL;
}

bool mg_add_tiled_properties(mg_import *import, const mg_element *owner, json_t *values)
{
    mg_element holder = owner->xml ? mg_element_child(owner, "properties") : *owner;
    for (mg_children c = mg_children_of(&holder, "property", "properties"); mg_next_child(&c);) {
        const char *name = mg_element_text(&c.child, "name");
        json_t *given = json_object_get(c.child.node.value, "value");
        if (!name || (!c.child.xml && !given))
            continue;
        json_t *value = c.child.xml ? xml_value(import, &c.child) : json_incref(given);
        if (!value || !set(import, values, name, value))
            return false;
    }
    return true;
}

/* A field that was left unset is null. */
bool mg_add_ldtk_fields(mg_import *import, const mg_element *entity, json_t *values)
{
    for (mg_children c = mg_children_of(entity, NULL, "fieldInstances"); mg_next_child(&c);) {
        const char *name = mg_element_text(&c.child, "__identifier");
        json_t *value = mg_element_child(&c.child, "__value").node.value;
        if (name && value && !set(import, values, name, json_incref(value)))
            return false;
    }
    return true;
}

static bool add_missing(json_t *values, const char *text)
{
    json_error_t fault;
    json_t *listed = mg_json_parse(text, strlen(text), &fault);
    bool done = listed;
    for (void *at = json_object_iter(listed); at; at = json_object_iter_next(listed, at))
        done = done && (json_object_get(values, json_object_iter_key(at)) ||
                        json_object_set(values, json_object_iter_key(at), json_object_iter_value(at)) == 0);
    json_decref(listed);
    return done;
}

bool mg_keep_own_properties(mg_import *import, const mg_element *owner, int32_t cell, json_t *values)
{
    mg_drawing *drawing = &import->sketch->drawing;
    if (drawing->properties)
        drawing->properties[cell] = NULL;
    if (json_object_size(values) == 0)
        return true;
    if (!drawing->properties)
        drawing->properties = MG_ZEROED(&import->kept, const char *, drawing->width * drawing->height);
    const mg_symbol *listed = mg_symbol_of(import->glossary.pack, drawing->characters[cell]);
    if (!drawing->properties || (listed && listed->properties && !add_missing(values, listed->properties)))
        return mg_fault_no_memory(owner->faults);
    char text[MG_PROPERTIES_MAX_BYTES + 1];
    size_t size = mg_properties_write(values, text);
    if (size > MG_PROPERTIES_MAX_BYTES)
        return mg_element_fault(owner, MG_TOO_LARGE,
                                "its properties take %zu bytes as JSON, and the limit is %d", size,
                                MG_PROPERTIES_MAX_BYTES);
    drawing->properties[cell] = size ? mg_arena_text(import->glossary.arena, text) : NULL;
    return drawing->properties[cell] ? mg_import_spend(import, (int64_t)size)
                                     : mg_fault_no_memory(owner->faults);
}
