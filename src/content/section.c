#include "content/reader.h"

#include "base/hash.h"
#include "base/spelling.h"

#include <string.h>
#include <strings.h>

bool mg_reader_find_file(const mg_node *path, size_t *index)
{
    const mg_pack_files *files = path->document->files;
    const char *text = json_string_value(path->value);
    if (!text)
        return mg_node_fault(path, MG_INVALID, "expected the name of a file");
    if (!files)
        return mg_node_fault(path, MG_INVALID, "a pack in a request cannot name files");
    if (mg_pack_files_find(files, text, index))
        return true;
    mg_spelling spelling = {.word = text};
    for (size_t i = 0; i < files->count; i++)
        mg_spelling_consider(&spelling, files->files[i].name);
    return mg_node_fault(path, MG_INVALID, "the pack's folder has no file \"%.100s\"%s", text, spelling.hint);
}

/* A file of another pack in the chain is named with that pack. */
static bool read_file(mg_reader *reader, const mg_document *owner, size_t index, mg_asset *file)
{
    if (!mg_pack_files_read(owner->files, index, reader->scratch, file, reader->faults))
        return false;
    if (!owner->pack_name)
        return true;
    mg_error path;
    mg_error_set(&path, "%s/%s", owner->pack_name, file->name);
    file->name = mg_arena_text(reader->scratch, path.detail);
    return file->name || mg_fault_no_memory(reader->faults);
}

bool mg_section_file_at(const mg_section *section, const mg_node *node, size_t index, mg_asset *file)
{
    if (!read_file(section->reader, node->document, index, file))
        return false;
    node->document->claimed[index] = true;
    if (!node->document->files->built_in)
        *section->hash = mg_hash(file->bytes, file->size, *section->hash);
    return true;
}

bool mg_section_file(const mg_section *section, const mg_node *path, mg_asset *file)
{
    size_t index = 0;
    return mg_reader_find_file(path, &index) && mg_section_file_at(section, path, index, file);
}

mg_node mg_reader_parse(mg_reader *reader, const mg_document *owner, size_t index, const char *key)
{
    mg_node root = {.document = owner, .key = key};
    mg_document *document = MG_TAKE(reader->scratch, mg_document, 1);
    mg_asset *file = MG_TAKE(reader->scratch, mg_asset, 1);
    if (!document || !file) {
        mg_fault_no_memory(reader->faults);
        return root;
    }
    *document = *owner;
    document->file = file;
    owner->claimed[index] = true;
    json_t *value = read_file(reader, owner, index, file) ? mg_document_parse(document) : NULL;
    if (value && json_array_append_new(reader->parsed, value) != 0)
        mg_fault_no_memory(reader->faults);
    else if (value)
        root = (mg_node){.value = value, .document = document, .key = key};
    return root;
}

static bool names_json_file(const mg_node *node)
{
    const char *text = json_string_value(node->value);
    const char *suffix = text ? strrchr(text, '.') : NULL;
    return suffix && strcasecmp(suffix, ".json") == 0;
}

mg_node mg_reader_follow(mg_reader *reader, const mg_node *node)
{
    if (!names_json_file(node))
        return *node;
    const mg_node *keyed = node;
    while (!keyed->key)
        keyed = keyed->parent;
    size_t index = 0;
    if (!mg_reader_find_file(node, &index))
        return (mg_node){.document = node->document, .key = keyed->key};
    return mg_reader_parse(reader, node->document, index, keyed->key);
}

/* The entries of a section, while one pack's are merged into those that it inherits. */
typedef struct {
    const mg_section *section;
    const char *name_key; /* NULL if they are members, named by their keys. */
    size_t limit;
    mg_nodes merged;
    size_t capacity;
} merger;

static const char *name_of(const merger *m, const mg_node *entry)
{
    return m->name_key ? json_string_value(mg_node_member(entry, m->name_key).value) : entry->key;
}

/* A key of one character is a legend's, where case matters. */
static bool same_name(const char *a, const char *b)
{
    return a && (b[0] && !b[1] ? strcmp(a, b) : strcasecmp(a, b)) == 0;
}

