#include "content/editors/element.h"

#include "base/numbers.h"
#include "content/json/json_parse.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Editors spell their keys one way, so the hash table can be used. */
static mg_node member_of(const mg_element *element, const char *key)
{
    json_t *value = json_object_get(element->node.value, key);
    return (mg_node){json_is_null(value) ? NULL : value, element->node.document, &element->node, key, 0};
}

mg_children mg_children_of(const mg_element *parent, const char *tag, const char *key)
{
    mg_children children = {
        .child.faults = parent->faults, .faults_before = parent->faults->count, .of_any_name = !tag};
    if (parent->xml)
        children.next = tag ? mg_xml_child(parent->xml, tag) : parent->xml->first_child;
    else
        children.list = member_of(parent, key);
    return children;
}

bool mg_next_child(mg_children *children)
{
    const mg_faults *faults = children->child.faults;
    if (faults->count > children->faults_before || faults->fatal)
        return false;
    if (children->next) {
        children->child.xml = children->next;
        children->next = children->of_any_name ? children->next->next : mg_xml_next(children->next);
        return true;
    }
    if (children->index >= json_array_size(children->list.value))
        return false;
    children->child.node = mg_node_item(&children->list, children->index++);
    return true;
}

mg_element mg_element_child(const mg_element *parent, const char *name)
{
    return (mg_element){mg_xml_child(parent->xml, name), member_of(parent, name), parent->faults};
}

bool mg_element_exists(const mg_element *element)
{
    return element->xml || (element->node.value && !json_is_false(element->node.value));
}

const char *mg_element_text(const mg_element *element, const char *name)
{
    const char *text = element->xml ? mg_xml_attribute(element->xml, name)
                                    : json_string_value(json_object_get(element->node.value, name));
    return text && *text ? text : NULL;
}

bool mg_element_flag(const mg_element *element, const char *name)
{
    const char *text = mg_element_text(element, name);
    return text ? strcmp(text, "1") == 0 || strcmp(text, "true") == 0
                : json_is_true(json_object_get(element->node.value, name));
}

/* The digits before the point, which are the same in any locale. Tiled gives tiny numbers an exponent. */
static bool parse_number(const char *text, int64_t *number)
{
    char *end = NULL;
    *number = strtoll(text, &end, 10);
    if (end == text)
        return false;
    if (*end == '.')
        end += 1 + strspn(end + 1, "0123456789");
    if (strncmp(end, "e-", 2) == 0) {
        *number = 0;
        end += 2 + strspn(end + 2, "0123456789");
    }
    return !*end;
}

static bool read_number(const mg_element *element, const char *name, int64_t min, int64_t max, int64_t *value)
{
    const char *text = mg_element_text(element, name);
    const json_t *member = member_of(element, name).value;
    if (!text && !member)
        return true;
    double real = json_number_value(member);
    bool is_number = json_is_number(member) && real >= (double)min && real <= (double)max;
    int64_t number = is_number ? (int64_t)real : 0;
    if (!(is_number || (text && parse_number(text, &number))) || number < min || number > max)
        return mg_element_fault(element, MG_INVALID, "%s: expected a number from %" PRId64 " to %" PRId64,
                                name, min, max);
    *value = number;
    return true;
}

bool mg_element_number(const mg_element *element, const char *name, int32_t min, int32_t max, int32_t *value)
{
    int64_t wide = *value;
    bool done = read_number(element, name, min, max, &wide);
    *value = (int32_t)wide;
    return done;
}

json_t *mg_element_parse_number(const mg_element *element, const char *text)
{
    char list[MG_NAME_MAX_BYTES];
    snprintf(list, sizeof list, "[%s]", text);
    json_error_t fault;
    json_t *parsed = mg_json_parse(list, strlen(list), &fault);
    json_t *number = json_array_size(parsed) == 1 ? json_array_get(parsed, 0) : NULL;
    number = json_is_number(number) ? json_incref(number) : NULL;
    if (!parsed && !fault.text[0])
        mg_fault_no_memory(element->faults);
    else if (!number)
        mg_element_fault(element, MG_INVALID, "expected a number, not \"%.40s\"", text);
    json_decref(parsed);
    return number;
}

bool mg_element_scale(const mg_element *element, const char *name, int32_t *value)
{
    const char *text = mg_element_text(element, name);
    json_t *number =
        text ? mg_element_parse_number(element, text) : json_incref(member_of(element, name).value);
    if (json_is_number(number))
        *value = (int32_t)(*value * MG_CLAMP(json_number_value(number), 0, 1) + 0.5);
    json_decref(number);
    return number || !text;
}

bool mg_element_gid(const mg_element *element, uint32_t *gid)
{
    int64_t wide = *gid;
    bool done = read_number(element, "gid", 0, UINT32_MAX, &wide);
    *gid = (uint32_t)wide;
    return done;
}

int32_t mg_hex_color(const char *digits)
{
    bool is_color = strlen(digits) == strlen("rrggbb") && !digits[strspn(digits, "0123456789abcdefABCDEF")];
    return is_color ? (int32_t)strtol(digits, NULL, 16) : -1;
}

bool mg_element_fault(const mg_element *element, mg_status status, const char *format, ...)
{
    mg_error reason;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason.detail, sizeof reason.detail, format, arguments);
    va_end(arguments);
    return element->xml ? mg_xml_fault(element->xml, element->faults, status, "%s", reason.detail)
                        : mg_node_fault(&element->node, status, "%s", reason.detail);
}
