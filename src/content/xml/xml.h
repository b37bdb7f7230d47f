/* An XML file as a tree. It may declare no entity, and nothing that it refers to is opened. */
#pragma once

#include "base/asset.h"
#include "content/faults.h"

enum { MG_XML_MAX_DEPTH = 64, MG_XML_MAX_ELEMENTS = 1 << 19 };

typedef struct mg_xml {
    const char *name;
    const char **attributes; /* A name and then its value, until NULL. */
    const char *text;        /* Of an element with no children; otherwise empty. */
    const struct mg_xml *first_child, *next;
    const char *file;
    int32_t line, column; /* From 1. */
} mg_xml;

/* The root element, in the arena. NULL after a fault. */
const mg_xml *mg_xml_parse(const mg_asset *file, mg_arena *arena, mg_faults *faults);

/* Each takes a NULL element, and gives NULL where there is no such thing:
 * `for (const mg_xml *tile = mg_xml_child(root, "tile"); tile; tile = mg_xml_next(tile))`. */
const mg_xml *mg_xml_child(const mg_xml *element, const char *name);
const mg_xml *mg_xml_next(const mg_xml *element);
const char *mg_xml_attribute(const mg_xml *element, const char *name);

/* Records a fault that begins with the element's place, and returns false. */
bool mg_xml_fault(const mg_xml *element, mg_faults *faults, mg_status status, const char *format, ...)
    MG_PRINTF(4, 5);
/* False after a fault. It leaves the result alone if the attribute is absent. */
bool mg_xml_integer(const mg_xml *element, const char *name, int32_t min, int32_t max, int32_t *value,
                    mg_faults *faults);
