#include "content/editors/import.h"

#include "content/files/choice.h"
#include "content/files/relative.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool within(mg_import *import, int64_t count, int32_t limit, const char *things)
{
    mg_faults *faults = import->glossary.faults;
    if (count <= limit)
        return true;
    mg_fault(faults, MG_TOO_LARGE, "%s: the pack has more than the limit of %d %s", import->glossary.file,
             limit, things);
    faults->fatal = true;
    return false;
}

bool mg_import_spend(mg_import *import, int64_t work)
{
    return within(import, import->work += work, MG_IMPORT_MAX_WORK,
                  "bytes and painted cells in editors' files");
}

bool mg_import_count_item(mg_import *import)
{
    return within(import, ++import->items, MG_IMPORT_MAX_ITEMS, "layers, objects and named tiles");
}

void mg_import_warn(const mg_import *import, const char *format, ...)
{
    const mg_faults *faults = import->glossary.faults;
    if (!faults->warn)
        return;
    mg_error raw, warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw.detail, sizeof raw.detail, format, arguments);
    va_end(arguments);
    mg_error_set(&warning, "%s", raw.detail);
    faults->warn(faults->context, warning.detail);
}

mg_drawing *mg_import_begin(mg_import *import, const char *part, int64_t width, int64_t height)
{
    mg_faults *faults = import->glossary.faults;
    mg_error name;
    mg_error_set(&name, "%s%s%.64s", import->glossary.file, part ? "#" : "", part ? part : "");
    if (width < 1 || height < 1 || width > MG_PREFAB_MAX_SIDE || height > MG_PREFAB_MAX_SIDE) {
        mg_fault(faults, width < 1 || height < 1 ? MG_INVALID : MG_TOO_LARGE,
                 "%s: it is %" PRId64 "x%" PRId64 "; a prefab is 1 to %d cells a side", name.detail, width,
                 height, MG_PREFAB_MAX_SIDE);
        return NULL;
    }
    if (!within(import, ++import->sketch_count, MG_PACK_MAX_PREFABS, "prefabs") ||
        !within(import, import->cells += width * height, MG_PACK_MAX_CELLS, "cells"))
        return NULL;
    mg_sketch *sketch = MG_TAKE(&import->kept, mg_sketch, 1);
    int32_t *cells = MG_ZEROED(&import->kept, int32_t, 2 * width * height);
    const char *copy = mg_arena_text(&import->kept, name.detail);
    if (!sketch || !cells || !copy) {
        mg_fault_no_memory(faults);
        return NULL;
    }
    *sketch =
        (mg_sketch){copy, {(int32_t)width, (int32_t)height, cells, .below = cells + width * height}, NULL};
    import->sketch = *import->last = sketch;
    import->last = &sketch->next;
    return &sketch->drawing;
}

static bool read_bytes(mg_import *import, size_t index, mg_arena *arena, mg_asset *file)
{
    return mg_pack_files_read(import->folder->files, index, arena, file, import->glossary.faults) &&
           mg_import_spend(import, (int64_t)file->size);
}

/* The caller releases the root's JSON. */
static bool parse(mg_import *import, size_t index, mg_arena *arena, mg_element *root)
{
    mg_faults *faults = import->glossary.faults;
    *root = (mg_element){.faults = faults};
    mg_asset *file = MG_TAKE(arena, mg_asset, 1);
    mg_document *document = MG_TAKE(arena, mg_document, 1);
    if (!file || !document)
        return mg_fault_no_memory(faults);
    if (!read_bytes(import, index, arena, file))
        return false;
    *document = (mg_document){.file = file, .faults = faults};
    if (mg_file_is_xml(file->name))
        root->xml = mg_xml_parse(file, arena, faults);
    else
        root->node = (mg_node){.value = mg_document_parse(document), .document = document, .key = ""};
    return mg_element_exists(root);
}

static bool find(mg_import *import, const char *from, const char *path, size_t *index)
{
    const mg_pack_files *files = import->folder->files;
    return mg_import_spend(import, (int64_t)files->count) &&
           mg_pack_files_find_from(files, from, path, index, import->glossary.faults);
}

