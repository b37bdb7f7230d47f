#include "content/xml/xml.h"

#include "base/buffer.h"

#include <expat.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    XML_Parser parser;
    const mg_asset *file;
    mg_arena *arena;
    mg_faults *faults;
    bool stopped; /* Expat may call a handler or two after it has been told to stop. */
    size_t depth, count;
    /* By depth: the element that is open, and its latest child. At 0 is one that holds the root. */
    mg_xml *open[MG_XML_MAX_DEPTH + 1], *latest[MG_XML_MAX_DEPTH + 1];
    mg_buffer text;
} builder;

static mg_xml place_of(const builder *b)
{
    return (mg_xml){.text = "",
                    .file = b->file->name,
                    .line = (int32_t)XML_GetCurrentLineNumber(b->parser),
                    .column = (int32_t)XML_GetCurrentColumnNumber(b->parser) + 1};
}

static void stop(builder *b)
{
    b->stopped = true;
    XML_StopParser(b->parser, XML_FALSE);
}

static void run_out(builder *b)
{
    mg_fault_no_memory(b->faults);
    stop(b);
}

/* An element and its strings take one allocation, since the arena rounds each one up. */
static mg_xml *copy_element(const builder *b, const char *name, const char **attributes)
{
    size_t count = 0, size = strlen(name) + 1;
    for (; attributes[count]; count++)
        size += strlen(attributes[count]) + 1;
    mg_xml *element = mg_arena_take(b->arena, 1, sizeof *element + (count + 1) * sizeof *attributes + size);
    if (!element)
        return NULL;
    *element = place_of(b);
    element->attributes = (const char **)(element + 1);
    char *strings = (char *)(element->attributes + count + 1);
    for (size_t i = 0; i < count; i++) {
        element->attributes[i] = strings;
        strings = stpcpy(strings, attributes[i]) + 1;
    }
    element->attributes[count] = NULL;
    element->name = strings;
    stpcpy(strings, name);
    return element;
}

static void open_element(void *context, const char *name, const char **attributes)
{
    builder *b = context;
    if (b->stopped)
        return;
    if (b->depth == MG_XML_MAX_DEPTH || ++b->count > MG_XML_MAX_ELEMENTS) {
        mg_xml place = place_of(b);
        mg_xml_fault(&place, b->faults, MG_TOO_LARGE, "more than the limit of %d elements, or %d deep",
                     MG_XML_MAX_ELEMENTS, MG_XML_MAX_DEPTH);
        stop(b);
        return;
    }
    mg_xml *element = copy_element(b, name, attributes);
    if (!element) {
        run_out(b);
        return;
    }
    *(b->latest[b->depth] ? &b->latest[b->depth]->next : &b->open[b->depth]->first_child) = element;
    b->latest[b->depth++] = element;
    b->open[b->depth] = element;
    b->latest[b->depth] = NULL;
    b->text.size = 0;
}

static void add_text(void *context, const char *text, int size)
{
    mg_buffer_add(&((builder *)context)->text, text, (size_t)size);
}

static void close_element(void *context, const char *name)
{
    (void)name;
    builder *b = context;
    if (b->stopped)
        return;
    mg_xml *element = b->open[b->depth--];
    if (!element->first_child && b->text.size > 0) {
        mg_buffer_add(&b->text, "", 1);
        element->text = b->text.failed ? NULL : mg_arena_text(b->arena, b->text.bytes);
    }
    if (b->text.failed || !element->text)
        run_out(b);
}

/* Entities and default attributes are how a small file becomes a huge tree, and no editor writes them. */
static void open_doctype(void *context, const char *name, const char *system_id, const char *public_id,
                         int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    builder *b = context;
    if (!has_declarations)
        return;
    mg_xml place = place_of(b);
    mg_xml_fault(&place, b->faults, MG_INVALID, "a DOCTYPE may declare nothing, and so no entity");
    stop(b);
}

const mg_xml *mg_xml_parse(const mg_asset *file, mg_arena *arena, mg_faults *faults)
{
    mg_xml holder = {0};
    builder b = {XML_ParserCreate(NULL), file, arena, faults, .open = {&holder}};
    if (!b.parser) {
        mg_fault_no_memory(faults);
        return NULL;
    }
    XML_SetUserData(b.parser, &b);
    XML_SetElementHandler(b.parser, open_element, close_element);
    XML_SetCharacterDataHandler(b.parser, add_text);
    XML_SetStartDoctypeDeclHandler(b.parser, open_doctype);
    bool parsed = XML_Parse(b.parser, (const char *)file->bytes, (int)file->size, XML_TRUE) == XML_STATUS_OK;
    mg_xml place = place_of(&b);
    if (XML_GetErrorCode(b.parser) == XML_ERROR_NO_MEMORY)
        mg_fault_no_memory(faults);
    else if (!parsed && !b.stopped)
        mg_xml_fault(&place, faults, MG_INVALID, "not XML: %s", XML_ErrorString(XML_GetErrorCode(b.parser)));
    XML_ParserFree(b.parser);
    mg_buffer_free(&b.text);
    return parsed && !b.stopped ? holder.first_child : NULL;
}

static const mg_xml *first_named(const mg_xml *element, const char *name)
{
    while (element && strcmp(element->name, name) != 0)
        element = element->next;
    return element;
}

const mg_xml *mg_xml_child(const mg_xml *element, const char *name)
{
    return element ? first_named(element->first_child, name) : NULL;
}

const mg_xml *mg_xml_next(const mg_xml *element)
{
    return element ? first_named(element->next, element->name) : NULL;
}

const char *mg_xml_attribute(const mg_xml *element, const char *name)
{
    for (size_t i = 0; element && element->attributes[i]; i += 2)
        if (strcmp(element->attributes[i], name) == 0)
            return element->attributes[i + 1];
    return NULL;
}

bool mg_xml_fault(const mg_xml *element, mg_faults *faults, mg_status status, const char *format, ...)
{
    mg_error fault;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault.detail, sizeof fault.detail, format, arguments);
    va_end(arguments);
    return mg_fault(faults, status, "%s:%d:%d: %s", element->file, element->line, element->column,
                    fault.detail);
}

bool mg_xml_integer(const mg_xml *element, const char *name, int32_t min, int32_t max, int32_t *value,
                    mg_faults *faults)
{
    const char *text = mg_xml_attribute(element, name);
    if (!text)
        return true;
    char *end = NULL;
    long long number = strtoll(text, &end, 10);
    if (end == text || *end || number < min || number > max)
        return mg_xml_fault(element, faults, MG_INVALID,
                            "%s: expected an integer from %d to %d, not \"%.40s\"", name, min, max, text);
    *value = (int32_t)number;
    return true;
}