static bool is_inherited(const mg_node *entry, const mg_node *by)
{
    return entry->document->depth > by->document->depth;
}

static mg_node *find_inherited(const merger *m, const mg_node *entry, const char *name)
{
    for (mg_node *old = m->merged.items; name && old < m->merged.items + m->merged.count; old++)
        if (is_inherited(old, entry) && same_name(name_of(m, old), name))
            return old;
    return NULL;
}

static void remove_inherited(merger *m, const mg_node *entry, const char *name)
{
    bool all = m->name_key && name && strcmp(name, "*") == 0;
    mg_spelling spelling = {.word = name ? name : ""};
    size_t kept = 0;
    for (size_t i = 0; i < m->merged.count; i++) {
        const mg_node *old = &m->merged.items[i];
        const char *old_name = name_of(m, old);
        if (old_name)
            mg_spelling_consider(&spelling, old_name);
        if (!is_inherited(old, entry) || !(all || same_name(old_name, spelling.word)))
            m->merged.items[kept++] = *old;
    }
    if (kept == m->merged.count && !all)
        mg_node_fault(entry, MG_INVALID, "no inherited entry is named \"%.64s\"%s, so none can be removed",
                      spelling.word, spelling.hint);
    m->merged.count = kept;
}

static bool merge(merger *m, const mg_node *entry)
{
    const char *name = name_of(m, entry);
    if (json_is_true(mg_node_member(entry, "remove").value)) {
        remove_inherited(m, entry, name);
        return true;
    }
    mg_node *old = m->merged.items ? find_inherited(m, entry, name) : NULL;
    if (old) {
        *old = *entry;
        return true;
    }
    if (!mg_node_has_at_most(entry->parent ? entry->parent : entry, m->merged.count + 1, m->limit, "entries"))
        return false;
    mg_node *grown =
        mg_arena_grow(m->section->scratch, m->merged.items, m->merged.count, &m->capacity, sizeof *grown);
    if (!grown)
        return mg_fault_no_memory(m->section->faults);
    m->merged.items = grown;
    grown[m->merged.count++] = *entry;
    return true;
}

static bool merge_file(merger *m, const mg_node *name)
{
    mg_node *list = MG_TAKE(m->section->scratch, mg_node, 1);
    if (!list)
        return mg_fault_no_memory(m->section->faults);
    *list = mg_reader_follow(m->section->reader, name);
    if (list->value && !list->document->files->built_in)
        *m->section->hash = mg_node_hash(list, *m->section->hash);
    for (size_t i = 0; i < mg_node_length(list); i++) {
        mg_node entry = mg_node_item(list, i);
        if (!merge(m, &entry))
            return false;
    }
    return true;
}

mg_nodes mg_section_entries(const mg_section *section, const char *name_key, size_t limit)
{
    merger m = {.section = section, .name_key = name_key, .limit = limit};
    for (size_t pack = 0; pack < section->values.count; pack++) {
        const mg_node *list = &section->values.items[pack];
        if (!mg_node_has_at_most(list, mg_node_length(list), limit, "entries"))
            return (mg_nodes){0};
        for (size_t i = 0; i < mg_node_length(list); i++) {
            mg_node entry = mg_node_item(list, i);
            if (!(names_json_file(&entry) ? merge_file(&m, &entry) : merge(&m, &entry)))
                return (mg_nodes){0};
        }
    }
    return m.merged;
}

mg_nodes mg_section_members(const mg_section *section, size_t limit)
{
    merger m = {.section = section, .limit = limit};
    for (size_t pack = 0; pack < section->values.count; pack++) {
        const mg_node *object = &section->values.items[pack];
        if (!mg_node_is_object(object, NULL))
            return (mg_nodes){0};
        for (mg_node member = {0}; mg_node_next_member(object, &member);)
            if (!merge(&m, &member))
                return (mg_nodes){0};
    }
    return m.merged;
}
