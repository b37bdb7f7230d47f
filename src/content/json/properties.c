#include "content/json/properties.h"

#include "content/json/json_write.h"

size_t mg_properties_write(const json_t *object, char text[MG_PROPERTIES_MAX_BYTES + 1])
{
    size_t size = json_dumpb(object, text, MG_PROPERTIES_MAX_BYTES,
                             JSON_COMPACT | JSON_SORT_KEYS | MG_JSON_TYPED_DIGITS);
    text[size <= MG_PROPERTIES_MAX_BYTES ? size : 0] = '\0';
    return size;
}

bool mg_properties_read(const mg_node *node, mg_arena *arena, const char **text)
{
    if (!node->value)
        return true;
    if (!mg_node_is_object(node, NULL))
        return false;
    char dumped[MG_PROPERTIES_MAX_BYTES + 1];
    size_t size = mg_properties_write(node->value, dumped);
    if (!mg_node_has_at_most(node, size, MG_PROPERTIES_MAX_BYTES, "bytes"))
        return false;
    *text = size ? mg_arena_text(arena, dumped) : NULL;
    return *text || mg_fault_no_memory(node->document->faults);
}
