#include "content/world/entries.h"

#include "base/hash.h"

#include <string.h>
#include <strings.h>

bool mg_entry_open(const mg_section *section, const mg_node *entry, const char *const *keys,
                   const char **name)
{
    if (!mg_node_is_object(entry, keys))
        return false;
    mg_node node = mg_node_member(entry, keys[0]);
    if (!node.value)
        return mg_node_fault(entry, MG_INVALID, "needs a %s", keys[0]);
    if (!mg_node_name(&node, section->arena, name))
        return false;
    if ((*name)[0] == ' ' || (*name)[strlen(*name) - 1] == ' ' || strchr(*name, ','))
        return mg_node_fault(&node, MG_INVALID, "\"%s\" has a stray blank or comma", *name);
    return true;
}

static bool is_first(mg_nodes entries, size_t index, const char *name_key)
{
    mg_node name = mg_node_member(&entries.items[index], name_key);
    for (size_t i = 0; i < index; i++) {
        const char *other = json_string_value(mg_node_member(&entries.items[i], name_key).value);
        if (other && strcasecmp(other, json_string_value(name.value)) == 0)
            return mg_node_fault(&name, MG_INVALID, "an earlier entry has this %s too", name_key);
    }
    return true;
}

bool mg_entry_open_once(const mg_section *section, mg_nodes entries, size_t index, const char *const *keys,
                        const char **name)
{
    return mg_entry_open(section, &entries.items[index], keys, name) && is_first(entries, index, keys[0]);
}

uint64_t mg_entry_stream(const char *section, const char *name)
{
    uint64_t stream = mg_hash_text(section, 0);
    for (; *name; name++) {
        char letter = (char)(*name >= 'A' && *name <= 'Z' ? *name + ('a' - 'A') : *name);
        stream = mg_hash(&letter, 1, stream);
    }
    return stream;
}

bool mg_words_read(const mg_node *list, size_t limit, size_t max_bytes, mg_arena *arena, mg_words *words)
{
    size_t count = mg_node_length(list);
    if (!mg_node_has_at_most(list, count, limit, "words"))
        return false;
    *words = (mg_words){MG_TAKE(arena, const char *, count), 0};
    if (!words->items)
        return mg_fault_no_memory(list->document->faults);
    for (size_t i = 0; i < count; i++) {
        mg_node item = mg_node_item(list, i);
        const char *word = "";
        bool empty = json_is_string(item.value) && json_string_length(item.value) == 0;
        if (!empty && !mg_node_name(&item, arena, &word))
            continue;
        if (strlen(word) > max_bytes)
            mg_node_fault(&item, MG_TOO_LARGE, "longer than the limit of %zu bytes", max_bytes);
        else
            words->items[words->count++] = word;
    }
    return words->count == count;
}