mg_imported *mg_import_shared(mg_import *import, const char *from, const char *path)
{
    size_t index = 0;
    if (!find(import, from, path, &index))
        return NULL;
    mg_imported *shared = &import->folder->imported[index];
    if (!shared->was_parsed && parse(import, index, &import->kept, &shared->root) &&
        shared->root.node.value) {
        if (!import->shared_documents)
            import->shared_documents = json_array();
        if (json_array_append_new(import->shared_documents, shared->root.node.value) != 0) {
            shared->root.node.value = NULL;
            mg_fault_no_memory(import->glossary.faults);
        }
    }
    shared->was_parsed = true;
    shared->name = import->folder->files->files[index].name;
    return mg_element_exists(&shared->root) ? shared : NULL;
}

bool mg_import_visit(mg_import *import, const char *path,
                     bool (*visit)(void *context, const mg_element *root), void *context)
{
    size_t index = 0;
    mg_element root = {0};
    mg_arena_mark mark = mg_arena_here(&import->scratch);
    bool done = find(import, import->glossary.file, path, &index) &&
                parse(import, index, &import->scratch, &root) && visit(context, &root);
    json_decref(root.node.value);
    mg_arena_rewind(&import->scratch, mark);
    return done;
}

static bool read_document(mg_import *import, const mg_element *root, bool may_be_other)
{
    const json_t *object = root->node.value;
    if (json_object_get(object, "defs") || mg_file_kind_of(import->glossary.file) == MG_FILE_LDTK)
        return mg_read_ldtk(import, root);
    if (root->xml ? strcmp(root->xml->name, "map") == 0
                  : json_object_get(object, "layers") && json_object_get(object, "tilewidth"))
        return mg_read_tiled_map(import, root);
    return (may_be_other && mg_file_kind_of(import->glossary.file) == MG_FILE_JSON) ||
           mg_element_fault(root, MG_INVALID, "expected a Tiled map or an LDtk project");
}

static bool read_file(mg_import *import, size_t index, bool may_be_other)
{
    mg_asset image;
    if (mg_file_kind_of(import->glossary.file) == MG_FILE_PNG)
        return read_bytes(import, index, &import->scratch, &image) && mg_read_pixels(import, &image);
    mg_element root;
    bool done = parse(import, index, &import->scratch, &root) && read_document(import, &root, may_be_other);
    json_decref(root.node.value);
    return done;
}

static bool enter_folder(mg_import *import, const mg_pack_files *files)
{
    for (import->folder = import->folders; import->folder; import->folder = import->folder->next)
        if (import->folder->files == files)
            return true;
    mg_import_folder *folder = MG_TAKE(&import->kept, mg_import_folder, 1);
    mg_imported *imported = MG_ZEROED(&import->kept, mg_imported, files->count);
    if (!folder || !imported)
        return mg_fault_no_memory(import->glossary.faults);
    *folder = (mg_import_folder){files, imported, import->folders};
    import->folder = import->folders = folder;
    return true;
}

mg_sketch *mg_import_file(mg_import *import, const mg_pack_files *files, size_t index, bool may_be_other)
{
    if (!enter_folder(import, files))
        return NULL;
    mg_imported *imported = &import->folder->imported[index];
    if (imported->was_read)
        return imported->sketches;
    imported->was_read = true;
    import->glossary.file = files->files[index].name;
    import->last = &imported->sketches;
    size_t faults_before = import->glossary.faults->count;
    if (!read_file(import, index, may_be_other) || import->glossary.faults->count > faults_before)
        imported->sketches = NULL;
    mg_arena_rewind(&import->scratch, (mg_arena_mark){0});
    return imported->sketches;
}

static void translate(const mg_glossary *glossary, const mg_drawing *drawing)
{
    for (int32_t cell = 0; cell < drawing->width * drawing->height; cell++) {
        int32_t character = mg_glossary_final(glossary, drawing->characters[cell]);
        drawing->characters[cell] = character ? character : ' ';
        drawing->below[cell] = mg_glossary_final(glossary, drawing->below[cell]);
    }
}

bool mg_import_close(mg_import *import)
{
    if (!mg_glossary_close(&import->glossary))
        return false;
    for (const mg_import_folder *folder = import->folders; folder; folder = folder->next)
        for (size_t i = 0; i < folder->files->count; i++)
            for (const mg_sketch *sketch = folder->imported[i].sketches; sketch; sketch = sketch->next)
                translate(&import->glossary, &sketch->drawing);
    return true;
}

void mg_import_free(mg_import *import)
{
    json_decref(import->shared_documents);
    mg_arena_reset(&import->kept, 0);
    mg_arena_reset(&import->scratch, 0);
}
