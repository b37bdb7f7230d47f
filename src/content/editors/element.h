/* An XML element or a JSON object. Tiled says the same things in both, so one reader serves. */
#pragma once

#include "content/json/node.h"
#include "content/xml/xml.h"

/* In pixels or in cells. Sums of a few such numbers still fit 32 bits. */
enum { MG_MAX_COORDINATE = 1 << 24 };

typedef struct {
    const mg_xml *xml;
    mg_node node; /* If there is no `xml`. */
    mg_faults *faults;
} mg_element;

/* `for (mg_children c = mg_children_of(map, "tileset", "tilesets"); mg_next_child(&c);)` visits `c.child`.
 * It stops after a fault. */
typedef struct {
    mg_element child;
    const mg_xml *next;
    mg_node list;
    size_t index, faults_before;
    bool of_any_name;
} mg_children;

/* The elements called `tag`, or all if that is NULL; or the items of the member `key`. */
mg_children mg_children_of(const mg_element *parent, const char *tag, const char *key);
bool mg_next_child(mg_children *children);

/* The first child element, or the member, of that name. It may be absent. */
mg_element mg_element_child(const mg_element *parent, const char *name);
bool mg_element_exists(const mg_element *element);

/* An attribute or a member. NULL if it is absent, empty or no string. */
const char *mg_element_text(const mg_element *element, const char *name);
/* Whether it is 1 or true. */
bool mg_element_flag(const mg_element *element, const char *name);
/* These return false after a fault, and leave the result alone if it is absent. A fraction is dropped. */
bool mg_element_number(const mg_element *element, const char *name, int32_t min, int32_t max, int32_t *value);
/* A number from 0 to 1, by which it multiplies the result. */
bool mg_element_scale(const mg_element *element, const char *name, int32_t *value);
bool mg_element_gid(const mg_element *element, uint32_t *gid);

/* A new reference to the number that an XML text spells. NULL after a fault. */
json_t *mg_element_parse_number(const mg_element *element, const char *text);

/* Six hexadecimal digits as 0xRRGGBB; -1 for any other text. */
int32_t mg_hex_color(const char *digits);

/* Records a fault that begins with the element's place, and returns false. */
bool mg_element_fault(const mg_element *element, mg_status status, const char *format, ...) MG_PRINTF(3, 4);
