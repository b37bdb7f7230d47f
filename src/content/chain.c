/* Follows `extends` from a pack to those that it builds on. */
#include "content/reader.h"

#include "base/numbers.h"
#include "base/spelling.h"

#include <string.h>
#include <strings.h>

static bool add_manifest(mg_reader *reader, const mg_pack_files *files, const char *name)
{
    mg_document *document = MG_TAKE(reader->scratch, mg_document, 1);
    bool *claimed = MG_ZEROED(reader->scratch, bool, files ? files->count : 0);
    if (!document || !claimed)
        return mg_fault_no_memory(reader->faults);
    *document = (mg_document){.faults = reader->faults,
                              .files = files,
                              .claimed = claimed,
                              .pack_name = name,
                              .depth = reader->count};
    mg_node root = {.document = document, .key = files ? "" : "pack"};
    size_t index = 0;
    if (files && mg_pack_files_find(files, "pack.json", &index)) {
        root = mg_reader_parse(reader, document, index, "");
        if (!root.value)
            return false;
    }
    memmove(reader->manifests + 1, reader->manifests, reader->count++ * sizeof root);
    reader->manifests[0] = root;
    return true;
}

static bool is_in_chain(const mg_reader *reader, const char *folder)
{
    for (size_t i = 0; i < reader->count; i++) {
        const mg_pack_files *files = reader->manifests[i].document->files;
        if (files && files->folder && mg_same_folder(files->folder, folder))
            return true;
    }
    return false;
}

/* A pack on disk comes before the built-in one of its name, but a pack never extends itself. */
static const char *find_on_disk(mg_reader *reader, const mg_pack_files *from, const char *name)
{
    const mg_pack_context *context = reader->context;
    for (size_t i = 0; from && from->folder && i <= context->folder_count; i++) {
        const char *found =
            i == 0 ? mg_folder_beside(from->folder, name, reader->scratch, reader->faults)
                   : mg_folder_in(context->folders[i - 1], name, reader->scratch, reader->faults);
        if (found && !is_in_chain(reader, found))
            return found;
    }
    return NULL;
}

static bool refuse_base(const mg_node *extends, const char *name)
{
    mg_spelling spelling = {.word = name};
    for (const char *const *known = mg_builtin_packs; *known; known++)
        mg_spelling_offer(&spelling, *known);
    return mg_node_fault(
        extends, MG_INVALID, "no pack that this one can extend is named \"%s\"%s; %s %s", name, spelling.hint,
        extends->document->files ? "give a folder beside it that does not extend it, or one of"
                                 : "a pack in a request can extend only",
        spelling.list);
}

static bool has_room(const mg_reader *reader, const mg_node *node)
{
    return mg_node_has_at_most(node, reader->count + 1, MG_PACK_MAX_CHAIN, "packs that extend each other");
}

static bool add_base(mg_reader *reader, const mg_node *extends)
{
    const char *name = NULL;
    if (!mg_node_name(extends, reader->scratch, &name) || !has_room(reader, extends))
        return false;
    mg_pack_files *files = MG_TAKE(reader->scratch, mg_pack_files, 1);
    if (!files)
        return mg_fault_no_memory(reader->faults);
    const char *folder = find_on_disk(reader, extends->document->files, name);
    if (reader->faults->fatal ||
        !(folder ? mg_pack_files_list(folder, reader->scratch, files, reader->faults)
                 : mg_pack_files_builtin(name, reader->scratch, files, reader->faults)))
        return false;
    return folder || files->count > 0 ? add_manifest(reader, files, name) : refuse_base(extends, name);
}

static bool follow_extends(mg_reader *reader)
{
    for (;;) {
        mg_node root = reader->manifests[0];
        mg_node extends = mg_node_member(&root, "extends");
        if (!extends.value || json_is_false(extends.value))
            return true;
        if (!add_base(reader, &extends))
            return false;
    }
}

/* Only a pack that says "extends": false makes a world from nothing. */
static bool needs_preset(const mg_reader *reader)
{
    if (json_is_false(mg_node_member(&reader->manifests[0], "extends").value))
        return false;
    for (size_t i = 0; i < reader->count; i++)
        if (mg_node_member(&reader->manifests[i], "world").value)
            return true;
    return false;
}

static bool borrow_from(mg_reader *reader, const mg_pack_source *source)
{
    const char *name = source->name ? source->name : MG_DEFAULT_WORLD_PACK;
    mg_pack_files *files = MG_TAKE(reader->scratch, mg_pack_files, 1);
    if (!files)
        return mg_fault_no_memory(reader->faults);
    size_t own = reader->count;
    bool added = has_room(reader, &reader->manifests[0]) &&
                 (source->folder ? mg_pack_files_list(source->folder, reader->scratch, files, reader->faults)
                                 : mg_pack_files_builtin(name, reader->scratch, files, reader->faults)) &&
                 add_manifest(reader, files, name) && follow_extends(reader);
    reader->borrowed += reader->count - own;
    return added;
}

bool mg_chain_open(mg_reader *reader, const mg_pack_files *files, json_t *object, mg_pack *pack)
{
    if (!add_manifest(reader, files, NULL))
        return false;
    if (!files)
        reader->manifests[0].value = object;
    if (!follow_extends(reader))
        return false;
    pack->extends_preset = needs_preset(reader);
    for (size_t i = 0; i < MG_COUNT(reader->context->presets) && needs_preset(reader); i++)
        if (!borrow_from(reader, &reader->context->presets[i]))
            return false;
    return true;
}
